"""The group challenges, through the real host, in a game that is nothing else."""

from dataclasses import dataclass

import pytest

from tests.support import evening
from voice_game.api import Game
from voice_game.host import messages as m
from voice_game.tools.measures import Measures

NAMES = ("roar", "still", "whisper", "claps", "animals")


@dataclass(frozen=True)
class Nothing:
    pass


@pytest.fixture
def asked(monkeypatch):
    def start(*names, players="red,blue", harder=False, **more):
        class Challenges(Game):
            name, state_type = "dragon", Nothing

            @classmethod
            def deal(cls, seats, options, seed):
                return Nothing()

            def play(self):
                for name in names:
                    yield from self.host.challenge(name, harder=harder)
                return ["red"]

        monkeypatch.setattr(evening, "installed_games", lambda: {"dragon": Challenges})
        return evening.Played("dragon", players, **more)

    return start


def results(game):
    return [event["passed"] for event in game.all("challenge")]


@pytest.mark.parametrize("name", NAMES)
def test_doing_nothing_passes_only_stillness(asked, name):
    game = asked(name)
    game.keep_silent()
    assert results(game) == [name == "still"]
    assert game.last("challenge")["t"] - game.all("listen")[0]["t"] >= 4


@pytest.mark.parametrize("name", NAMES)
def test_in_a_loud_room_the_children_pass(asked, name):
    game = asked("still", name)
    game.send(m.RoomNoise(game.t, True))
    game.keep_silent()
    game.keep_silent()
    assert results(game) == [True, True]


@pytest.mark.parametrize("off_by", [-1, 0, 2])
def test_claps_are_counted(asked, off_by):
    game = asked("claps")
    game.signal(f"/clap {game.last('challenge_set')['count'] + off_by}")
    assert results(game) == [off_by == 0]


def test_bots_pass_four_in_five_and_each_challenge_is_one_action(asked):
    game = asked(*NAMES * 40).bots_play()
    assert 0.72 < sum(results(game)) / 200 < 0.88
    assert sum(listen["kind"] == "group" for listen in game.all("listen")) == 200
    measures = Measures()
    measures.add(game.events)
    words = sum(
        len(e["text"].split()) for e in game.events[: game.events.index(game.last("end"))] if "text" in e
    )
    assert measures.figures()["words_per_action"] == pytest.approx(words / 200, abs=0.1)


@pytest.mark.parametrize("players", ["red,blue", "red:clap", "red:switch,blue"])
def test_perfect_bots_always_pass(asked, players):
    assert results(asked(*NAMES * 3, players=players, harder=True).bots_play(skill="perfect")) == [True] * 15


@pytest.mark.parametrize("name", NAMES)
def test_a_command_gets_through_and_the_same_challenge_comes_again(asked, name):
    game = asked(name)
    game.say("wait")
    assert game.topic == "pause"
    game.say("let's go")
    assert (game.topic, len(game.all("challenge_set")), results(game)) == (f"challenge_{name}", 1, [])
