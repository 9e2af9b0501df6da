import errno
import json
import os
import random
from pathlib import Path

import pytest

from scripts.kill_and_resume import kill_and_resume
from tests.support.evening import Played
from voice_game.installed_games import installed_games
from voice_game.storage.saves import Saves

RELEASED = sorted((Path(__file__).parent / "saves").glob("*.json"))


def resumed(saves, players="red:little,blue:clap,green:big"):
    return Played(players=players, kept=saves.load(), saves=saves, resume=True)


def saved(folder, content):
    (folder / "save.json").write_bytes(content)
    return Saves(folder, installed_games())


@pytest.mark.parametrize("name", installed_games())
def test_the_save_follows_every_move(tmp_path, name):
    game = Played(name, saves=Saves(tmp_path, installed_games()))

    def compare():
        assert Saves(tmp_path, installed_games()).load().games[-1].state == game.state

    game.bots_play(until=compare)
    assert Saves(tmp_path, installed_games()).load().games == ()


def test_heard_you_sounds_before_the_disk_is_touched(tmp_path):
    saves = Saves(tmp_path, installed_games())
    game = Played("keybit", saves=saves)
    game.until_offer(player="red", helpful=True)
    sounded = []
    game.session.play_at_once = lambda play: sounded.append(
        (play.sound, len(saves.load().games[0].state.moves))
    )
    game.say("red")
    assert sounded == [("heard_you", 0)]
    assert len(saves.load().games[0].state.moves) == 1


def test_starting_one_game_keeps_the_other_games_save(tmp_path):
    saves = Saves(tmp_path, installed_games())
    Played("dragon", saves=saves)
    Played("keybit", kept=saves.load(), saves=saves)
    assert [game.game for game in saves.load().games] == ["dragon", "keybit"]


def test_there_is_a_released_save_of_each_game():
    assert {json.loads(path.read_bytes())["games"][-1]["game"] for path in RELEASED} == set(installed_games())


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_released_save_opens_whole_and_plays_to_its_end(tmp_path, path):
    saves = saved(tmp_path, path.read_bytes())
    saves.store(saves.load())
    assert json.loads(saves.file.read_bytes()) == json.loads(path.read_bytes())
    assert resumed(saves).bots_play().all("end")


@pytest.mark.parametrize(
    ("content", "label"),
    [
        (b"", "damaged"),
        (b"\xff\xfe\x00", "damaged"),
        (b"[]", "damaged"),
        (b"{}", "damaged"),
        (b"[" * 100_000, "damaged"),
        (b'{"version": 1, "games": [{"game": "keybit", "pla', "damaged"),
        (b'{"version": 2, "games": "of another shape"}', "newer"),
    ],
    ids=range(7),
)
def test_a_damaged_or_newer_save_is_set_aside_and_never_overwritten(tmp_path, content, label):
    for number in (1, 2):
        saves = saved(tmp_path, content)
        Played("keybit", kept=saves.load(), saves=saves)
        assert label in saves.problem and f"save-{label}-{number}.json" in saves.problem
    assert [path.read_bytes() for path in tmp_path.glob(f"save-{label}-*")] == [content] * 2


def test_a_save_that_cannot_be_set_aside_is_left_alone(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "rename", refuse)
    saves = saved(tmp_path, b"precious")
    Played("keybit", kept=saves.load(), saves=saves)
    assert saves.file.read_bytes() == b"precious"


def spoil(data, chance):
    key = chance.choice(list(data) if isinstance(data, dict) else range(len(data)))
    if isinstance(data[key], dict | list) and data[key] and chance.random() < 0.9:
        spoil(data[key], chance)
    elif chance.random() < 0.3:
        del data[key]
    else:
        data[key] = chance.choice([None, -1, 0, 3, 99, "red", "mint", "hall", "bend", "", True, [], {}])


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_spoilt_save_is_either_refused_or_playable(tmp_path, path):
    chance, refused = random.Random(0), 0
    for _ in range(150):
        data = json.loads(path.read_bytes())
        spoil(data["games"][0]["state"] if chance.random() < 0.7 else data, chance)
        saves = saved(tmp_path, json.dumps(data).encode())
        if (kept := saves.load()).games:
            assert Played(kept=kept, resume=True).bots_play().all("end")
        refused += bool(saves.problem)
    assert refused > 75


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_is_mentioned_once_and_play_goes_on(tmp_path, monkeypatch, capsys, code):
    def fail(_):
        raise OSError(code, os.strerror(code))

    saves = saved(tmp_path, RELEASED[0].read_bytes())
    monkeypatch.setattr(os, "fsync", fail)
    game = resumed(saves).bots_play()
    assert game.all("end")
    assert sum("can't save" in event["text"] for event in game.all("say")) == 1
    assert capsys.readouterr().err.count(os.strerror(code)) == 1
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [RELEASED[0].read_bytes()]


@pytest.mark.parametrize("name", installed_games())
def test_a_killed_game_resumes_with_no_finished_move_lost(tmp_path, name):
    assert kill_and_resume(name, tmp_path, kills=6, seed=1) == []
