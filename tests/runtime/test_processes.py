"""Real processes, killed and frozen, on each link. `benchmarks/failing.py` times the same things."""

import math
import os
import signal
from contextlib import closing

import pytest
from msgspec.structs import replace

from searoom_hil.scenario import load_scenario
from searoom_tools.live import Live


@pytest.fixture
def live(tmp_path, link):
    with closing(Live(replace(load_scenario("demo"), link=link), tmp_path)) as live:
        assert live.until(lambda: live.world.now_s > 1 or live.has_ended())
        assert live.world.autopilot.thrust > 0, live.log.read_text()
        yield live


def sees(live, condition):
    live.decisions.clear()
    return live.until(lambda: any(map(condition, live.decisions)), 90)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGSTOP])
@pytest.mark.parametrize(("link", "within_s"), [("helmbox", 0.29), ("mavlink", 3.05)])
def test_when_the_service_dies_the_far_end_stops_the_boat(live, number, within_s):
    """In the far end's own time, from the last command that it had."""
    live.service.send_signal(number)
    far_end, commands, by_s = live.world.autopilot, -1, math.inf
    while live.world.now_s < by_s:
        if far_end.commands > commands:
            commands, by_s = far_end.commands, live.world.now_s + within_s
        live.wait(0.01)
    assert live.world.autopilot.thrust == 0


@pytest.mark.parametrize("link", ["helmbox"])
def test_a_service_that_thaws_starts_no_propeller(live):
    live.service.send_signal(signal.SIGSTOP)
    assert live.until(lambda: live.world.autopilot.thrust == 0)
    commands = live.world.autopilot.commands
    live.service.send_signal(signal.SIGCONT)
    assert sees(live, lambda decision: decision["mode"] == "failsafe")
    assert (live.world.autopilot.commands, live.world.autopilot.thrust) == (commands, 0)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGSTOP])
@pytest.mark.parametrize("link", ["htc"])
def test_a_worker_that_dies_is_replaced_and_the_boat_sails_on(live, number):
    (worker,) = live.worker_pids()
    os.kill(worker, number)
    assert live.until(lambda: "running again" in live.log.read_text(), 90)
    assert {decision["mode"] for decision in live.decisions[-2:]} == {"auto"}
    assert sees(live, lambda decision: decision["targets"][0]["cri"] and "models_silent" not in str(decision))
    assert live.worker_pids() != [worker]
    assert len(live.worker_pids()) == 1


@pytest.mark.parametrize("link", ["htc", "helmbox", "mavlink"])
def test_an_autopilots_port_that_comes_back_is_used_again_but_only_to_stop(live):
    live.autopilot.close()
    assert sees(live, lambda decision: decision["mode"] == "failsafe")
    live.autopilot.plug_in()
    assert sees(live, lambda decision: "autopilot_lost" not in str(decision["alarms"]))
    live.wait(1)
    assert (live.world.autopilot.thrust, live.decisions[-1]["mode"]) == (0, "failsafe")


@pytest.mark.parametrize(("link", "status"), [("helmbox", 0), ("mavlink", 0), ("apb", 1)])
def test_told_to_stop_it_stops_the_boat_or_says_that_it_cannot(live, status):
    live.service.terminate()
    assert live.until(live.has_ended)
    assert (live.service.returncode, live.world.autopilot.thrust > 0) == (status, status == 1)
    assert ("cannot stop the boat" in live.log.read_text()) == (status == 1)
