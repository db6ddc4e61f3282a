"""From the standing order to what the link carries, with a watch on whether the boat obeys."""

import math

from searoom.bridge import Bridge, steer
from searoom.kernel import entry
from searoom.links.contract import NEUTRAL, Bearing, Command, CourseLink, RudderLink
from searoom.lookout import Lookout
from searoom.motion.control import setpoint_for
from searoom.picture.globe import clamp, rotate, wrap
from searoom.records import Record
from searoom.rules.situation import order_of
from searoom.supervisor.following import ASKING_RAD, Following, is_ignored

STRAIGHT = 0.15  # of the full rate of turn
TRIM_RESPONSES, MOST_TRIM_RAD = 8.0, math.radians(25.0)
SETTLE_S, LEAST_SET = 5.0, 0.1  # the latter of cruise speed


class Con(Record):
    following: Following
    driven_mps: float
    trim_rad: float  # between the heading that an autopilot is given and the one that it steers


@entry
def _con(con: Con, bridge: Bridge, dt_s: float) -> tuple[float, float, bool, bool, float]:
    """As `steer`; then whether the order is being ignored, and the speed that the boat has been driven up to."""
    own, hull, order = bridge.own, bridge.hull, order_of(bridge.standing)
    rudder_rad, thrust, off_track = steer(bridge, dt_s)
    wanted_rad = setpoint_for(hull, own, order).heading_rad if order.speed_mps > 0.0 else own.heading_rad
    con.driven_mps += (order.speed_mps * (hull.set_mps == 0.0) - con.driven_mps) * dt_s / (dt_s + hull.surge_t_s)
    return rudder_rad, thrust, off_track, is_ignored(con.following, hull, own, wanted_rad, dt_s), con.driven_mps


@entry
def _bear(con: Con, bridge: Bridge, dt_s: float) -> tuple[float, float, float]:
    """The course, the heading and the speed ahead. An autopilot has its own compass, or steers by its own track."""
    own, hull, order = bridge.own, bridge.hull, order_of(bridge.standing)
    if order.speed_mps == 0.0:
        return order.course_rad, own.heading_rad + con.trim_rad, 0.0
    setpoint = setpoint_for(hull, own, order)
    error_rad, has_way = wrap(setpoint.heading_rad - own.heading_rad), own.water_speed_mps > LEAST_SET * hull.cruise_mps
    if has_way and abs(error_rad) < ASKING_RAD and abs(own.yaw_rate_radps) < STRAIGHT * hull.full_yaw_radps:
        con.trim_rad += error_rad * dt_s / (TRIM_RESPONSES * hull.response_s)
        con.trim_rad = clamp(con.trim_rad, -MOST_TRIM_RAD, MOST_TRIM_RAD)
    fair_mps, _ = rotate(own.current_north_mps, own.current_east_mps, -setpoint.heading_rad)
    ahead_mps = clamp(setpoint.speed_mps + fair_mps, LEAST_SET * order.speed_mps, hull.top_mps)
    return order.course_rad, setpoint.heading_rad + con.trim_rad, ahead_mps


@entry
def _feel_the_throttle(bridge: Bridge, dt_s: float) -> None:
    """Where a person sets the speed, plan with what the boat makes on a straight run."""
    own, hull = bridge.own, bridge.hull
    if abs(own.yaw_rate_radps) < STRAIGHT * hull.full_yaw_radps:
        speed_mps = clamp(own.water_speed_mps, LEAST_SET * hull.cruise_mps, math.inf)
        hull.set_mps += (speed_mps - hull.set_mps) * dt_s / (dt_s + SETTLE_S)


class Conning:
    """Each tick calls one of `drive`, `halt` and `stand_by`, which give the command and the bytes to send."""

    def __init__(self, link: RudderLink | CourseLink, bridge: Bridge, lookout: Lookout) -> None:
        self._link, self._bridge, self._lookout = link, bridge, lookout
        self.start_afresh()

    def start_afresh(self) -> None:
        self._con, self.off_track, self.is_ignored = Con.new(), False, False

    def drive(self, now_s: float, dt_s: float) -> tuple[Command | None, bytes]:
        link, lookout = self._link, self._lookout
        rudder_rad, thrust, self.off_track, self.is_ignored, lookout.instruments.driven_mps = _con(
            self._con, self._bridge, dt_s
        )
        if isinstance(link, RudderLink):
            lookout.expect(rudder_rad, thrust)
            command = Command(round(math.degrees(rudder_rad), 2), round(thrust, 3))
            return command, link.drive(command, now_s)
        self._look_on(now_s, dt_s)
        variation_rad, off_m = lookout.instruments.variation_rad(now_s), float(self._bridge.legs.cross_track_m)
        bearing = Bearing(*_bear(self._con, self._bridge, dt_s), lookout.position(), variation_rad or 0.0, off_m)
        return None, link.drive(bearing, now_s)

    def halt(self, now_s: float, dt_s: float) -> tuple[Command | None, bytes]:
        if isinstance(self._link, RudderLink):
            self._lookout.expect(0.0, 0.0)
            return NEUTRAL, self._link.halt(now_s)
        self._look_on(now_s, dt_s)
        return None, self._link.halt(now_s)

    def stand_by(self, now_s: float, dt_s: float, *, engaging: bool) -> tuple[None, bytes]:
        self._look_on(now_s, dt_s)
        return None, self._link.stand_by(now_s, engaging=engaging)

    def _look_on(self, now_s: float, dt_s: float) -> None:
        seen_rad = self._lookout.instruments.rudder_rad.fresh(now_s)
        self._lookout.expect(math.nan if seen_rad is None else seen_rad, math.nan)
        if not self._link.can_stop and self._lookout.is_placed(now_s):
            _feel_the_throttle(self._bridge, dt_s)
