"""What differs from boat to boat. `helmbox.json` on the Pico may give any of these."""

LEAST_US, MOST_US = 800, 2200

# The default, the least and the most. A negative span reverses an output.
_RANGES = {
    "baud": (38400, 9600, 921600),
    "twin_mix": (0.0, 0.0, 1.0),  # each thruster's share of full steering; 0 for a rudder and a throttle
    "a_neutral_us": (1500, LEAST_US, MOST_US),  # the rudder, or the port thruster
    "a_span_us": (400, -1200, 1200),
    "b_neutral_us": (1500, LEAST_US, MOST_US),  # the throttle, or the starboard thruster
    "b_span_us": (400, -1200, 1200),
    "steering_per_s": (4.0, 0.1, 100.0),  # the most that each may change, in full scales
    "thrust_per_s": (1.0, 0.1, 100.0),
    "battery_full_scale_v": (0.0, 0.0, 200.0),  # 3.3 V times the divider's ratio; 0 if none is fitted
}


def settings_from(given: dict[str, float]) -> dict[str, float]:
    """Raises ValueError, since a wrong neutral would start a propeller."""
    for name, value in given.items():
        if name not in _RANGES:
            raise ValueError(f"no setting is called {name}")
        _, least, most = _RANGES[name]
        if type(value) not in (int, float) or not least <= value <= most:
            raise ValueError(f"{name} must be a number from {least} to {most}")
    return {name: given.get(name, limits[0]) for name, limits in _RANGES.items()}
