"""From reports to the flat picture that the bridge works in."""

import math

from searoom.bridge import Bridge
from searoom.config.boat import Config
from searoom.inputs import Input
from searoom.kernel import entry
from searoom.motion.hull import steady_yaw_radps
from searoom.picture import estimator
from searoom.picture.estimator import Estimator, new_estimator, publish
from searoom.picture.globe import offset
from searoom.picture.hearing import Hearing
from searoom.picture.identity import Identity
from searoom.picture.instruments import Instruments
from searoom.picture.radar import locate
from searoom.picture.route import Waypoint, sight_legs
from searoom.picture.tracks import Track, is_obstacle, leader, sight
from searoom.picture.traffic import Traffic
from searoom.records import Rows
from searoom.rules.contact import Contact
from searoom.wire.reports import AisPosition, AisStatic, Echo, EchoLost, Fix, OwnReport

SWEEP_S = 5.0
MEAN_VELOCITY_SHARE = 0.05  # of the horizon


@entry
def draw_picture(
    own: Estimator,
    tracks: Rows[Track],
    waypoints: Rows[Waypoint],
    bridge: Bridge,
    contacts: Rows[Contact],
    chart_lat_rad: float,
    chart_lon_rad: float,
    dt_s: float,
) -> None:
    publish(own, bridge.own, dt_s)
    waters = bridge.waters
    waters.north_m, waters.east_m, twist_rad = offset(chart_lat_rad, chart_lon_rad, own.lat_rad, own.lon_rad)
    waters.cos, waters.sin = math.cos(twist_rad), math.sin(twist_rad)
    sight_legs(waypoints, own.lat_rad, own.lon_rad, bridge.legs)
    for row in range(len(tracks)):
        contacts[row].present = is_obstacle(tracks[row])
        if contacts[row].present:
            sight(tracks[row], tracks[leader(tracks, row)], own.lat_rad, own.lon_rad, own.at_s, contacts[row])


@entry
def expect_helm(own: Estimator, bridge: Bridge, rudder_rad: float, thrust: float) -> None:
    own.asked_yaw_radps = steady_yaw_radps(bridge.hull, rudder_rad, bridge.own.water_speed_mps)
    own.asked_speed_mps = thrust * bridge.hull.top_mps
    if not math.isnan(rudder_rad):
        bridge.own.rudder_rad = rudder_rad


def estimator_for(bridge: Bridge) -> Estimator:
    hull = bridge.hull
    return new_estimator(
        yaw_t_s=hull.nomoto_t_s,
        surge_t_s=hull.surge_t_s,
        full_yaw_radps=hull.full_yaw_radps,
        cruise_mps=hull.cruise_mps,
        length_m=hull.length_m,
        mean_t_s=MEAN_VELOCITY_SHARE * bridge.limits.horizon_s,
    )


class Lookout:
    """Owns own ship's estimate and the tracks, and keeps own ship's AIS reports out of the tracks."""

    def __init__(self, config: Config, bridge: Bridge) -> None:
        self._bridge, self._estimator, self.hearing = bridge, estimator_for(bridge), Hearing()
        self.instruments = Instruments(self._estimator)
        self.traffic = Traffic(config.safety.escorts)
        self._identity = Identity(config.vessel.mmsi, config.vessel.length_m, self.instruments)
        self._swept_at_s = -math.inf

    def advance(self, now_s: float) -> None:
        estimator.advance(self._estimator, now_s)
        if now_s - self._swept_at_s >= SWEEP_S:
            self._swept_at_s = now_s
            self.traffic.table.sweep(self.instruments.fix.value, now_s)

    def take(
        self, report: OwnReport | AisPosition | AisStatic | Echo | EchoLost, source: Input, address: bytes, now_s: float
    ) -> None:
        match report:
            case AisPosition():
                self._take_ais(report, source, address, now_s)
            case AisStatic():
                self.traffic.take_static(report)
            case Echo():
                own = self.position() if self.is_placed(now_s) else None
                if located := locate(report, own, self.instruments, now_s):
                    self.traffic.take_echo(report, (source.name, address[:2]), *located, own, now_s)
            case EchoLost():
                self.traffic.lose_echo(report.number, (source.name, address[:2]), now_s)
            case _:
                source.talks_steadily = True
                self.instruments.take(report, source.rank, source.name, address, now_s)

    def is_placed(self, now_s: float) -> bool:
        return now_s - self.instruments.fix.at_s <= estimator.COAST_S

    def senses(self, now_s: float) -> tuple[float, bool, float, float]:
        """As `Health` begins."""
        instruments, own = self.instruments, self._estimator
        compass_age_s = heading_age_s = now_s - instruments.heading_rad.at_s
        if compass_age_s > estimator.COMPASS_GAP_S:
            own.compass_at_s = instruments.heading_rad.at_s  # which goes back when it is found to have frozen
            heading_age_s = now_s - float(own.heading_at_s) if own.by_course else compass_age_s
        return now_s - instruments.fix.at_s, not math.isnan(own.jump_north_m), compass_age_s, heading_age_s

    def note_helm(self, *, is_steering: bool) -> None:
        self._estimator.is_steering, self.instruments.driven_mps = is_steering, 0.0

    def position(self) -> Fix:
        return Fix(float(self._estimator.lat_rad), float(self._estimator.lon_rad))

    def draw(self, waypoints: Rows[Waypoint], contacts: Rows[Contact], chart_origin: Fix, dt_s: float) -> None:
        """Put own ship, the legs ahead and every track on the bridge, at the instant last advanced to."""
        tracks = self.traffic.table.tracks[: len(contacts)]
        draw_picture(self._estimator, tracks, waypoints, self._bridge, contacts, *chart_origin, dt_s)

    def expect(self, rudder_rad: float, thrust: float) -> None:
        """Tell the filters what the rudder and thrust are doing. NaN is unknown."""
        expect_helm(self._estimator, self._bridge, rudder_rad, thrust)

    def _take_ais(self, report: AisPosition, source: Input, address: bytes, now_s: float) -> None:
        instruments = self.instruments
        self.hearing.take(report, instruments.fix.value, now_s)
        if not self._identity.is_own(report, now_s):
            self.traffic.take_position(report, instruments.fix.value, instruments.utc_second(now_s), now_s)
        elif report.own:
            self.traffic.forget(report.mmsi)
            instruments.take_transponder(report, source.rank, source.name, address, now_s)
