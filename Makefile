PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup demo test lint bench models check-install fuzz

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

lint: .venv/has-lint .venv/has-train
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: .venv/has-bench
	for name in tick crowd wire flood replay scaling planning; do $(BIN)/python benchmarks/$$name.py || exit; done

fuzz: .venv/has-fuzz
	$(BIN)/python tests/fuzz.py -max_total_time=600 -max_len=600 -artifact_prefix=.venv/ .venv/corpus

models: .venv/has-train
	$(BIN)/searoom train -o models/searoom_models

check-install:
	PYTHON=$(PYTHON) sh .ci/check-install wheel git
