"""The world's numeric state. The byte-level bench and the batch simulator both step it with `advance`."""

import math

from searoom.kernel import entry, kernel
from searoom.records import Record, Rows
from searoom_hil.instruments import Instruments, instruments_for
from searoom_hil.officers import Cue
from searoom_hil.plant.hulls import plant_for
from searoom_hil.plant.sailing import sail
from searoom_hil.plant.state import Plant
from searoom_hil.scenario import Scenario
from searoom_hil.traffic import Mover, move, think
from searoom_hil.transponders import Channel, channel_for
from searoom_hil.truth import Moment, Pose, Truth, TruthLog, observe

SAMPLE_S, THINK_S = 0.5, 1.0
PAGE = 512  # samples that are logged before Python must take them


class Stage(Record):
    plant: Plant
    instruments: Instruments
    channel: Channel
    goal: complex
    arrival_m: float
    time_limit_s: float
    has_left: bool
    arrived: bool
    think_at_s: float
    sample_at_s: float
    logged: int
    last_rudder_rad: float
    rudder_travel_rad: float  # of the command


def stage_for(scenario: Scenario) -> Stage:
    return Stage.new(
        plant=plant_for(scenario),
        instruments=instruments_for(scenario),
        channel=channel_for(scenario),
        goal=complex(*scenario.route[-1]),
        arrival_m=max(scenario.arrival_m, 2.0 * scenario.vessel.length_m),
        time_limit_s=scenario.time_limit_s,
        last_rudder_rad=math.nan,
    )


@kernel
def is_over(stage: Stage) -> bool:
    return stage.arrived or stage.plant.time_s >= stage.time_limit_s


@entry
def advance(
    stage: Stage,
    movers: Rows[Mover],
    cues: Rows[Cue],
    moments: Rows[Moment],
    poses: Rows[Pose],
    rudder_rad: float,
    thrust: float,
    dt_s: float,
) -> bool:
    """Under a command, or the last one if it is NaN. True when the page of `moments` and `poses` is full."""
    plant, was_s = stage.plant, stage.plant.time_s
    sail(plant, rudder_rad, thrust, dt_s)
    if was_s >= stage.think_at_s:
        stage.think_at_s = was_s + THINK_S - 1e-6
        think(movers, cues, plant, was_s)
    move(movers, dt_s)
    if not math.isnan(stage.last_rudder_rad):
        stage.rudder_travel_rad += abs(rudder_rad - stage.last_rudder_rad)
    stage.last_rudder_rad = rudder_rad
    if plant.time_s >= stage.sample_at_s:
        observe(plant, movers, moments[stage.logged], poses[stage.logged * len(movers) :])
        stage.sample_at_s, stage.logged = plant.time_s + SAMPLE_S - 1e-6, stage.logged + 1
        at_goal = abs(complex(plant.north_m, plant.east_m) - stage.goal) <= stage.arrival_m
        stage.arrived = stage.arrived or (at_goal and stage.has_left)  # a round trip starts at its goal
        stage.has_left = stage.has_left or not at_goal
    return stage.logged == PAGE


def turn_page(stage: Stage, moments: Rows[Moment], poses: Rows[Pose], log: TruthLog) -> None:
    log.keep(moments, poses, stage.logged)
    stage.logged = 0


def truth_of(stage: Stage, moments: Rows[Moment], poses: Rows[Pose], log: TruthLog) -> Truth:
    turn_page(stage, moments, poses, log)
    return log.truth(float(stage.rudder_travel_rad), arrived=bool(stage.arrived))
