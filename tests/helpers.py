"""Sentences and files as a user's equipment would make them, written without the product's own encoders."""

import operator
import socket
import subprocess
import sys
from functools import reduce

from geographiclib.geodesic import Geodesic
from pyais import encode_dict

from searoom import Pilot

KN = 1852 / 3600
HOME = (54.0, 10.0)
SEAROOM = (sys.executable, "-m", "searoom_tools")


def sentence(body, start="$"):
    return f"{start}{body}*{reduce(operator.xor, body.encode()):02X}\r\n".encode()


def away(bearing_deg, range_m, origin=HOME):
    there = Geodesic.WGS84.Direct(*origin, bearing_deg, range_m)
    return there["lat2"], there["lon2"]


def _angle(degrees, width, letters):
    whole, minutes = divmod(round(abs(degrees) * 60, 5), 60)
    return f"{int(whole):0{width}d}{minutes:08.5f},{letters[degrees < 0]}"


def rmc(position=HOME, sog_kn=6.0, cog_deg=0.0, second=0, talker="GP"):
    time = f"{12 + second // 3600:02d}{second // 60 % 60:02d}{second % 60:02d}"
    where = f"{_angle(position[0], 2, 'NS')},{_angle(position[1], 3, 'EW')}"
    return sentence(f"{talker}RMC,{time}.00,A,{where},{sog_kn},{cog_deg},150626,,,A")


def hdt(heading_deg=0.0):
    return sentence(f"HEHDT,{heading_deg},T")


def under_way(now_s, sog_kn=8):
    """A fix that stays at HOME, so as to keep the scene, without being frozen."""
    return rmc(away(0, int(now_s) % 2 * 0.1), sog_kn)


def ais_message(kind="VDM", **fields):
    return "".join(f"{line}\r\n" for line in encode_dict(fields, sentence_type=kind)).encode()


def ais(mmsi, position, sog_kn, cog_deg, **fields):
    lat, lon = position
    report = {"type": 1, "heading": 511, "status": 0, "second": 60, **fields}
    return ais_message(mmsi=mmsi, lat=lat, lon=lon, speed=sog_kn, course=cog_deg, **report)


def gpx(*points):
    body = "".join(f'<rtept lat="{lat}" lon="{lon}"/>' for lat, lon in points)
    return f'<gpx xmlns="http://www.topografix.com/GPX/1/1"><rte>{body}</rte></gpx>'


def boat_file(folder, extra="", mission="open_water = true"):
    """A launch with an MMSI, on a route 5 km due north from HOME."""
    (folder / "route.gpx").write_text(gpx(HOME, away(0, 5000)))
    path = folder / "boat.toml"
    vessel = '[vessel]\npreset = "launch"\nmmsi = 999000001'
    path.write_text(f'{vessel}\n[mission]\nroute = "route.gpx"\n{mission}\n{extra}')
    return path


def pilot_in(folder, extra=""):
    return Pilot.from_config(boat_file(folder, extra))


def targets(pilot, now_s):
    return {target["id"]: target for target in pilot.step(now_s).to_dict()["targets"]}


def apart_m(target, position):
    return Geodesic.WGS84.Inverse(target["lat"], target["lon"], *position)["s12"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def searoom(*arguments, cwd=None):
    command = [*SEAROOM, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=900, check=False)
