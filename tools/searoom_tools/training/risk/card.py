"""The risk model's card and its reliability plot."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure

from searoom.inference.bundle import CARD
from searoom.inference.engines import Network
from searoom.records import Rows
from searoom.rules.risk import WARNING_RISK
from searoom_tools.training.risk.cases import Case, came_close, features_of
from searoom_tools.training.risk.geometry import geometry_of
from searoom_tools.training.risk.rivals import ALARM, Rival
from searoom_tools.training.risk.scores import Reliability, brier, reliability

NEAR_M = 300.0
PLOT = "reliability.svg"

_TEXT = """# Risk model

Written by `{command}`.

It gives `cri`: the probability that a target comes within the passing distance inside the horizon, if own ship holds
course and speed. It learned from what really happened next in {simulated:,} simulated and {recorded:,} recorded cases.
It has met no boat and no radar. Searoom's manual, under Models, says how the cases and the rivals are made.

## On cases that it never saw

{legend}

{table}

Brier scores are in thousandths, and lower is better. A near case is one whose plotted closest approach, inside the
horizon, is under {near_m:.0f} m. The last two rows count only targets under way. Cases overlap in time,
so they are far from independent.

![What it said against what happened, in near cases]({plot})
"""


class Trial(NamedTuple):
    name: str
    cases: int
    came_close: float
    models: dict[str, float]  # Brier scores, by engine
    rivals: dict[str, float]
    near: dict[str, Reliability]
    warnings: tuple[float, float]  # the share of close passes warned of, and the share of warnings that came true

    @classmethod
    def of(cls, name: str, cases: Rows[Case], engines: Mapping[str, Network], rivals: Mapping[str, Rival]) -> "Trial":
        seen, features, outcomes = geometry_of(cases), features_of(cases), came_close(cases)
        said, near = {engine: network(features)[:, 0] for engine, network in engines.items()}, seen.least_m() < NEAR_M
        to_come = cases["target"]["moving"] & (seen.range_m > seen.within_m)
        warned, close = said["onnx"][to_come] >= WARNING_RISK, outcomes[to_come] == 1.0
        return cls(
            name,
            len(cases),
            float(outcomes.mean()),
            {engine: brier(risks, outcomes) for engine, risks in said.items()},
            {rival: brier(index(seen), outcomes) for rival, index in rivals.items()},
            {engine: reliability(risks[near], outcomes[near]) for engine, risks in said.items()},
            ((warned & close).sum() / max(close.sum(), 1), (warned & close).sum() / max(warned.sum(), 1)),
        )

    def column(self) -> dict[str, str]:
        over_alarm = max(self.models.values()) / max(self.rivals[ALARM], 1e-9)
        return {
            "Cases": f"{self.cases:,}",
            "That came close": f"{self.came_close:.1%}",
            **{f"**Brier score, {engine}**": f"**{1e3 * score:.2f}**" for engine, score in self.models.items()},
            **{rival: f"{1e3 * score:.2f}" for rival, score in self.rivals.items()},
            "The worse engine's, over the yes-or-no alarm's": f"{over_alarm:.2f}",
            "Its calibration error in near cases": f"{max(curve.error for curve in self.near.values()):.3f}",
            f"Close passes yet to come with a `cri` of {WARNING_RISK}": f"{self.warnings[0]:.0%}",
            "Such warnings that came true": f"{self.warnings[1]:.0%}",
        }


def _plot(trials: Sequence[Trial], path: Path) -> None:
    figure = Figure(figsize=(5.0, 5.0), layout="constrained")
    axes = figure.subplots()
    axes.plot((0.0, 1.0), (0.0, 1.0), color="0.7", linestyle="--")
    for number, trial in enumerate(trials, start=1):
        axes.plot(trial.near["onnx"].said, trial.near["onnx"].happened, marker="o", markersize=3, label=str(number))
    axes.set(
        xlabel="Risk that the model gave", ylabel="Share that came close", xticks=np.linspace(0.0, 1.0, 6), aspect=1
    )
    axes.legend(title="Column")
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": PLOT}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def write_card(folder: Path, command: str, lessons: tuple[int, int], trials: Sequence[Trial]) -> None:
    columns = [trial.column() for trial in trials]
    rows = [["", *map(str, range(1, len(trials) + 1))], ["---"] * (len(trials) + 1)]
    rows += [[title, *(column[title] for column in columns)] for title in columns[0]]
    text = _TEXT.format(
        command=command,
        simulated=lessons[0],
        recorded=lessons[1],
        legend="\n".join(f"{number}. `{trial.name}`" for number, trial in enumerate(trials, start=1)),
        table="\n".join(f"| {' | '.join(row)} |" for row in rows),
        near_m=NEAR_M,
        plot=PLOT,
    )
    _plot(trials, folder / PLOT)
    (folder / CARD).write_text(text, encoding="utf-8")
