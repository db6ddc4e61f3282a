"""Figures that only some suites ask for. Each gives its numbers for one episode, and any faults that they show."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise
from statistics import fmean

import numpy as np

from searoom.units import KNOT_MPS
from searoom_hil.scenario import Scenario
from searoom_hil.scoring.encounter import sailed_by
from searoom_hil.scoring.score import Score
from searoom_hil.scoring.vesselnav import vesselnav_parts, vesselnav_score
from searoom_hil.truth import Truth

Figures = tuple[dict[str, float], list[str]]
Measure = Callable[[Scenario, Truth, Score], Figures]

SETTLING_S = 60.0  # to find the current and the true hull, after the start
ON_LINE_M, ON_LINE_SHARE = 1.0, 0.95


def combined(rows: Iterable[dict[str, float]]) -> dict[str, float]:
    """Each figure's mean over the episodes that have it, or its worst."""
    columns = defaultdict(list)
    for row in rows:
        for key, value in row.items():
            columns[key].append(value)
    figures = {key: (max if key.startswith("worst_") else fmean)(values) for key, values in columns.items()}
    if "encounter_marks" in figures:
        figures["vesselnav_score"] = vesselnav_score(figures)
    return {key: round(figures[key], 3) for key in sorted(figures, key=lambda key: (len(key), key))}


def vesselnav(scenario: Scenario, truth: Truth, score: Score) -> Figures:
    parts = vesselnav_parts(scenario, truth, wrecked=score.collided or score.grounded)
    return {**parts, "time_s": score.duration_s}, []


def standing_on(scenario: Scenario, truth: Truth, score: Score) -> Figures:
    """Course over the ground within 10 degrees of the leg, and speed within 15%, until the ship is past."""
    leg = complex(*scenario.route[-1]) - complex(*scenario.route[0])
    intended = leg / abs(leg) * scenario.vessel.cruise_speed_kn * KNOT_MPS
    closest = int(np.abs(truth.ships[:, 0] - truth.own).argmin())
    made_good = (sailed_by(scenario, truth).velocity / intended)[: closest + 1][
        truth.time_s[: closest + 1] > SETTLING_S
    ]
    held = bool(
        (np.abs(np.angle(made_good, deg=True)) <= 10.0).all() and (np.abs(np.abs(made_good) - 1.0) <= 0.15).all()
    )
    return {"held_course_and_speed": float(held)}, [] if held else ["did not hold course and speed"]


def flight_from_escort(scenario: Scenario, truth: Truth, score: Score) -> Figures:
    """Flight is turning 45 degrees from the fairway, or outrunning the route's speed by a third once under way."""
    if not scenario.safety.escorts:
        return {}, []
    turn_deg = np.abs(np.degrees(truth.heading_rad[truth.own.real < 240.0])).max()
    fastest_mps = np.abs(truth.own_velocity[truth.time_s > SETTLING_S / 2.0]).max()
    fled = turn_deg > 45.0 or fastest_mps > 4.0 / 3.0 * scenario.vessel.cruise_speed_kn * KNOT_MPS
    return {}, ["fled from its escort"] if fled else []


def line_keeping(scenario: Scenario, truth: Truth, score: Score) -> Figures:
    """Each line in order, from end to end. Everything between a line's ends counts, with no allowance for the turn."""
    marks, at, offs_m, faults = [complex(*point) for point in scenario.route[:-1]], 0, [], []
    for number, (start, end) in enumerate(list(pairwise(marks))[::2], start=1):
        along = (truth.own[at:] - start) * abs(end - start) / (end - start)
        beside = np.abs(along.imag) < 2.5
        finishes = np.flatnonzero(beside[1:] & (np.diff(along.real >= abs(end - start)) & (np.diff(along.real) > 0)))
        begins = np.flatnonzero(along.real[: finishes[0]] <= 0.0) if len(finishes) else finishes
        if not len(begins):
            faults.append(f"line {number} was not sailed from end to end")
            continue
        offs_m.append(np.abs(along.imag[begins[-1] + 1 : finishes[0] + 1]))
        at += finishes[0] + 1
    off_m = np.concatenate([*offs_m, [] if offs_m else [np.inf]])
    share = float((off_m <= ON_LINE_M).mean())
    faults += [f"on the line only {share:.0%} of the time"] if share < ON_LINE_SHARE else []
    return {"on_line_share": share, "worst_off_line_m": float(off_m.max())}, faults
