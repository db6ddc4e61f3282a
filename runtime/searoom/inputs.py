"""The ports that bytes come from: each one's reader, its place in the order of preference, and whether it is lost."""

from collections.abc import Iterator, Sequence

from searoom.wire.reader import Reader

SENDER = " from "  # joins the name of a UDP port to that of one sender on it
SILENT_S = 5.0


class Input(Reader):
    def __init__(self, name: str, port: str, rank: int) -> None:
        super().__init__()
        self.name, self.port, self.rank = name, port, rank
        self.is_open = True
        self.talks_steadily = False  # it carries own ship's instruments. An AIS receiver may have nothing to say.


class Inputs:
    def __init__(self, preferred: Sequence[str]) -> None:
        self._preferred = list(preferred)
        self._inputs: dict[str, Input] = {}

    def __iter__(self) -> Iterator[Input]:
        return iter(self._inputs.values())

    def __getitem__(self, source: str) -> Input:
        if (known := self._inputs.get(source)) is None:
            port, ports = source.partition(SENDER)[0], self._preferred
            known = self._inputs[source] = Input(source, port, ports.index(port) if port in ports else len(ports))
        return known

    def interrupt(self, port: str) -> None:
        for source in self._inputs.values():
            if port in (source.name, source.port):
                source.interrupt()

    def lost(self, now_s: float) -> list[str]:
        """The ports that have names. One sender may stand in for another, since a sender's address can change."""
        lost = [
            source.port
            for source in self._inputs.values()
            if source.port
            and (not source.is_open or (now_s - source.heard_s > SILENT_S and self._is_silent(source.port, now_s)))
        ]
        return sorted(set(lost)) if lost else lost

    def _is_silent(self, port: str, now_s: float) -> bool:
        heard_s = [source.heard_s for source in self._inputs.values() if source.port == port and source.talks_steadily]
        return now_s - max(heard_s, default=now_s) > SILENT_S
