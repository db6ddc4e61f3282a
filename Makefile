PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup demo test lint coverage mutate bench models check-install fuzz

setup: .venv/has-test

# Each target installs only the extra that it needs.
.venv/has-runtime: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/has-%: .venv/has-runtime
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@

demo: .venv/has-runtime
	$(BIN)/searoom demo

test: .venv/has-test
	$(BIN)/pytest

# Apart from the rest, since they stand in for the standard library.
.venv/rp2: .venv/has-runtime
	$(BIN)/pip install --quiet --upgrade --target $@ micropython-rp2-stubs==1.29.0.post1

lint: .venv/has-lint .venv/has-train .venv/rp2
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	MYPYPATH=.venv/rp2 $(BIN)/mypy --config-file firmware/mypy.ini --custom-typeshed-dir .venv/rp2 firmware
	$(BIN)/lint-imports

# Every branch of the shield, the supervisor and the helm box's logic.
coverage: .venv/has-test
	$(BIN)/coverage run -m pytest -q tests/runtime/test_shield.py tests/runtime/test_supervisor.py tests/firmware/test_box.py
	$(BIN)/coverage report

mutate: .venv/has-test
	$(BIN)/python tests/mutation/run.py

bench: .venv/has-bench .venv/has-gym
	for name in tick crowd wire flood failing replay scaling planning environment; do $(BIN)/python benchmarks/$$name.py || exit; done

fuzz: .venv/has-fuzz
	$(BIN)/python tests/fuzz.py -max_total_time=600 -max_len=600 -artifact_prefix=.venv/ .venv/corpus

# Into trained/. To ship one, move it into models/searoom_models.
TRACKS = $(SEAROOM_TEST_DATA)/data/tracks/tracktable-
models: .venv/has-train
	$(BIN)/searoom train policy
	$(BIN)/searoom train risk --tracks $(TRACKS)NYHarbor_2020_12_first_week.traj.gz --test-on \
		$(TRACKS)NYHarbor_2020_06_30_first_hour.csv $(TRACKS)US_coastal_2020_06_30.traj.gz \
		$(TRACKS)VirginiaBeach_2020_06_04_to_06_filtered.traj

check-install:
	PYTHON=$(PYTHON) sh .ci/check-install wheel git
