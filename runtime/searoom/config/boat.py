"""boat.toml."""

import math
from contextlib import suppress
from os import PathLike
from os.path import lexists
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, get_args
from urllib.parse import urlsplit

from msgspec import Meta
from msgspec.structs import force_setattr, replace

from searoom.config.toml import Table, load_toml
from searoom.errors import InputError
from searoom.presets import DEFAULT_PRESET, PRESETS

Mmsi = Annotated[int, Meta(ge=1, le=999_999_999)]
Distance = Annotated[float, Meta(gt=0, le=20_000)]
Speed = Annotated[float, Meta(ge=0.1, le=100)]
Visibility = Literal["good", "restricted"]
Engine = Literal["onnx", "tflite"]
ENGINES: tuple[Engine, ...] = get_args(Engine)
LinkKind = Literal["htc", "apb", "mavlink", "helmbox"]
LINKS: tuple[LinkKind, ...] = get_args(LinkKind)
DEFAULT_CONFIG = Path("boat.toml")
Lag = Annotated[float, Meta(ge=0.01, le=1000)]


class Vessel(Table, frozen=True):
    """NaN stands for a number not given, which the preset then supplies."""

    preset: str | None = None
    mmsi: Mmsi | None = None
    length_m: Annotated[float, Meta(ge=0.2, le=500)] = math.nan
    beam_m: Annotated[float, Meta(gt=0, le=100)] = math.nan
    max_speed_kn: Speed = math.nan
    cruise_speed_kn: Speed = math.nan
    max_rudder_deg: Annotated[float, Meta(ge=1, le=90)] = math.nan
    rudder_rate_deg_s: Annotated[float, Meta(ge=0.1, le=1000)] = math.nan
    nomoto_k_per_s: Annotated[float, Meta(ge=0.001, le=20)] = math.nan
    nomoto_t_s: Lag = math.nan
    surge_t_s: Lag = math.nan
    draught_m: Annotated[float, Meta(gt=0, le=30)] | None = None

    def __post_init__(self) -> None:
        missing = [key for key in PRESETS[DEFAULT_PRESET] if math.isnan(getattr(self, key))]
        if self.preset is not None:
            if self.preset.lower() not in PRESETS:
                raise ValueError(f"no preset is called {self.preset!r}. Use one of: {', '.join(PRESETS)}.")
            for key in missing:
                force_setattr(self, key, PRESETS[self.preset.lower()][key])
        elif missing:
            raise ValueError(f"no value for {', '.join(missing)}. Give each, or name a preset.")
        if self.cruise_speed_kn > self.max_speed_kn:
            raise ValueError("cruise_speed_kn is above max_speed_kn. Lower it.")


class Safety(Table, frozen=True):
    """None stands for a default that depends on the vessel."""

    passing_distance_m: Distance | None = None
    moored_distance_m: Distance | None = None
    land_clearance_m: Annotated[float, Meta(ge=0, le=20_000)] | None = None
    under_keel_m: Annotated[float, Meta(ge=0, le=30)] = 0.5
    horizon_s: Annotated[float, Meta(ge=10, le=7200)] | None = None
    stand_on: bool | None = None
    escorts: tuple[Mmsi, ...] = ()


class Mission(Table, frozen=True):
    route: str | None = None
    chart: str | None = None
    fence: str | None = None
    open_water: bool = False
    visibility: Visibility = "good"
    restricted_speed_kn: Speed | None = None
    recovery: tuple[Annotated[float, Meta(ge=-90, le=90)], Annotated[float, Meta(ge=-180, le=180)]] | None = None
    first_waypoint_within_m: Annotated[float, Meta(gt=0, le=2e7)] | None = None


class Helm(Table, frozen=True):
    proposer: Literal["policy", "classical"] = "policy"
    engine: Engine = "onnx"
    providers: tuple[str, ...] = ()  # onnxruntime's, the best first; the processor comes after them
    models: str | None = None

    def __post_init__(self) -> None:
        if self.providers and self.engine != "onnx":
            raise ValueError('providers are for engine = "onnx". Take them out.')


class Loop(Table, frozen=True):
    rate_hz: Annotated[float, Meta(ge=1, le=100)] = 10.0


class Address(NamedTuple):
    scheme: str
    host: str
    port: int


def address_of(port: str) -> Address | None:
    """None for a serial port."""
    if "://" not in port:
        return None
    with suppress(ValueError):
        url = urlsplit(port.strip())
        if url.scheme in ("udp", "tcp") and url.hostname and url.port:
            return Address(url.scheme, url.hostname, url.port)
    raise InputError(f"{port} is not a port. Give a device's path, udp://HOST:PORT or tcp://HOST:PORT.")


class Port(Table, frozen=True):
    port: Annotated[str, Meta(min_length=1)]
    baud: Annotated[int, Meta(ge=1200, le=4_000_000)] = 38400

    def __post_init__(self) -> None:
        address_of(self.port)


class Autopilot(Port, frozen=True):
    kind: LinkKind = "htc"
    reference: Literal["true", "magnetic"] = "true"
    person_aboard: bool = False
    engine_cut: bool = False
    turn_rate_deg_s: Annotated[float, Meta(ge=0.05, le=1000)] | None = None
    system_id: Annotated[int, Meta(ge=1, le=255)] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        for key, is_given, kind in (
            ("reference", self.reference != "true", "apb"),
            ("turn_rate_deg_s", self.turn_rate_deg_s is not None, "apb"),
            ("system_id", self.system_id is not None, "mavlink"),
        ):
            if is_given and self.kind != kind:
                raise ValueError(f'{key} is for kind = "{kind}". Take it out.')


class Battery(Table, frozen=True):
    low_v: Annotated[float, Meta(gt=0, le=1000)] | None = None
    low_percent: Annotated[float, Meta(ge=0, le=100)] = 25.0
    transducer: str | None = None  # its name in XDR

    def __post_init__(self) -> None:
        if self.transducer is not None and self.low_v is None:
            raise ValueError("a transducer gives only volts. Add low_v.")


class Recorder(Table, frozen=True):
    directory: str = "recordings"


class Config(Table, frozen=True):
    vessel: Vessel
    safety: Safety = Safety()
    mission: Mission = Mission()
    helm: Helm = Helm()
    loop: Loop = Loop()
    inputs: tuple[Port, ...] = ()
    autopilot: Autopilot | None = None
    battery: Battery = Battery()
    recorder: Recorder | None = None

    @property
    def safe_depth_m(self) -> float | None:
        return None if self.vessel.draught_m is None else self.vessel.draught_m + self.safety.under_keel_m


def installed_models(path: str | PathLike[str]) -> Path:
    """Where the models of the boat that this file describes are installed, unless it names a folder."""
    return Path(path).parent / "installed-models"


def load_config(path: str | PathLike[str]) -> Config:
    """The file's settings, with its paths resolved against its own folder."""
    config = load_toml(Path(path), Config)

    def beside(name: str | None) -> str | None:
        return name if name is None or "://" in name else str(Path(path).parent / Path(name).expanduser())

    installed = installed_models(path)
    return replace(
        config,
        mission=replace(
            config.mission, **{key: beside(getattr(config.mission, key)) for key in ("route", "chart", "fence")}
        ),
        helm=replace(
            config.helm, models=beside(config.helm.models or (installed.name if lexists(installed) else None))
        ),
        inputs=tuple(replace(port, port=beside(port.port)) for port in config.inputs),
        autopilot=config.autopilot and replace(config.autopilot, port=beside(config.autopilot.port)),
    )
