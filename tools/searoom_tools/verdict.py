"""One scored episode, in words."""

from searoom_hil.scoring.score import Score


def verdict(score: Score) -> str:
    lines = [f"Passed {passing.mmsi} with {passing.gap_m:.0f} m between hulls." for passing in score.passings]
    if score.faults:
        return "\n".join([*lines, f"FAILED: {'; '.join(score.faults)}."])
    return "\n".join([*lines, f"Safe passage: arrived, having lost {max(score.delay_s, 0.0):.0f} s."])
