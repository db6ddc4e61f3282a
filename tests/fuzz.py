"""Fuzzes the framer, the AIS assembler and the decoders with atheris: `make fuzz`.

Half of the inputs have their checksums made good first, or nothing would get past the framer.
"""

import re
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["searoom.wire", "searoom.logs", "pyais.messages", "pynmea2"]):
    from searoom.logs import LogClock
    from searoom.wire import instruments, radar
    from searoom.wire.reader import Reader

from searoom.wire.framer import checksum

SEEDS = [
    b"$GPRMC,120000.00,A,5400.0000,N,01000.0000,E,6.0,0.0,150626,1.0,W,A*",
    b"$GPZDA,195719,16,04,2014,-02,00*",
    b"$RATTM,07,1.00,0.0,T,6.0,180.0,R,0.00,10.0,N,,T,,120000.00,A*",
    b"\\c:1781524800*00\\!AIVDM,2,1,3,A,5>pf7j@000000000001@E=B0PE8tp000000000000000000000,0*\n"
    b"!AIVDM,2,2,3,A,3SlU243lU000000000000,2*",
    *(b"!AIVDM,1,1,,A,%c>pf7i0P1p0eid0Nr9T72?v1P000%s,0*" % (kind, b"0" * 24) for kind in b"1BCEH"),
    *(b"$GP%s,1,T,2,M,3,N,1,A,,*" % kind for kind in (*instruments.DECODERS, *radar.DECODERS)),
]


def check(data):
    if len(data) < 3:
        return
    seed, cut, stream = data[0], data[1], data[2:]
    if seed % 2:
        stream = re.sub(rb"[$!]([^$!*]*)\*", lambda found: b"%s%02X" % (found[0], checksum(found[1])), stream)
    whole, pieces, clock = Reader(), Reader(), LogClock()
    heard = whole.feed(stream, 0.0)
    assert pieces.feed(stream[:cut], 0.0) + pieces.feed(stream[cut:], 0.0) == heard
    assert (pieces.bad, pieces.sentences) == (whole.bad, whole.sentences)
    assert not re.search(r"[=(](nan|-?inf)\b", repr(heard))
    times_s = [clock.read(line) for line in stream.splitlines()]
    assert times_s == sorted(times_s)


if __name__ == "__main__":
    corpus = Path(sys.argv[-1])
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS):
        (corpus / f"seed-{number}").write_bytes(b"\1\x10" + seed)
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
