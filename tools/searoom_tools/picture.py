"""A passage as an SVG chart, north up."""

import cmath
import math
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import numpy as np

from searoom_hil.scenario import Scenario
from searoom_hil.scoring.score import Score
from searoom_hil.truth import Points, Truth

WIDTH_PX, MARGIN_PX, LINE_PX = 900, 60, 22
OWN_COLOUR, SHIP_COLOURS, INK = "#0b5cad", ("#c2410c", "#7e22ce", "#15803d"), "#1f2937"


class Note(NamedTuple):
    at_s: float
    why: str
    by: str


class Chart:
    """Framed on own ship's track."""

    def __init__(self, track: Points) -> None:
        span_m = max(np.ptp(track.imag), 2.0 * np.ptp(track.real), 1.0)
        self.px_per_m = (WIDTH_PX - 2 * MARGIN_PX) / span_m
        self.height_px = round(np.ptp(track.real) * self.px_per_m) + 5 * MARGIN_PX
        self._centre = complex(track.real.max() + track.real.min(), track.imag.max() + track.imag.min()) / 2.0

    def xy(self, point: complex) -> tuple[float, float]:
        away = (point - self._centre) * self.px_per_m
        return round(WIDTH_PX / 2.0 + away.imag, 1), round(self.height_px / 2.0 - away.real, 1)

    def line(self, points: Sequence[complex] | Points, colour: str, style: str) -> str:
        path = " ".join("{},{}".format(*self.xy(complex(point))) for point in points)
        return f'<polyline points="{path}" fill="none" stroke="{colour}" {style}/>'

    def hull(self, point: complex, heading_rad: float, length_m: float, colour: str) -> str:
        x, y = self.xy(point)
        scale = max(length_m * self.px_per_m, 14.0) / 10.0
        place = f"translate({x} {y}) rotate({math.degrees(heading_rad):.0f}) scale({scale:.2f})"
        return f'<path d="M0-5 2-1.5V5H-2V-1.5Z" fill="{colour}" transform="{place}"/>'

    def label(self, point: complex, text: str, colour: str, right_px: float = 0.0, down_px: float = 0.0) -> str:
        x, y = self.xy(point)
        return f'<text x="{x + right_px}" y="{y + down_px}" fill="{colour}">{escape(text)}</text>'

    def badge(self, point: complex, number: int) -> str:
        x, y = self.xy(point)
        return (
            f'<circle cx="{x}" cy="{y}" r="9" fill="#fff" stroke="{OWN_COLOUR}" stroke-width="1.5"/>'
            f'<text x="{x}" y="{y + 4}" text-anchor="middle" font-size="12" fill="{INK}">{number}</text>'
        )


def _ship(chart: Chart, scenario: Scenario, truth: Truth, score: Score, index: int) -> list[str]:
    """Its track, and both hulls at their closest."""
    ship, track, colour = (
        scenario.traffic[index],
        truth.ships[:, index],
        SHIP_COLOURS[index % len(SHIP_COLOURS)],
    )
    at = int(np.abs(track - truth.own).argmin())
    own, there = complex(truth.own[at]), complex(track[at])
    return [
        chart.line(track[[0, -1]] if not ship.manoeuvres else track, colour, 'stroke-width="1.5" opacity=".6"'),
        chart.line([own, there], INK, 'stroke-dasharray="2 3"'),
        chart.hull(own, float(truth.heading_rad[at]), scenario.vessel.length_m, OWN_COLOUR),
        chart.hull(there, cmath.phase(truth.ship_velocities[at, index]), ship.length_m, colour),
        chart.label(there, f"{ship.name or ship.mmsi}: {score.passings[index].gap_m:.0f} m off", colour, 14, -12),
    ]


def draw_passage(scenario: Scenario, truth: Truth, score: Score, notes: Sequence[Note]) -> str:
    chart = Chart(truth.own)
    route = [complex(*point) for point in scenario.route]
    sea = [
        f'<rect width="{WIDTH_PX}" height="{chart.height_px}" fill="#e6f2f8"/>',
        chart.line(route, "#64748b", 'stroke-dasharray="8 6"'),
        chart.label(route[-1], "route", "#475569", -34, -8),
        chart.line(truth.own, OWN_COLOUR, 'stroke-width="3"'),
    ]
    for index in range(len(scenario.traffic)):
        sea += _ship(chart, scenario, truth, score, index)
    scale_m = 10.0 ** math.floor(math.log10(WIDTH_PX / 3.0 / chart.px_per_m))
    bar_y = chart.height_px - 16
    sea.append(f'<path d="M20 {bar_y}h{scale_m * chart.px_per_m:.1f}" stroke="{INK}" stroke-width="2"/>')
    sea.append(f'<text x="20" y="{bar_y - 7}" fill="{INK}">{scale_m:g} m, north up. Simulated.</text>')
    key = []
    for number, note in enumerate(notes, start=1):
        at = min(int(np.searchsorted(truth.time_s, note.at_s)), len(truth.own) - 1)
        sea.append(chart.badge(complex(truth.own[at]), number))
        words = escape(f"{number}. At {note.at_s:.0f} s, by {note.by}: {note.why}")
        key.append(f'<text x="20" y="{chart.height_px + 4 + number * LINE_PX}" fill="{INK}">{words}</text>')
    height_px = chart.height_px + (len(notes) + 1) * LINE_PX
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH_PX} {height_px}" width="{WIDTH_PX}" '
            'font-family="sans-serif" font-size="14">',
            f'<rect width="{WIDTH_PX}" height="{height_px}" fill="#fff"/>',
            f'<svg width="{WIDTH_PX}" height="{chart.height_px}">',
            *sea,
            "</svg>",
            *key,
            "</svg>\n",
        ]
    )
