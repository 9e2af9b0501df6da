import errno
import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from tests.support.evening import Played, run_command
from voice_game.host import messages as m
from voice_game.host.profiles import last_team
from voice_game.runtime.installed_games import installed_games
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
    game.session.play_at_once = lambda play: sounded.append((play.sound, saves.load().games[0].state))
    before = game.state
    game.say("red")
    assert sounded == [("heard_you", before)]
    assert saves.load().games[0].state == game.state != before


def test_starting_one_game_keeps_the_other_games_save(tmp_path):
    saves = Saves(tmp_path, installed_games())
    Played("dragon", saves=saves)
    Played("keybit", kept=saves.load(), saves=saves)
    assert [game.game for game in saves.load().games] == ["dragon", "keybit"]


def assert_whole(kept, old):
    def as_version_1(seats):
        needs = ("size", "answers_by", "gap", "no_clock")
        return [
            {"name": seat.colour, **{need: getattr(seat.player, need) for need in needs}} for seat in seats
        ]

    memory, profiles = (
        old["memory"],
        {colour: kept.memory.profiles[one] for colour, one in kept.memory.owners.items()},
    )
    assert as_version_1(last_team(kept.memory)) == memory["team"]
    assert (kept.memory.played, kept.memory.joke_places) == (memory["played"], memory["joke_places"])
    for colour, profile in profiles.items():
        lessons = {lesson.removesuffix(f".{colour}") for lesson in memory["lessons"]}
        assert profile.lessons == {lesson for lesson in lessons if not lesson.startswith("keybit.pull.")}
    assert len(kept.games) == len(old["games"])
    for game, was in zip(kept.games, old["games"], strict=True):
        assert (game.game, as_version_1(game.seats), game.jokes_told) == (
            was["game"],
            was["players"],
            was["jokes_told"],
        )
        if game.game == "statues":  # the other games' states have tests of their own migrations
            assert json.loads(msgspec.json.encode(game.state)) == was["state"]


def test_all_that_the_last_release_wrote_opens_whole(tmp_path, released):
    paths = sorted(released.glob("*/save.json"))
    assert len(paths) >= 4
    for path in paths:
        saves = saved(tmp_path, path.read_bytes())
        assert_whole(saves.load(), json.loads(path.read_bytes()))
        assert resumed(saves).bots_play().all("end")


def test_there_is_a_released_save_of_each_game():
    assert {json.loads(path.read_bytes())["games"][-1]["game"] for path in RELEASED} == {"keybit", "dragon"}


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_released_save_opens_whole_and_plays_to_its_end(tmp_path, path):
    saves = saved(tmp_path, path.read_bytes())
    kept, old = saves.load(), json.loads(path.read_bytes())
    assert_whole(kept, old)
    saves.store(kept)
    assert json.loads(saves.file.read_bytes())["version"] == 3
    assert Saves(tmp_path, installed_games()).load() == kept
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
        (b'{"version": 4, "games": "of another shape"}', "newer"),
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
        refused += bool(saves.problem or saves.skipped)
    assert refused > 75


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_is_mentioned_once_and_play_goes_on(tmp_path, monkeypatch, capsys, code):
    def fail(_):
        raise OSError(code, os.strerror(code))

    saves = saved(tmp_path, RELEASED[0].read_bytes())
    monkeypatch.setattr(os, "fsync", fail)
    game = resumed(saves).bots_play()
    assert game.all("end")
    assert sum("able to remember" in event["text"] for event in game.all("say")) == 1
    assert capsys.readouterr().err.count(os.strerror(code)) == 1
    assert [path.read_bytes() for path in tmp_path.glob("*save*") if path.suffix != ".lock"] == [
        RELEASED[0].read_bytes()
    ]


def test_a_killed_game_resumes_with_no_finished_move_lost():
    script = Path(__file__).parents[2] / "scripts" / "kill_and_resume.py"
    assert (
        subprocess.run([sys.executable, script, "12"], capture_output=True, text=True).stdout
        == "12 kills, 0 faults\n"
    )


def test_a_goodbye_promises_nothing_that_the_disk_cannot_keep(tmp_path):
    (tmp_path / "file").touch()
    game = Played("dragon", saves=Saves(tmp_path / "file", installed_games()))
    game.say("stop")
    game.say("yes")
    assert "won't remember this game" in game.said_since_last_answer()
    assert (
        "next time." not in game.said_since_last_answer()
        and "wait for you" not in game.said_since_last_answer()
    )


def test_a_save_that_merely_cannot_be_read_keeps_its_name_and_its_content(tmp_path, monkeypatch):
    saves, real_open = saved(tmp_path, RELEASED[0].read_bytes()), Path.open

    def refuse(path, *more, **options):
        if path.name == "save.json":
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(path, *more, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refuse)
        Played("keybit", kept=saves.load(), saves=saves)
    assert "can't be read" in saves.problem and "damaged" not in saves.problem
    assert [path.read_bytes() for path in tmp_path.glob("save*")] == [RELEASED[0].read_bytes()]


def copy_at(folder, *arguments, **more):
    saves = Saves(folder, installed_games())
    return Played(*arguments, kept=saves.load(), saves=saves, **more)


def some_moves(game):
    return game.bots_play(until=lambda: len(game.all("listen")) > 12)


def test_an_idle_copy_that_closes_last_loses_nothing(tmp_path):
    idle, busy = copy_at(tmp_path), some_moves(copy_at(tmp_path, "keybit"))
    idle.send(m.Closing(idle.t))
    assert Saves(tmp_path, installed_games()).load().games == busy.host.snapshot().games
    assert Saves(tmp_path, installed_games()).load().memory.profiles == busy.host.snapshot().memory.profiles


@pytest.mark.parametrize("resume", [False, True])
def test_two_copies_that_play_at_once_keep_both_their_games(tmp_path, resume):
    if resume:
        some_moves(copy_at(tmp_path, "dragon"))
    copies = [copy_at(tmp_path, "dragon", seed=seed, resume=resume) for seed in (2, 3)]
    copies[1].say("bye bye")
    copies[1].say("blue")
    for listens in (2, 4, 6):
        for extra, copy in enumerate(copies):
            copy.bots_play(until=lambda copy=copy, most=listens + 2 * extra: len(copy.all("listen")) > most)
    kept = Saves(tmp_path, installed_games()).load()
    assert [game.state for game in kept.games if not game.replaced] == [copy.state for copy in copies]
    for copy in copies:
        copy.bots_play()
    kept = Saves(tmp_path, installed_games()).load()
    assert all(game.replaced for game in kept.games) and kept.memory.played == {"dragon": 2}
    assert kept.memory.profiles["red-1"].record["dragon"].played == 2


@pytest.mark.parametrize("spoilt", [{"game": "chess"}, {"state": {"seed": "?"}}, {"version": 99}])
def test_an_unknown_or_damaged_game_is_kept_as_it_is_and_the_rest_opens(tmp_path, spoilt):
    copy_at(tmp_path, "dragon")
    other = some_moves(copy_at(tmp_path, "keybit", "pink,star"))
    data = json.loads((tmp_path / "save.json").read_bytes())
    data["games"][0] |= spoilt
    saves = saved(tmp_path, json.dumps(data).encode())
    kept = saves.load()
    assert [game.state for game in kept.games] == [other.state]
    assert [seat.colour for seat in last_team(kept.memory)] == ["pink", "star"]
    assert len(saves.skipped) == 1 and not saves.problem
    copy_at(tmp_path, "dragon").bots_play()
    assert data["games"][0] in json.loads(saves.file.read_bytes())["games"]


@pytest.mark.parametrize("name", ["keybit", "dragon"])
def test_oops_at_once_brings_a_replaced_game_back(tmp_path, name):
    old = some_moves(copy_at(tmp_path, name, "pink,star"))
    resumed = copy_at(shutil.copytree(tmp_path, tmp_path / "never replaced"), name, resume=True)
    new = copy_at(tmp_path, name, seed=2)
    assert "oops" in new.said_since_last_answer()
    new.say("oops")
    (kept,) = Saves(tmp_path, installed_games()).load().games
    assert (kept.seats, kept.state) == (old.host.snapshot().games[0].seats, resumed.state)


def test_a_parent_can_have_a_replaced_game_back_later(home):
    old = some_moves(copy_at(home, "keybit", "pink,star"))
    assert "voice-game saves" in run_command("play", "keybit", "--players", "red", "--text").stderr
    copy_at(home, "keybit", resume=True).bots_play()
    assert run_command("saves").stdout.splitlines()[0].split() == [
        "1",
        "keybit",
        "pink,",
        "star",
        "(replaced)",
    ]
    assert "voice-game saves" in run_command("resume", "2", "--text").stderr
    assert run_command("resume", "1", "--text").returncode == 0
    (back,) = Saves(home, installed_games()).load().games
    assert (back.state, back.replaced) == (old.state, False)


@pytest.mark.parametrize("said", [[], ["no"], ["no", "doctor"]])
def test_silence_in_the_lobby_never_starts_a_game(tmp_path, said):
    some_moves(copy_at(tmp_path, "keybit"))
    before, lobby = (tmp_path / "save.json").read_bytes(), copy_at(tmp_path)
    for phrase in said:
        lobby.say(phrase)
    while not lobby.over:
        lobby.keep_silent()
    assert not lobby.all("start") and not lobby.all("resumed")
    assert json.loads((tmp_path / "save.json").read_bytes())["games"] == json.loads(before)["games"]
