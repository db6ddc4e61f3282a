"""A scenario: the boat as configured, the boat as it really is, its route and the traffic.

Positions are metres north and east of `[place]`.
"""

import math
import re
from importlib import resources
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, field

from searoom.config.boat import (
    Autopilot,
    Battery,
    Config,
    Helm,
    LinkKind,
    Loop,
    Mission,
    Mmsi,
    Safety,
    Vessel,
    Visibility,
)
from searoom.config.toml import Table, load_toml
from searoom.errors import InputError

Metres = Annotated[float, Meta(ge=-1e6, le=1e6)]
Degrees = Annotated[float, Meta(ge=-360, le=360)]
Knots = Annotated[float, Meta(ge=0, le=100)]
Seconds = Annotated[float, Meta(ge=0, le=7 * 86_400)]
Factor = Annotated[float, Meta(ge=0.1, le=10)]
Noise = Annotated[float, Meta(ge=0, le=100)]
Share = Annotated[float, Meta(ge=0, le=1)]
Outline = Annotated[tuple[tuple[Metres, Metres], ...], Meta(min_length=3)]
Rate = Annotated[float, Meta(ge=0.1, le=50)]
FaultKind = Literal[
    "position_lost",
    "position_frozen",
    "position_jumping",
    "position_shifted",
    "heading_lost",
    "heading_frozen",
    "ais_silent",
    "rudder_jammed",
    "ignores_turns",
    "link_lost",
    "swept",
    "battery_low",
    "loop_stalled",
    "models_dead",
    "takeover",
    "kill",
]
AUTOPILOT_PORT = "autopilot"
TRANSDUCER, LOW_V = "BATTERY", 11.5


class Place(Table, frozen=True):
    lat: Annotated[float, Meta(ge=-90, le=90)] = 54.0
    lon: Annotated[float, Meta(ge=-180, le=180)] = 10.0


class Start(Table, frozen=True):
    north_m: Metres = 0.0
    east_m: Metres = 0.0
    heading_deg: Degrees = 0.0
    speed_kn: Knots = 0.0


class HullError(Table, frozen=True):
    """The true hull's numbers over the configured ones."""

    speed: Factor = 1.0
    nomoto_k: Factor = 1.0
    nomoto_t: Factor = 1.0
    surge_t: Factor = 1.0
    rudder_rate: Factor = 1.0
    sideslip: Factor = 1.0
    turn_speed_loss: Factor = 1.0


class Sea(Table, frozen=True):
    set_deg: Degrees = 0.0
    drift_kn: Knots = 0.0
    wind_from_deg: Degrees = 0.0  # and the waves
    wind_kn: Knots = 0.0
    gust_kn: Knots = 0.0  # one standard deviation
    wave_height_m: Annotated[float, Meta(ge=0, le=20)] = 0.0
    wave_period_s: Annotated[float, Meta(ge=1, le=30)] = 5.0


class Sensors(Table, frozen=True):
    """Noise is one standard deviation."""

    fix_hz: Rate = 1.0
    heading_hz: Rate = 10.0
    position_noise_m: Noise = 2.0
    velocity_noise_kn: Noise = 0.1
    compass_noise_deg: Noise = 0.4
    ais_position_noise_m: Noise = 2.0
    ais_course_noise_deg: Noise = 1.0
    ais_speed_noise_kn: Noise = 0.1
    first_static_within_s: Seconds = 360.0
    class_a_loss: Share = 0.0
    class_b_loss: Share = 0.0
    ais_delay_s: Seconds = 0.0
    ais_interval_s: Annotated[float, Meta(ge=0.1, le=3600)] | None = None  # in place of the real ones


class Manoeuvre(Table, frozen=True):
    at_s: Seconds
    course_deg: Degrees
    speed_kn: Knots


class Ship(Table, frozen=True):
    """Its course and speed are over the ground."""

    mmsi: Mmsi
    north_m: Metres
    east_m: Metres
    course_deg: Degrees
    speed_kn: Knots
    name: str = ""
    length_m: Annotated[float, Meta(ge=1, le=500)] = 12.0
    ais_class: Literal["A", "B"] = "A"
    status: Literal["engine", "not_under_command", "restricted", "deep_draught", "fishing", "sailing"] = "engine"
    # It ignores own ship, gives way to it when the rules say so, or follows it as its chase boat.
    behaviour: Literal["ignores", "keeps_rules", "escorts"] = "ignores"
    acts_at_s: Seconds = 240.0  # before the closest approach, if it keeps the rules
    manoeuvres: tuple[Manoeuvre, ...] = ()
    waypoints: tuple[tuple[Metres, Metres], ...] = ()
    turn_rate_deg_s: Annotated[float, Meta(gt=0, le=90)] | None = None  # by default, from its length
    drifts: bool = False  # its course and speed are through the water

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[ -_a-z]{0,20}", self.name):
            raise ValueError(f"AIS cannot send the name {self.name!r}. Use up to 20 characters, with no accents.")


class Fault(Table, frozen=True):
    kind: FaultKind
    at_s: Seconds
    for_s: Annotated[float, Meta(gt=0)] = math.inf
    towards_deg: Degrees = 0.0  # for "swept"


class Scenario(Table, frozen=True):
    vessel: Vessel
    route: Annotated[tuple[tuple[Metres, Metres], ...], Meta(min_length=1)]
    name: str = ""
    seed: Annotated[int, Meta(ge=0)] = 0
    time_limit_s: Annotated[float, Meta(ge=1, le=7 * 86_400)] = 3600.0
    visibility: Visibility = "good"
    arrival_m: Annotated[float, Meta(ge=25, le=20_000)] = 25.0
    land: tuple[Outline, ...] = ()
    fence: Outline | None = None
    place: Place = Place()
    start: Start = Start()
    safety: Safety = Safety()
    loop: Loop = Loop()
    hull_error: HullError = HullError()
    sea: Sea = Sea()
    sensors: Sensors = Sensors()
    traffic: Annotated[tuple[Ship, ...], Meta(max_length=1000)] = ()
    link: LinkKind = "htc"
    parameters: dict[str, float] = field(default_factory=dict)  # ArduPilot's, in place of the usual ones
    faults: Annotated[tuple[Fault, ...], Meta(max_length=100)] = ()

    def config(self, helm: Helm) -> Config:
        """The boat.toml that the runtime would be given, less its inputs and route."""
        mission = Mission(open_water=True, visibility=self.visibility)
        autopilot = Autopilot(AUTOPILOT_PORT, kind=self.link, person_aboard=self.link == "apb")
        battery = Battery(LOW_V, transducer=TRANSDUCER if self.link in ("htc", "apb") else None)
        return Config(self.vessel, self.safety, mission, helm, self.loop, autopilot=autopilot, battery=battery)


def load_scenario(name_or_path: str) -> Scenario:
    shipped = {path.stem: path for path in Path(str(resources.files("searoom_hil"))).glob("scenarios/*.toml")}
    if name_or_path not in shipped and not Path(name_or_path).exists():
        raise InputError(f"{name_or_path}: no such scenario. Give a file, or one of: {', '.join(shipped)}.")
    return load_toml(shipped.get(name_or_path, Path(name_or_path)), Scenario)
