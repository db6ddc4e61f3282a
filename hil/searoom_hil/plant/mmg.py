"""KVLCC2 by the MMG standard method, with the L7 model's coefficients (Yasukawa and Yoshimura, 2015).

Names follow the paper. Lengths are in ship lengths, so the model scales to any size by Froude's law.
Forces are over rho L d U^2 / 2, and masses over rho L^2 d / 2.
"""

import math

from searoom.kernel import kernel
from searoom_hil.plant.state import Plant

_L = 7.0
DRAUGHT, X_G, D_P, H_R, A_R = 0.46 / _L, 0.25 / _L, 0.216 / _L, 0.345 / _L, 0.0539 / _L**2
MASS = 2.0 * 3.27 / _L**3 / DRAUGHT
M_X, M_Y, INERTIA = MASS + 0.022, MASS + 0.223, MASS * (0.25**2 + X_G**2) + 0.011
R_0, WAKE, T_P, X_P = 0.022, 0.40, 0.220, -0.48
K_0, K_1, K_2 = 0.2931, -0.2753, -0.1385
T_R, A_H, X_H, X_R, L_R, EPSILON, KAPPA, F_ALPHA = 0.387, 0.312, -0.464, -0.5, -0.710, 1.09, 0.50, 2.747

# The advance ratio at which thrust balances resistance in straight running.
_LOADING = R_0 * DRAUGHT / (2.0 * (1.0 - T_P) * D_P**2 * (1.0 - WAKE) ** 2)
J_STRAIGHT = (K_1 + math.sqrt(K_1**2 + 4.0 * (_LOADING - K_2) * K_0)) / (2.0 * (_LOADING - K_2))


@kernel
def _hull(v: float, r: float) -> tuple[float, float, float]:
    return (
        -R_0 - 0.040 * v * v + 0.002 * v * r + 0.011 * r * r + 0.771 * v**4,
        -0.315 * v + 0.083 * r - 1.607 * v**3 + 0.379 * v * v * r - 0.391 * v * r * r + 0.008 * r**3,
        -0.137 * v - 0.049 * r - 0.030 * v**3 - 0.294 * v * v * r + 0.055 * v * r * r - 0.013 * r**3,
    )


@kernel
def mmg_rates(plant: Plant, delta: float) -> tuple[float, float, float]:
    length_m, speed_mps = plant.length_m, math.hypot(plant.surge_mps, plant.sway_mps) + 1e-3
    u, v, r = plant.surge_mps / speed_mps, plant.sway_mps / speed_mps, plant.yaw_rate_radps * length_m / speed_mps
    beta = math.atan2(-v, u + 1e-6)

    beta_p = beta - X_P * r
    u_p = u * (1.0 - WAKE) * (1.0 + (1.0 - math.exp(-2.0 * abs(beta_p))) * ((1.6 if beta_p > 0.0 else 1.1) - 1.0))
    n_d = abs(plant.thrust) * plant.top_mps / speed_mps * (1.0 - WAKE) / J_STRAIGHT  # revolutions times diameter
    loading = K_0 * n_d * n_d + K_1 * n_d * u_p + K_2 * u_p * u_p  # K_T (n D)^2
    x_p = 2.0 * (1.0 - T_P) * D_P**2 * loading / DRAUGHT

    eta, beta_r = D_P / H_R, beta - L_R * r
    race = u_p + KAPPA * (math.sqrt(abs(u_p * u_p + 8.0 * loading / math.pi)) - u_p)
    u_r = EPSILON * math.sqrt(eta * race * race + (1.0 - eta) * u_p * u_p)
    v_r = (0.640 if beta_r > 0.0 else 0.395) * beta_r
    f_n = A_R / DRAUGHT * (u_r * u_r + v_r * v_r) * F_ALPHA * math.sin(delta - math.atan2(v_r, u_r))

    x_h, y_h, n_h = _hull(v, r)
    x = x_h + x_p - (1.0 - T_R) * f_n * math.sin(delta) + M_Y * v * r + X_G * MASS * r * r
    y = y_h - (1.0 + A_H) * f_n * math.cos(delta) - M_X * u * r
    n = n_h - (X_R + A_H * X_H) * f_n * math.cos(delta) - X_G * MASS * u * r
    coupling = X_G * MASS
    scale = speed_mps * speed_mps / length_m / (M_Y * INERTIA - coupling * coupling)
    surging = x / M_X * speed_mps * speed_mps / length_m
    return surging, (INERTIA * y - coupling * n) * scale, (M_Y * n - coupling * y) * scale / length_m
