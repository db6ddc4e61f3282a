import math
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import HOME, KN, ais, ais_message, hdt, rmc, sentence
from searoom.links import htc
from searoom.wire import instruments, radar
from searoom.wire.framer import MAX_SENTENCE_BYTES, Framer
from searoom.wire.reader import Reader
from searoom.wire.reports import CLASS_A, AisStatic, Clock, Fix, Heading, RudderAngle, Variation, Velocity, YawRate

rad = math.radians


def read(data, kind=None):
    return [report for _, report in Reader().feed(data, 0.0) if kind is None or isinstance(report, kind)]


pieces = st.one_of(st.sampled_from([rmc(), hdt(), rmc()[:30], b"$", b"*", b"\n", b"A" * 300]), st.binary(max_size=9))


@given(st.lists(pieces, max_size=12), st.lists(st.integers(0, 900), max_size=20))
def test_framer_gives_the_same_wherever_the_stream_is_cut(parts, cuts):
    stream, whole, cut = b"".join(parts), Framer(), Framer()
    edges = [0, *sorted(cuts), len(stream) + 900]
    in_pieces = [found for a, b in zip(edges, edges[1:], strict=False) for found in cut.feed(stream[a:b])]  # noqa: RUF007
    assert in_pieces == whole.feed(stream)
    assert cut.bad == whole.bad


@pytest.mark.parametrize(
    "line",
    [
        rmc().split(b"*")[0] + b"\r\n",
        rmc()[:35],
        rmc().replace(b"5400", b"5401"),
        sentence("GPRMC,120000,A,54x0.0,N,01000.0,E,6.0,0.0,150626,,,A"),
        sentence("GPRMC,120000,A,9400.0,N,01000.0,E,6.0,0.0,150626,,,A"),
        sentence("GPRMC,120000,A,5400.0,,01000.0,E,6.0,0.0,150626,,,A"),
        sentence("GPRMC,120000,A,5400.0,N,01000.0,E,fast,0.0,150626,,,A"),
        sentence("RATTM,07,1.00,0.0,M,6.0,180.0,T,,,N,,T"),
        sentence("RATTM,,1.00,0.0,T,6.0,180.0,T,,,N,,T"),
        sentence("AIVDM,1,1", "!"),
        sentence("HEHDT," + "0" * MAX_SENTENCE_BYTES + ",T"),
        sentence("AIVDM,0,1,,A,1>pf7i0P1p0eid0Nr9T72?v1P000,0", "!"),
        sentence("AIVDM,1,1,,A,,0", "!"),
        sentence("AIVDM,1,1,,A,1>pf7i0P1p0eid0Nr,0", "!"),
        sentence("AIVDM,2,2,3,A,3SlU243lU000000000000,2", "!"),
    ],
)
def test_a_bad_line_is_counted_and_skipped(line):
    reader = Reader()
    assert reader.feed(line + hdt(12.0), 0.0) == [(b"HEHDT", Heading(rad(12.0), magnetic=False))]
    assert (reader.bad, reader.sentences) == (1, 1)


@given(
    st.sampled_from([kind.decode() for kind in (*instruments.DECODERS, *radar.DECODERS, b"VDM", b"VDO")]),
    st.lists(st.sampled_from(["", "A", "N", "E", "1", "0", "-1", "inf", "1e999", "5400.0", "999999", "H>pf7i0"])),
)
def test_no_fields_make_the_reader_raise(kind, fields):
    reader = Reader()
    reader.feed(sentence(",".join([f"GP{kind}", *fields])), 0.0)
    assert reader.bad + reader.sentences == 1


@pytest.mark.parametrize(
    "body",
    [
        "GNRMC,120000.00,A,3330.0000,S,07015.0000,W,6.0,45.0,150626,,,A",
        "GPGGA,120000,3330.0000,S,07015.0000,W,4,12,0.5,2,M,47.0,M,,",
        "IIGLL,3330.0000,S,07015.0000,W,120000,A,A",
        "GPGLL,3330.0000,S,07015.0000,W",
        "GNGNS,120000,3330.0000,S,07015.0000,W,NDN,11,1.3,168.9,39.5,,,V",
        "24RMC,120000,A,3330.0000,S,07015.0000,W",
        "BDRMC,120000,A,3330.0000,S,07015.0000,W,999.9,999.9,150626,,,A,V,1,extra",
        "U1GGA,,3330.0000,S,07015.0000,W,1",
    ],
)
def test_position(body):
    assert read(sentence(body), Fix) == [pytest.approx((rad(-33.5), rad(-70.25)))]


@pytest.mark.parametrize(
    "body",
    [
        "GPRMC,,V,,,,,,,,,,N",
        "GPRMC,120000,V,5400.0,N,01000.0,E,6.0,0.0,150626,,",
        "GPRMC,120000,A,5400.0,N,01000.0,E,6.0,0.0,150626,,,E",
        "GPGGA,120000,5400.0,N,01000.0,E,0,00,,,M,,M,,",
        "GPGLL,5400.0,N,01000.0,E,120000,V",
        "GPVTG,90.0,T,,M,4.0,N,7.4,K,N",
        "HEHDT,,T",
        "HEHDT,400.0,T",
        "HCHDG,,,,,",
        "GPVTG,,T,,M,nan,N,,K,A",
        "GNGNS,120000,5400.0,N,01000.0,E,NNN,00",
        "VWVHW,0.0,T,0.0,M,4.4,N,8.3,K",
        "RATTM,07,,,T,,,T,,,N,,Q",
        "HETHS,10.0,V",
        "TIROT,30.0,V",
        "IIRSA,5.0,V,,V",
        "PGRMC,A,218.8,100,,,,,,A,3,1,2,4,30",
    ],
)
def test_what_is_blank_or_marked_invalid_says_nothing(body):
    assert [report for report in read(sentence(body)) if not isinstance(report, Clock)] == []


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("GPVTG,90.4,T,89.4,M,4.1,N,7.6,K,A", [Velocity(4.1 * KN, rad(90.4)), Variation(rad(1), False)]),
        ("GPVTG,,T,,M,0.0,N,0.0,K,A", [Velocity(0.0, None)]),
        ("GPVTG,90.4,T,90.4,M,,N,18.52,K", [Velocity(10 * KN, rad(90.4))]),
        ("HCHVM,-3.5,W", [Variation(rad(-3.5), True)]),
        ("WIMWD,358.0,T,2.0,M,10.0,N", [Variation(rad(-4), False)]),
        ("HCHDT,10.0,M", [Heading(rad(10), True)]),
        ("HCHDG,0.0", [Heading(0.0, True)]),
        ("HETHS,359.5,A", [Heading(rad(359.5), False)]),
        ("HCHDM,10.0,M", [Heading(rad(10), True)]),
        ("HCHDG,80.0,2.0,W,3.0,E", [Variation(rad(3), True), Heading(rad(78), True)]),
        ("TIROT,-30.0,A", [YawRate(rad(-0.5))]),
        ("IIRSA,-7.5,A,,V", [RudderAngle(rad(-7.5))]),
    ],
)
def test_instruments(body, expected):
    reports = read(sentence(body))
    assert [type(report) for report in reports] == [type(report) for report in expected]
    assert [tuple(report) for report in reports] == [pytest.approx(tuple(report)) for report in expected]


@pytest.mark.parametrize(
    "wrapped",
    [
        b"\\s:GP0001,c:1781524800*2C\\%s\r\n",
        b"UdPbC\0\\s:HE0001*45\\%s\r\n",
        b"2026-06-15T12:00:00.123Z %s\n",
        b"1781524800123;N;%s\r",
        b'12:00:00,NMEA0183,"%s"\n',
        b"\xef\xbb\xbf%s",
        b"\xb5b\x01\x07$\0!*\xff%s\xb5b\x01$GP",
        b"%s,r08TPHI1,1242958962\n",
    ],
)
def test_whatever_stands_round_a_sentence_is_passed_over(wrapped):
    assert read(2 * (wrapped % hdt(12.0).strip())) == 2 * [Heading(rad(12.0), magnetic=False)]


@pytest.mark.parametrize("tail", ["", ",", ",0", ",0,5", ",0,extra,7"])
def test_ais_fill_bits_are_found_among_extra_or_missing_fields(tail):
    (report,) = read(sentence(f"ABVDM,1,1,1,,1>pf7i0P1p0eid0Nr9T72?v1P000{tail}", "!"))
    assert report.mmsi == 999000004


def test_rmc_gives_the_time():
    assert read(rmc(second=61), Clock) == [Clock(12 * 3600 + 61, date(2026, 6, 15), sure=True)]


@pytest.mark.parametrize("kind", [1, 2, 3, 18, 19])
def test_ais_positions(kind):
    report = read(ais(999000002, HOME, 12.3, 270.0, type=kind, heading=0))[0]
    assert (report.mmsi, report.station == CLASS_A, report.heading_rad) == (999000002, kind < 18, 0.0)
    assert (*report.fix, *report.velocity) == pytest.approx((rad(54), rad(10), 12.3 * KN, rad(270)))


def test_ais_not_available_codes_are_unknown():
    (report,) = read(ais(999000002, (91, 181), 102.3, 360))
    assert (report.fix, report.velocity, report.heading_rad) == (None, None, None)


def test_ais_names_and_sizes():
    size = {"to_bow": 8, "to_stern": 4, "to_port": 2, "to_starboard": 1}
    data = ais_message(type=5, mmsi=1, shipname="ALPHA", **size)
    data += ais_message(type=19, mmsi=2, shipname="BRAVO", **size)
    data += ais_message(type=24, partno=0, mmsi=3, shipname="CHARLIE") + ais_message(type=24, partno=1, mmsi=3, **size)
    sized = (8, 4, 2, 1)
    assert [report[:3] for report in read(data, AisStatic)] == [
        (1, "ALPHA", sized),
        (2, "BRAVO", sized),
        (3, "CHARLIE", None),
        (3, None, sized),
    ]


FIRST_A = b"!AIVDM,2,1,3,A,5>pf7j@000000000001@E=B0PE8tp000000000000000000000,0*44\n"
FIRST_B = b"!AIVDM,2,1,3,B,5>pf7jP000000000001@E=B0uA@E8000000000000000000000,0*77\n"
SECOND_A = b"!AIVDM,2,2,3,A,3SlU243lU000000000000,2*42\n"
SECOND_B = b"!AIVDM,2,2,3,B,4kmE20PF@000000000000,2*37\n"


def test_interleaved_fragments_keep_their_ships():
    reports = read(FIRST_A + FIRST_B + SECOND_A + SECOND_B)
    assert [(report.mmsi, report.name) for report in reports] == [(999000009, "TEST HERON"), (999000010, "TEST OTTER")]


def test_an_old_fragment_is_not_joined_to_a_new_one():
    reader = Reader()
    reader.feed(FIRST_A, 0.0)
    assert reader.feed(SECOND_A, 60.0) == []


@pytest.mark.parametrize(("rudder_deg", "fields"), [(12.34, "12.3,R"), (-5.0, "5.0,L")])
def test_commands(rudder_deg, fields):
    expected = sentence(f"INHTC,V,{fields},R,,,,,,,,,T,C") + sentence("INPRC,43.0,A,,V,,V,B,0")
    assert htc.encode(htc.Command(rudder_deg, 0.43)) == expected
