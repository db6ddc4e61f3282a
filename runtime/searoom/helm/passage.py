"""The passage plan: the skipper's waypoints, with turns for survey lines and legs round the land."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from searoom.errors import InputError
from searoom.helm.guidance import ARRIVAL_M
from searoom.helm.pathfinder import MAX_CELLS, Pathfinder
from searoom.helm.search import PASSABLE_ROOM
from searoom.motion.hull import Hull
from searoom.picture.chart import Chart
from searoom.picture.globe import displace, offset
from searoom.picture.route import Mark
from searoom.picture.shore import Margins
from searoom.wire.reports import Fix

DETOUR_REACH_M = 50_000.0  # how far off a leg the way round may lie, unless the leg is longer
PARALLEL_RAD = math.radians(15.0)
CLEAR_ROOM = 0.999


def plan_passage(
    waypoints: Sequence[Mark], chart: Chart, finder: Pathfinder, hull: Hull, margins: Margins
) -> list[Mark]:
    """Raises InputError, naming the waypoint, if the route cannot be sailed."""
    marks = [*waypoints[:1], *(mark for last, mark in pairwise(waypoints) if mark.fix != last.fix)]
    if not len(chart.tree) and not chart.fenced:
        return list(_with_line_turns(marks, chart, finder, hull))
    afloat = [_afloat(mark, chart, finder, margins, is_last=mark is marks[-1]) for mark in marks]
    planned = afloat[:1]
    for last, mark in pairwise(_with_line_turns(afloat, chart, finder, hull)):
        planned += _round_the_land(last, mark, chart, finder)
    return planned


def _afloat(mark: Mark, chart: Chart, finder: Pathfinder, margins: Margins, *, is_last: bool) -> Mark:
    """A waypoint inside the margin is moved out, as far as it can be and still count as reached."""
    if objection := chart.objection(mark.fix):
        raise InputError(f"waypoint {mark.number} is {objection}. Move it.")
    point = chart.point(mark.fix)
    if finder.room(point, point) >= CLEAR_ROOM:
        return mark
    moved, room = finder.stand_off(
        point, min(margins.land_m + margins.own_radius_m, ARRIVAL_M / (2.0 if is_last else 1.25))
    )
    if room < PASSABLE_ROOM:
        raise InputError(f"waypoint {mark.number} has too little water round it. Move it.")
    return mark._replace(fix=chart.fix(moved))


def _round_the_land(last: Mark, mark: Mark, chart: Chart, finder: Pathfinder) -> list[Mark]:
    start, goal = chart.point(last.fix), chart.point(mark.fix)
    if finder.room(start, goal) >= CLEAR_ROOM:
        return [mark]
    finder.begin(start, goal, DETOUR_REACH_M)
    steps = finder.advance(MAX_CELLS)
    if not steps:
        raise InputError(f"found no way by water from waypoint {last.number} to {mark.number}. Add waypoints between.")
    return [
        *(Mark(chart.fix(step.to), 0, step.room, mark.speed_mps) for step in steps[:-1]),
        mark._replace(room=steps[-1].room),
    ]


def _with_line_turns(marks: list[Mark], chart: Chart, finder: Pathfinder, hull: Hull) -> Iterator[Mark]:
    """Where one survey line ends and the next begins, run on past both, so that each is sailed from end to end."""
    moved: dict[int, Fix] = {}
    for index in range(1, len(marks) - 2):
        end = marks[index].fix
        before, start, after = (complex(*offset(*end, *marks[index + step].fix)[:2]) for step in (-1, 1, 2))
        lines_m = min(abs(before), abs(after - start))
        if abs(start) < lines_m / 2.0 and abs(cmath.phase((after - start) / before)) < PARALLEL_RAD:
            out, next_out = -before / abs(before), (start - after) / abs(after - start)
            ahead_m = (start / out).real  # where the next line begins beyond this one's end
            for share in (1.0, 0.7, 0.4):
                run_m = share * _run_out_m(hull, abs((start / out).imag))
                turn = (out * (run_m + max(ahead_m, 0.0)), start + next_out * (run_m + max(-ahead_m, 0.0)))
                fixes = [Fix(*displace(*end, point.real, point.imag)) for point in turn]
                points = [chart.point(fix) for fix in (end, *fixes, marks[index + 1].fix)]
                if all(finder.room(a, b) >= CLEAR_ROOM for a, b in pairwise(points)):
                    moved[index], moved[index + 1] = fixes
                    break
    return (mark._replace(fix=moved.get(index, mark.fix)) for index, mark in enumerate(marks))


def _run_out_m(hull: Hull, spacing_m: float) -> float:
    """Enough to turn about, and to settle on the next line after any swing beyond it."""
    swing_m = max(0.0, 2.0 * hull.turn_radius_m - spacing_m)
    return 1.5 * hull.turn_radius_m + 2.0 * swing_m + 4.0 * hull.response_s * hull.cruise_mps
