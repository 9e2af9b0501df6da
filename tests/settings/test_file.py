import re
from datetime import time
from pathlib import Path

import pytest

from voice_game.api.errors import VoiceGameError
from voice_game.cli.game_settings import game_options, load_settings
from voice_game.files.toml import read_toml
from voice_game.settings.editing import template
from voice_game.settings.registry import declared
from voice_game.settings.values import Child, Settings

TEMPLATE = template(game_options())
LEVEL, GENTLE = ("dragon", "level"), ("dragon", "gentle_dragon")
DOC = Path(__file__).parents[2] / "docs" / "settings.md"


@pytest.fixture
def load(home):
    def load(text):
        home.mkdir(exist_ok=True)
        (home / "settings.toml").write_bytes(text.encode())
        return load_settings()

    return load


def test_no_file_an_empty_file_and_the_template_all_give_the_defaults(load):
    assert load_settings() == load("") == Settings()
    assert load(TEMPLATE) == Settings(games={LEVEL: "normal", GENTLE: False})


def test_the_templates_example_child_works_once_uncommented(load):
    notes, heading, example = TEMPLATE.partition("# [red]")
    settings = load(notes + re.sub(r"(?m)^# ", "", heading + example))
    games = dict.fromkeys([GENTLE, ("statues", "seated"), ("statues", "earmuffs")], True)
    assert settings.children == {
        "red": Child("little", "clap", 5, True, games, "space", 17, "Their name", 4, True)
    }


def test_every_setting_is_readable_and_documented():
    for setting in (*declared(game_options()), *declared(game_options(), "red")):
        name = ".".join(setting.name)
        assert f"{name} = " in TEMPLATE
        assert f"| `{name}` |" in DOC.read_text(encoding="utf-8")


def test_a_file_from_notepad_in_other_letters_is_read(load):
    text = '\ufeffVOLUME = 60\r\nLevel = "Easy"\r\n[Star]\r\nNo_Clock = True\r\nKey = "A"'
    star = Child(no_clock=True, key="a")
    assert load(text) == Settings(volume=60, games={LEVEL: "easy"}, children={"star": star})


@pytest.mark.parametrize(
    "line, name, value",
    [
        ('volume = "60"', "volume", 60),
        ("volume = 10.0", "volume", 10),
        ('speed = "0,7"', "speed", 0.7),
        ("speed = 1.3", "speed", 1.3),
        ('gentle_dragon = "Yes"', "games", {GENTLE: True}),
        ('gentle_dragon = "false"', "games", {GENTLE: False}),
        ('voice = " cori "', "voice", "cori"),
        ('quiet_hours = "19:30-07:00"', "quiet_hours", (time(19, 30), time(7))),
        ('quiet_hours = "7:30 PM - 7 a.m."', "quiet_hours", (time(19, 30), time(7))),
        ('quiet_hours = "7:30am-07:00"', "quiet_hours", (time(7, 30), time(7))),
        ('quiet_hours = "8:00-15:00"', "quiet_hours", (time(8), time(15))),
        ('quiet_hours = "20.00 to 24.00"', "quiet_hours", (time(20), time(0))),
    ],
)
def test_a_value_is_read_as_it_was_meant(load, line, name, value):
    assert getattr(load(line), name) == value


@pytest.mark.parametrize(
    "lines, cure",
    [
        ("volum = 60", "Did you mean volume?"),
        ("xyzzy = 60", "Use one of: voice, language"),
        ("volume = 101", "from 10 to 100"),
        ("volume = 60.5", "whole number"),
        ("play_minutes = true", "whole number"),
        ("volume = { a = 1 }", "whole number"),
        ("speed = nan", "from 0.7 to 1.3"),
        ('level = "tricky"', "easy, normal or hard"),
        ("gentle_dragon = 2", "true or false"),
        ("microphone = 2", "text in quotes"),
        ('quiet_hours = "7:30-7:00"', '"19:30-07:00", or else "7:30am-07:00"'),
        ('quiet_hours = "08:00-06:00"', '"20:00-06:00"'),
        ('quiet_hours = "7:00-7:30"', '"19:00-07:30"'),
        ('quiet_hours = "1:00-3:00"', '"13:00-15:00"'),
        ('quiet_hours = "7-7"', "two different times"),
        ('quiet_hours = "07:00-07:00"', "two different times"),
        ('language = "C:\\tales.toml"', "write / for a backslash"),
        ('language = "absent.toml"', "Mend the path"),
        ("format = 2", "Update the game"),
        ('format = "one"', "format = 1"),
        ('size = "big"', "red.size"),
        ('red = "big"', "red.size"),
        ("[gren]", "Did you mean green?"),
        ("[red]\nsise = 1", "Did you mean size?"),
        ("[red]\ngap = 31", "from 1 to 30"),
        ("[red]\nvolume = 50", "above every [heading]"),
        ('[red]\nkey = "shift"', "space or enter"),
        ('[red]\nkey = "a"\n[blue]\nkey = "A"', "red and blue both have the key a"),
        ("[red]\npin = 4\n[blue]\npin = 4", "red and blue both have the pin 4"),
    ],
)
def test_a_mistake_names_its_line_its_key_and_its_cure(load, lines, cure):
    with pytest.raises(VoiceGameError) as raised:
        load(f"# a note\n\n{lines}\n# another\n")
    key = re.findall(r"(?m)^\[?(\w+)", lines)[-1]
    assert re.search(
        rf"settings.toml, line {3 + lines.count(chr(10))}, at (\w+\.)?{key}: ", str(raised.value)
    )
    assert cure in str(raised.value)


def test_a_newer_format_is_named_before_the_settings_that_it_brought(load):
    with pytest.raises(VoiceGameError, match="at format: a newer voice-game"):
        load("sparkle = 3\nformat = 2\n")


def test_an_accent_that_is_stored_apart_joins_its_letter(load, home):
    assert load('red.name = "Zoe\u0308"').names() == ["Zo\u00eb"]
    assert read_toml(home / "settings.toml").data == {"red": {"name": "Zo\u00eb"}}


def test_the_language_path_starts_from_the_settings_file(load, home):
    home.mkdir()
    (home / "Ours.toml").touch()
    assert load('language = "Ours.toml"').language == str(home / "Ours.toml")


def test_a_childs_own_key_takes_over_from_the_numbers(load):
    settings = load("[blue]\nkey = 1\npin = 4")
    assert (settings.keys()["1"], settings.keys()["3"], settings.pins()) == ("blue", "green", {4: "blue"})
