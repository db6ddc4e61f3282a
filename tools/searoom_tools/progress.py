"""Progress on standard error."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

EVERY_S = 5.0


def with_progress(items: Iterable[T], total: int, what: str) -> Iterator[T]:
    began_s = shown_s = time.monotonic()
    for done, item in enumerate(items, start=1):
        if (now_s := time.monotonic()) - shown_s >= EVERY_S:
            shown_s, left_s = now_s, (now_s - began_s) * (total - done) / done
            print(f"{done} of {total} {what}, about {left_s:.0f} s to go", file=sys.stderr)
        yield item
