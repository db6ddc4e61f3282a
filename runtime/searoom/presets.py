"""Named sets of [vessel] numbers. They are starting points: measure your own boat."""

_KEYS = (
    "length_m",
    "beam_m",
    "max_speed_kn",
    "cruise_speed_kn",
    "max_rudder_deg",
    "rudder_rate_deg_s",
    "nomoto_k_per_s",
    "nomoto_t_s",
    "surge_t_s",
)

_NUMBERS = {
    # A generic single-screw launch and a generic planing boat. Neither is a measured hull.
    "launch": (7.0, 2.5, 14.0, 8.0, 30.0, 15.0, 0.30, 2.5, 6.0),
    "rib": (5.0, 2.1, 28.0, 18.0, 30.0, 40.0, 0.70, 0.8, 3.0),
    # Size, top speed and surge lag from Fossen's PythonVehicleSimulator. It has no rudder: the steering
    # numbers are an estimate that maps 30 degrees to the 15 degrees a second of that model's turns.
    "otter": (2.0, 1.08, 6.0, 3.0, 30.0, 60.0, 0.50, 0.5, 1.1),
}

PRESETS = {name: dict(zip(_KEYS, numbers, strict=True)) for name, numbers in _NUMBERS.items()}
DEFAULT_PRESET = "launch"
