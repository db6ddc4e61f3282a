"""`searoom replay` from start to exit, on each real onboard log under SEAROOM_TEST_DATA."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path


def main() -> None:
    folder = os.environ.get("SEAROOM_TEST_DATA")
    if not folder:
        print("replay: not timed, since SEAROOM_TEST_DATA is not set")
        return
    for log in sorted(Path(folder).glob("data/onboard/*")):
        took_s = []
        for flags in ([], ["--json"]):
            began_s = time.perf_counter()
            output = subprocess.check_output([sys.executable, "-m", "searoom_tools", "replay", str(log), *flags])
            took_s.append(time.perf_counter() - began_s)
        log_s = json.loads(output.rstrip().rpartition(b"\n")[2])["t_s"]
        print(
            f"replay {log.name}: {log_s:.0f} s of log in {took_s[0]:.1f} s, "
            f"{log_s / took_s[0]:.0f} times real time ({log_s / took_s[1]:.0f} with --json)"
        )


if __name__ == "__main__":
    main()
