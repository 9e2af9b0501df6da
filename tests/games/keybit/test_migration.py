"""Games that earlier releases saved go on in the whole house."""

import json
from pathlib import Path

from tests.support.evening import Played
from voice_game.games.keybit.state import Choice
from voice_game.runtime.installed_games import installed_games
from voice_game.storage.saves import Saves

OWN = Path(__file__).parents[2] / "storage" / "saves" / "keybit-version-1.json"


def opened(folder, path):
    (folder / "save.json").write_bytes(path.read_bytes())
    kept = Saves(folder, installed_games()).load()
    pairs = zip(json.loads(path.read_bytes())["games"], kept.games, strict=True)
    return kept, [(old["state"], new.state) for old, new in pairs if old["game"] == "keybit"]


def assert_nothing_is_lost(old, new):
    assert (new.rooms, new.mode, new.cards_to_win) == (14, old["mode"], old["cards_to_win"])
    assert new.doctor == ["hall", *(move["room"] for move in old.get("moves", ()))][-1]
    for seat in old["seats"]:
        assert list(new.seat(seat["name"]).won) == seat["won"]
        if seat["card"]:
            assert new.seat(seat["name"]).card == seat["card"]
            assert new.goal(seat["name"]) == old["bottles"][seat["card"]]


def test_a_game_of_the_first_release_keeps_its_scores_drinks_and_room(tmp_path):
    _, [(old, new)] = opened(tmp_path, OWN)
    assert_nothing_is_lost(old, new)


def test_every_released_game_keeps_its_scores_drinks_and_room(tmp_path, released):
    games = [pair for path in released.parent.glob("**/save.json") for pair in opened(tmp_path, path)[1]]
    assert len(games) >= 9
    for old, new in games:
        assert_nothing_is_lost(old, new)


def test_a_present_in_hand_and_an_unfinished_walk_each_become_a_free_door(tmp_path, released):
    kept, [(_, state)] = opened(tmp_path, released.parent / "547f6c0" / "keybit-mid" / "save.json")
    assert state.choices == (Choice("red", "present"),) * 2
    game = Played(kept=kept, resume=True)
    assert (game.topic, game.last("listen")["player"]) == ("room", "red")
    assert "pick any door" in game.said_since_last_answer()
    assert game.bots_play().all("end")
