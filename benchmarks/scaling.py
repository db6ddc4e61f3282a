"""Time and peak memory of `searoom replay` on each real log, and on that log ten times over. Start-up is taken off."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from searoom.wire.framer import seal


def cost(data: bytes, path: Path) -> tuple[float, float]:
    """Processor seconds, and megabytes."""
    path.write_bytes(data)
    process = subprocess.Popen([sys.executable, "-m", "searoom_tools", "replay", str(path)], stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024.0


def main() -> None:
    if not (data := os.environ.get("SEAROOM_TEST_DATA")):
        print("scaling: not timed, since SEAROOM_TEST_DATA is not set")
        return
    logs = [path for path in sorted(Path(data).glob("data/[aor]*/*")) if path.parent.name != "routes"]
    with TemporaryDirectory() as folder:
        path = Path(folder, "log")
        start_s, start_mb = min(cost(seal("HEHDT,0.0,T"), path) for _ in range(3))
        print(f"scaling: start-up takes {start_s:.2f} s and {start_mb:.0f} MB")
        for log in (log for log in logs if log.suffix != ".chk"):
            (once_s, once_mb), (ten_s, ten_mb) = (cost(log.read_bytes() * times, path) for times in (1, 10))
            print(
                f"scaling {log.name}: {once_s - start_s:.2f} then {ten_s - start_s:.2f} s; "
                f"{once_mb:.0f} then {ten_mb:.0f} MB"
            )


if __name__ == "__main__":
    main()
