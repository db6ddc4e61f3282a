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
    # numbers are an estimate that takes 30 degrees to be one screw at full ahead and the other stopped.
    "otter": (2.0, 1.08, 6.0, 3.0, 30.0, 60.0, 0.7, 0.9, 1.1),
    # Estimated throughout, from the maker's size and speed: no manoeuvring data is published.
    "blueboat": (1.2, 0.93, 5.8, 2.0, 30.0, 120.0, 1.0, 0.5, 1.0),
    # Nomoto equivalents of the bench's plants for these three hulls.
    "cybership2": (1.255, 0.29, 1.95, 1.1, 35.0, 60.0, 0.40, 1.5, 4.0),
    "viknes830": (8.45, 2.71, 18.8, 10.0, 15.0, 30.0, 1.0, 4.0, 2.8),
    "kvlcc2": (320.0, 58.0, 15.5, 15.5, 35.0, 1.76, 0.018, 110.0, 600.0),
    # The public suites' vessels: Sawada et al. 2021, and VesselNav-Bench, whose collision radius stands for a length.
    # Their top speed, beam or surge lag is our guess where the source has none.
    "sawada": (106.0, 16.0, 14.0, 12.0, 10.0, 4.0, 0.05, 50.0, 60.0),
    "vesselnav": (20.0, 5.0, 15.55, 9.72, 35.0, 6.364, 0.12, 3.0, 4.0),
    # DNV's own ship has only a size and a speed. It steers here as Fossen's 100 m frigate does at 6 m/s.
    "dnv-ferry": (122.0, 20.0, 14.0, 10.0, 30.0, 10.0, 0.08, 20.0, 60.0),
}

PRESETS = {name: dict(zip(_KEYS, numbers, strict=True)) for name, numbers in _NUMBERS.items()}
DEFAULT_PRESET = "launch"
