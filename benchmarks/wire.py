"""When the real service's commands arrive at the autopilot, from the first to the last."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from searoom_hil.scenario import load_scenario
from searoom_tools.live import Live


def main() -> None:
    with TemporaryDirectory() as folder, closing(Live(load_scenario("demo"), Path(folder))) as live:
        live.until(lambda: live.world.over or live.has_ended())
    gaps_ms = np.diff(live.autopilot.arrivals_s) * 1e3
    print(
        f"wire: {len(gaps_ms) + 1} commands at {1e3 / gaps_ms.mean():.3f} Hz, "
        f"gaps from {gaps_ms.min():.1f} to {gaps_ms.max():.1f} ms"
    )


if __name__ == "__main__":
    main()
