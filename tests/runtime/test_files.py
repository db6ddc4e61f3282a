import pytest

from helpers import boat_file
from searoom import InputError, Pilot
from searoom.config.boat import load_config

LAUNCH = '[vessel]\npreset = "launch"\n'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "vessel is missing"),
        ("[vessel]\nlength_m = 7", "vessel: no value for beam_m"),
        ('[vessel]\npreset = "yacht"', "Use one of: launch"),
        (LAUNCH + "lenght_m = 3", "vessel: unknown key lenght_m. Did you mean length_m?"),
        (LAUNCH + "length_m = -3", "vessel.length_m"),
        (LAUNCH + "length_m = nan", "vessel.length_m"),
        (LAUNCH + "length_m = 7,5", "line 3"),
        (LAUNCH + "cruise_speed_kn = 15", "above max_speed_kn"),
        (LAUNCH + "[saftey]", "Did you mean safety?"),
        (LAUNCH + '[helm]\nproposer = "magic"', 'Use one of: "classical", "policy"'),
        (LAUNCH + '[[inputs]]\nport = "a"\nspeed = 1', "inputs[0]: unknown key speed"),
        (LAUNCH + '[autopilot]\nport = "a"\nkind = "pmar"', "autopilot.kind: 'pmar' is not supported"),
        (LAUNCH + '[autopilot]\nport = "a"\nsystem_id = 2', 'system_id is for kind = "mavlink"'),
    ],
)
def test_a_bad_boat_file_names_the_file_and_the_field(tmp_path, text, words):
    (path := tmp_path / "boat.toml").write_text(text)
    with pytest.raises(InputError) as raised:
        load_config(path)
    assert str(raised.value).startswith(f"{path}: ")
    assert words in str(raised.value)


def test_given_numbers_override_a_preset_in_a_file_saved_on_windows(tmp_path):
    (path := tmp_path / "boat.toml").write_text(LAUNCH + "length_m = 9 # Sjøfugl", "utf-8-sig", newline="\r\n")
    vessel = load_config(path).vessel
    assert (vessel.length_m, vessel.beam_m) == (9.0, 2.5)


def test_a_damaged_file_beside_the_boat_file_is_refused(tmp_path):
    path = boat_file(tmp_path)
    (tmp_path / "route.gpx").write_text("rubbish")
    with pytest.raises(InputError, match=r"route\.gpx: not a GPX file"):
        Pilot.from_config(path)


def test_a_character_that_toml_refuses_is_shown(tmp_path):
    (path := tmp_path / "boat.toml").write_text("[vessel]\npreset =\u00a0'launch'", "utf-8")
    with pytest.raises(InputError, match=r"line 2.*preset =\\xa0"):
        load_config(path)


def test_a_name_that_no_file_can_have_is_one_message(tmp_path):
    (path := tmp_path / "boat.toml").write_text(LAUNCH + '[mission]\nroute = "a\\u0000.gpx"')
    with pytest.raises(InputError, match="cannot spell that name"):
        Pilot.from_config(path)
