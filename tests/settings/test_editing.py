"""A change keeps all that a parent has written, and a file that can't be read is left alone."""

import random
from dataclasses import replace
from datetime import time

import pytest

from voice_game.api.errors import VoiceGameError
from voice_game.cli.game_settings import game_options, load_settings
from voice_game.settings.editing import change, reset
from voice_game.settings.file import read_despite_mistakes
from voice_game.settings.values import Child

GAMES = game_options()
OURS = """\
volume = 70  # not louder!

# Pip is shy
[red]
name = "Pip"
gap = 6  # the therapist says six

# Max likes a race
[blue]
name = "Max"
"""


@pytest.fixture
def file(home):
    home.mkdir(exist_ok=True)
    return home / "settings.toml"


def test_clearing_a_setting_keeps_the_comment_on_its_line(file):
    file.write_text(OURS)
    reset(GAMES, ("red", "gap"))
    reset(GAMES, ("volume",))
    assert file.read_text() == OURS.replace("gap = 6  ", "").replace("70", "80")


def test_a_new_setting_stays_clear_of_the_next_childs_comment(file):
    file.write_text(OURS)
    change(GAMES, ("red", "age"), "4")
    change(GAMES, ("speed",), "0.9")
    assert file.read_text() == OURS.replace("six\n", "six\nage = 4\n").replace("!\n", "!\nspeed = 0.9\n")


def test_any_run_of_changes_keeps_every_comment_of_the_released_file(released_family):
    def comments():
        lines = (released_family / "settings.toml").read_text(encoding="utf-8").splitlines()
        return [line[line.index("#") :] for line in lines if "#" in line]

    chance, written = random.Random(0), comments()
    values = {"volume": "50", "level": "hard", "statues.earmuffs": "no", "quiet_hours": "20:00-06:00"}
    values |= {f"{child}.{name}": "5" for child in ("red", "blue", "pink") for name in ("name", "age", "gap")}
    for name in chance.choices([*values], k=40):
        keys = tuple(name.split("."))
        change(GAMES, keys, values[name]) if chance.random() < 0.5 else reset(GAMES, keys)
        assert comments() == written


def test_the_released_file_opens_whole(released_family):
    settings = load_settings()
    assert settings.children == {
        "red": Child(name="Pip", age=4, gap=6, games={("dragon", "gentle_dragon"): True}),
        "blue": Child(name="Zoë-Bean", age=7),
        "green": Child(name="Moomoo", age=5, answers_by="switch", key="space", no_clock=True),
    }
    assert (settings.volume, settings.top_volume, settings.speed, settings.play_minutes) == (65, 85, 0.9, 45)
    assert settings.games == {("dragon", "level"): "easy", ("statues", "earmuffs"): True}


@pytest.mark.parametrize("heading", ["blue]", "[blue", "blue", "(blue)", "[red]", "blue:", "[[blue]]"])
def test_what_follows_a_broken_heading_is_nobodys(file, heading):
    file.write_text(f'[red]\nname = "Pip"\n{heading}\nanswers_by = "clap"\n[green]\nage = 5\n')
    reading = read_despite_mistakes(GAMES)
    assert reading.settings.children == {"red": Child(name="Pip"), "green": Child(age=5)}
    (mistake,) = reading.mistakes
    assert "line 3: " in mistake and "don't count" in mistake


def test_every_mistake_is_named_with_its_line(file):
    file.write_text(
        'volume = 500\nspeed = "fast\nplay_minutes = 20\n[rde]\nname = "Ruby"\n[blue]\nage = 50\n'
    )
    reading = read_despite_mistakes(GAMES)
    assert [mistake.split(", ")[1][:6] for mistake in reading.mistakes] == [f"line {n}" for n in (1, 2, 4, 7)]
    assert (reading.settings.play_minutes, reading.settings.names()) == (20, [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('volume = 50\n[red]\nname = "Zoë"\n'.encode("latin-1"), "line 3: this is not UTF-8"),
        ("volume = 50\n".encode("utf-16"), "line 1: this is not UTF-8"),
        (b"volume = 50\nblue]\nage = 4\n", "line 2: this line can't be read"),
        (b"a = " + b"[" * 5000, "line 1: this line is over the limit of 8 brackets"),
        (b"format = 2\n", "newer"),
    ],
)
def test_a_file_that_cannot_be_read_is_never_rewritten(file, content, cause):
    file.write_bytes(content)
    for edit in (lambda: change(GAMES, ("volume",), "60"), lambda: reset(GAMES, ("volume",))):
        with pytest.raises(VoiceGameError, match=cause):
            edit()
    assert file.read_bytes() == content
    assert read_despite_mistakes(GAMES).settings.names() == []


@pytest.mark.parametrize(
    "bad", ["volum = 1", 'speed = "', "speed = 9", "x = [[[[[[[[[[", "gap = 99", "pin.x = 1"]
)
def test_wherever_a_spoilt_setting_stands_the_others_hold(file, bad):
    good = ["volume = 30", 'quiet_hours = "19:30-07:00"', "[red]", "age = 4", "[blue]", "age = 8"]
    file.write_text("\n".join(good))
    wanted = load_settings()
    for place in range(len(good) + 1):
        file.write_text("\n".join([*good[:place], bad, *good[place:]]))
        reading = read_despite_mistakes(GAMES)
        assert replace(reading.settings, absent_games=()) == wanted
        assert [f"line {place + 1}" in mistake for mistake in reading.mistakes] == [True]


@pytest.mark.parametrize(
    "line", ['quiet_hours = "7:30-7:00"', "quiet_hours = 19:30-07:00", "quiet hours = 8"]
)
def test_a_bedtime_with_a_mistake_still_keeps_the_night_quiet(file, line):
    file.write_text(line)
    reading = read_despite_mistakes(GAMES)
    assert reading.settings.quiet_hours == (time(20), time(8))
    assert "quiet from 20:00 to 08:00" in reading.mistakes[0]
