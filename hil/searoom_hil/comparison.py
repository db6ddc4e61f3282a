"""Two helms on the same seeds."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

from searoom_hil.result import Result
from searoom_hil.scoring.confidence import mean_bounds, ratio_terms


class Rival(NamedTuple):
    result: Result
    alone_s: float  # the same episode with no traffic


def _estimate(terms: Sequence[float]) -> dict[str, Any]:
    return {"mean": round(fmean(terms), 4), "bounds": mean_bounds(terms, digits=4)}


def _columns(results: Sequence[Result], rivals: Sequence[Rival]) -> dict[str, list[float]]:
    marks = [result.lowest_marks for result in results]
    return {
        "time_lost_s": [result.score.duration_s - rival.alone_s for result, rival in zip(results, rivals, strict=True)],
        "failed": [float(bool(result.faults)) for result in results],
        "collided": [float(result.score.collided or result.score.grounded) for result in results],
        "colregs": ratio_terms(list(map(sum, marks)), list(map(len, marks))),
    }


def compare(results: Sequence[Result], rivals: Sequence[Rival]) -> dict[str, Any]:
    """Each figure's mean for both helms, and the difference with its bounds, from the pairs."""
    ours, theirs = _columns(results, rivals), _columns([rival.result for rival in rivals], rivals)
    figures = {
        name: {
            "helm": round(fmean(column), 5),
            "rival": round(fmean(theirs[name]), 5),
            "difference": _estimate([one - other for one, other in zip(column, theirs[name], strict=True)]),
        }
        for name, column in ours.items()
    }
    return {**figures, "time_lost_ratio": _estimate(ratio_terms(ours["time_lost_s"], theirs["time_lost_s"]))}
