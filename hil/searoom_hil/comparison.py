"""Two helms on the same seeds."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

from searoom_hil.result import Result
from searoom_hil.scoring.confidence import mean_bounds, paired_share_bounds, ratio_terms


class Rival(NamedTuple):
    result: Result
    alone_s: float  # the same episode with no traffic


def _mean(terms: Sequence[float]) -> float | None:
    return round(fmean(terms), 5) if terms else None


def _columns(results: Sequence[Result], rivals: Sequence[Rival]) -> dict[str, list[float]]:
    marks = [result.lowest_marks for result in results]
    return {
        "time_lost_s": [result.score.duration_s - rival.alone_s for result, rival in zip(results, rivals, strict=True)],
        "failed": [bool(result.faults) for result in results],
        "wrecked": [result.score.collided or result.score.grounded for result in results],
        "colregs": ratio_terms(list(map(sum, marks)), list(map(len, marks))),
    }


def _side_by_side(name: str, ours: list[float], theirs: list[float]) -> dict[str, Any]:
    gaps = [one - other for one, other in zip(ours, theirs, strict=False)]
    is_share = name in ("failed", "wrecked")
    bounds = paired_share_bounds(gaps.count(1), gaps.count(-1), len(gaps)) if is_share else mean_bounds(gaps, digits=4)
    return {"helm": _mean(ours), "rival": _mean(theirs), "difference": {"mean": _mean(gaps), "bounds": bounds}}


def compare(results: Sequence[Result], rivals: Sequence[Rival]) -> dict[str, Any]:
    """Each figure's mean for both helms, and the difference with its bounds, from the pairs. Undefined is None."""
    ours, theirs = _columns(results, rivals), _columns([rival.result for rival in rivals], rivals)
    ratios = ratio_terms(ours["time_lost_s"], theirs["time_lost_s"])
    figures = {name: _side_by_side(name, column, theirs[name]) for name, column in ours.items()}
    return {**figures, "time_lost_ratio": {"mean": _mean(ratios), "bounds": mean_bounds(ratios, digits=4)}}
