"""Which model a scenario's vessel gets, and the published numbers for those that have them."""

import math
from typing import Any

from searoom.units import KNOT_MPS
from searoom_hil.dice import WIND, dice_for
from searoom_hil.plant.state import MMG, RESPONSE, RIGID_BODY, Plant, RigidBody
from searoom_hil.scenario import Scenario

PIVOT_AHEAD = 0.3  # of the length
TURN_SPEED_LOSS = 0.3

RIGID_BODIES: dict[str, dict[str, Any]] = {
    # Fossen's PythonVehicleSimulator, reduced to three degrees of freedom. Its cross-flow drag is folded into
    # the |v| and |r| terms, and the moment for a rudder order is our own mixing.
    "otter": {
        **{"m11": 85.5, "m22": 162.5, "m23": 12.25, "m33": 42.651},
        **{"d11": (77.554, 0, 0), "d22": (162.5, 300, 0, 0), "d33": (42.651, 100, 426.51, 0)},
        **{"moment_per_rad": 90.0, "screw_arm_m": 0.395, "screw_ahead_n": 119.7, "screw_astern_n": 66.7},
    },
    # Skjetne, Smogeli and Fossen 2004. The rudders' lift is from NTNU's simulator; their arm is our estimate.
    "cybership2": {
        **{"m11": 25.8, "m22": 33.8, "m23": 1.0948, "m33": 2.76, "d11": (0.72253, 1.32742, 5.86643)},
        **{"d22": (0.88965, 36.47287, 0.805, 0), "d23": (7.25, 0.845, 3.45, 0)},
        **{
            "d32": (-0.0313, -3.95645, -0.13, 0),
            "d33": (1.9, -0.08, 0.75, 0),
        },
        **{"moment_per_rad": (6.43306 + 5.83594) * 0.566**2 * 0.55, "lifts": True, "rudder_arm_m": 0.55},
    },
    # As in NTNU's simulator. Its 645 N of side force is taken to be 30 degrees of rudder.
    "viknes830": {
        **{"m11": 3980, "m22": 3980, "m33": 19703, "d11": (50, 135, 0), "d22": (200, 2000, 0, 0)},
        **{"d33": (1281, 0, 0, 3224), "moment_per_rad": 645 * 4.0 / 0.524, "rudder_arm_m": 4.0},
        "max_yaw_radps": math.radians(15.0),
    },
}


def _body(preset: str, scenario: Scenario) -> RigidBody:
    """The hull error scales the rudder's effect, the inertia in yaw and the mass in surge."""
    body, error = RigidBody.new(**{"max_yaw_radps": math.inf, **RIGID_BODIES.get(preset, {})}), scenario.hull_error
    body.moment_per_rad *= error.nomoto_k
    body.m33 *= error.nomoto_t
    body.m11 *= error.surge_t if body.m11 * error.surge_t < body.m22 else 1.0
    return body


def plant_for(scenario: Scenario) -> Plant:
    vessel, error, start, sea = scenario.vessel, scenario.hull_error, scenario.start, scenario.sea
    preset = (vessel.preset or "").lower()
    return Plant.new(
        kind=MMG if preset == "kvlcc2" else RIGID_BODY if preset in RIGID_BODIES else RESPONSE,
        body=_body(preset, scenario),
        north_m=start.north_m,
        east_m=start.east_m,
        heading_rad=math.radians(start.heading_deg),
        surge_mps=start.speed_kn * KNOT_MPS,
        thrust=min(1.0, start.speed_kn / (vessel.max_speed_kn * error.speed)),
        length_m=vessel.length_m,
        top_mps=vessel.max_speed_kn * KNOT_MPS * error.speed,
        cruise_mps=vessel.cruise_speed_kn * KNOT_MPS,
        max_rudder_rad=math.radians(vessel.max_rudder_deg),
        rudder_rate_radps=math.radians(vessel.rudder_rate_deg_s) * error.rudder_rate,
        nomoto_k_per_s=vessel.nomoto_k_per_s * error.nomoto_k,
        nomoto_t_s=vessel.nomoto_t_s * error.nomoto_t,
        surge_t_s=vessel.surge_t_s * error.surge_t,
        slip_m=PIVOT_AHEAD * vessel.length_m * error.sideslip,
        turn_speed_loss=TURN_SPEED_LOSS * error.turn_speed_loss,
        current_north_mps=sea.drift_kn * KNOT_MPS * math.cos(math.radians(sea.set_deg)),
        current_east_mps=sea.drift_kn * KNOT_MPS * math.sin(math.radians(sea.set_deg)),
        wind_from_rad=math.radians(sea.wind_from_deg),
        wind_mps=sea.wind_kn * KNOT_MPS,
        gust_sigma_mps=sea.gust_kn * KNOT_MPS,
        dice=dice_for(scenario.seed, WIND),
        wave_height_m=sea.wave_height_m,
        wave_period_s=sea.wave_period_s,
    )
