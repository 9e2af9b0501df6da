import argparse
import errno
import os
import random

import pytest

from voice_game.api.errors import VoiceGameError
from voice_game.cli import settings as command
from voice_game.cli.game_settings import game_options, load_settings
from voice_game.settings.editing import template
from voice_game.settings.values import Child, Settings


@pytest.fixture
def settings(capsys):
    def settings(*words):
        parser = argparse.ArgumentParser()
        command.add_arguments(parser)
        assert command.run(parser.parse_args(words)) == 0
        return capsys.readouterr().out

    return settings


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.toml"


def test_showing_names_the_file_and_makes_one_to_edit(settings, home):
    shown = settings()
    assert str(home / "settings.toml") in shown
    assert "volume = 80\n" in shown
    assert "How loud" in (home / "settings.toml").read_text()


@pytest.mark.parametrize("words", ["top_volume 60", "Top-Volume 60", "top_volume=60", "top_volume = 60"])
def test_a_change_alters_only_its_own_line(settings, file, words):
    settings()
    before = file.read_text()
    assert settings(*words.split()) == "top_volume = 60\n"
    assert file.read_text() == before.replace("top_volume = 100", "top_volume = 60")


def test_a_change_keeps_a_parents_notes_spelling_line_ends_and_link(settings, file, tmp_path):
    real = tmp_path / "dotfile.toml"
    real.write_bytes(b'# Ours\r\nVolume = 30 # baby asleep\r\n[RED] # Ada\r\nSize = "big"\r\n')
    real.chmod(0o600)
    file.symlink_to(real)
    settings("volume", "60")
    settings("red.size", "Little")
    assert real.read_bytes() == b'# Ours\r\nVolume = 60 # baby asleep\r\n[RED] # Ada\r\nSize = "little"\r\n'
    assert real.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "start",
    [
        None,
        "",
        "[red]\ngap = 2",
        "red.gap = 2",
        "red = { gap = 2 }",
        "red.gap = 2\nblue.gap = 2\nred.pin = 9",
    ],
)
def test_any_run_of_changes_is_read_back_whatever_the_layout(settings, file, start):
    if start is not None:
        file.write_text(start)
    chance = random.Random(3)
    for _ in range(25):
        number = chance.randrange(10, 30)
        child = chance.choice(["red", "blue", "moon"])
        before = load_settings()
        settings(f"{child}.gap", str(number))
        settings("volume", str(number))
        settings(f"{child}.size", "big")
        after = load_settings()
        assert (after.volume, after.children[child].gap, after.children[child].size) == (
            number,
            number,
            "big",
        )
        assert {**before.children, child: None} == {**after.children, child: None}
        forgotten = chance.choice([child, f"{child}.gap"])
        settings("reset", forgotten)
        assert load_settings().children.get(child, Child()).gap is None


def test_text_stays_text(settings):
    name = 'Jabra "510" \\ # [red] \u00e9'
    settings("microphone", *name.split())
    assert load_settings().microphone == name


def test_a_typed_language_path_starts_from_the_current_folder(settings, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ours.toml").touch()
    settings("language", "ours.toml")
    assert load_settings().language == str(tmp_path / "ours.toml")


@pytest.mark.parametrize(
    "words, cure",
    [
        ("volume 5", "from 10 to 100"),
        ("volme 50", "Did you mean volume?"),
        ("volme", "Did you mean volume?"),
        ("reset volme", "Did you mean volume?"),
        ("rde.size big", "Did you mean red?"),
        ("voice jhon", "john"),
        ("red big", "red.size"),
        ("blue.key a", "both have the key a"),
        ("language absent.toml", "no language file"),
    ],
)
def test_a_wrong_change_is_refused_and_changes_nothing(settings, file, words, cure):
    settings("red.key", "a")
    before = file.read_bytes()
    with pytest.raises(VoiceGameError) as raised:
        settings(*words.split())
    assert cure in str(raised.value)
    assert file.read_bytes() == before


def test_mistakes_in_the_file_are_cured_one_at_a_time(settings, file):
    file.write_text("volume = 500\nsped = 1\n")
    with pytest.raises(VoiceGameError, match=r"at sped: .*speed"):
        settings("volume", "50")
    settings("reset", "sped")
    assert load_settings() == Settings(volume=50)


def test_a_newer_file_is_never_changed(settings, file):
    file.write_text("format = 2\n")
    with pytest.raises(VoiceGameError, match="newer"):
        settings("volume", "50")
    assert file.read_text() == "format = 2\n"


def test_reset_puts_one_setting_back(settings):
    settings("quiet_hours", "19:30", "-", "7:00")
    settings("volume", "50")
    assert settings("quiet_hours") == 'quiet_hours = "19:30-07:00"\n'
    settings("reset", "quiet_hours")
    assert (load_settings().quiet_hours, load_settings().volume) == (None, 50)


def test_starting_afresh_keeps_every_old_file(settings, file, home):
    for old in (b"\xff\xfebroken", b"format = 2"):
        file.write_bytes(old)
        settings("reset")
        assert file.read_text() == template(game_options())
    assert [path.read_bytes() for path in sorted(home.glob("settings-old-*"))] == [
        b"\xff\xfebroken",
        b"format = 2",
    ]


def test_a_full_disk_leaves_the_file_whole_and_still_shows_it(settings, file, home, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "volume = 80" in settings()
    file.write_text("volume = 30\n")
    with pytest.raises(VoiceGameError, match="No space left"):
        settings("volume", "50")
    with pytest.raises(VoiceGameError, match=r"No space left.*so it is as it was"):
        settings("reset")
    kept = {path.name: path.read_text() for path in home.iterdir() if path.suffix != ".lock"}
    assert kept == {"settings.toml": "volume = 30\n"}


def test_a_disk_that_fills_during_a_reset_leaves_the_file_in_its_place(settings, file, home, monkeypatch):
    def full_once_copied(descriptor):
        if [*home.glob("settings-old-*")]:
            raise OSError(errno.ENOSPC, "No space left on device")

    file.write_text("volume = 30\n")
    monkeypatch.setattr(os, "fsync", full_once_copied)
    with pytest.raises(VoiceGameError, match="so it is as it was"):
        settings("reset")
    assert [path.read_text() for path in home.glob("settings*")] == ["volume = 30\n"]


def test_a_groups_child_has_settings_of_their_own(settings, file):
    settings("red.name", "Pip")
    assert settings("--group", "Owl Class", "red.name", "Tom") == 'groups."owl class".red.name = "Tom"\n'
    names = [load_settings(group).names() for group in (None, "owl class", "cubs")]
    assert names == [["Pip"], ["Tom"], []]
    settings("--group", "owl class", "reset")
    assert (load_settings().names(), load_settings("owl class").names()) == (["Pip"], [])
