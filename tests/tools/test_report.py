import shutil

import pytest
from playwright.sync_api import sync_playwright

from helpers import searoom

HOSTILE = "</script><img src=x onerror=alert(1)>"
SCENARIO = """
name = "{name}"
route = [[0, 0], [1500, 0]]
time_limit_s = {limit_s}
land = [[[0, -200], [1500, -200], [1500, -400]]]
vessel = {{ preset = "launch" }}
start = {{ speed_kn = 8 }}
traffic = [{{ mmsi = 2, north_m = 1400, east_m = 0, course_deg = 180, speed_kn = 8 }}]
"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_the_report_lists_the_worst_first_and_scrubs_offline(tmp_path):
    (tmp_path / "a.toml").write_text(SCENARIO.format(name="good", limit_s=900))
    (tmp_path / "b.toml").write_text(SCENARIO.format(name=HOSTILE, limit_s=100))
    assert searoom("bench", tmp_path, "--report", tmp_path / "report.html").returncode == 1
    with sync_playwright() as playwright:
        page, problems, requests = (
            playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(),
            [],
            [],
        )
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "report.html").as_uri())
        assert page.locator("#episodes button").all_inner_texts() == [HOSTILE, "good"]
        assert "did not arrive" in page.inner_text("#episodes")
        page.click("#episodes button:text('good')")
        page.fill("#scrub", "20")
        assert "Rule 14: meeting 000000002" in page.inner_text("#order")
        assert "give_way" in page.inner_text("#targets")
        page.fill("#scrub", page.get_attribute("#scrub", "max"))
        assert "following the route" in page.inner_text("#order")
    assert (problems, len(requests)) == ([], 1)
