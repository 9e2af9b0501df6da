"""The group challenges, through the real host, in a game that is nothing else."""

from contextlib import closing
from dataclasses import dataclass

import pytest

from tests.support import evening
from tests.support.hearing import shared_recogniser
from voice_game.api import Game
from voice_game.devices.simulated import Acoustics, SimulatedRoom
from voice_game.host import messages as m
from voice_game.runtime.session import Session
from voice_game.settings.values import Settings
from voice_game.speaking.narrator import open_narrator
from voice_game.tools.bots import BotTeam
from voice_game.tools.demo import SyntheticChildren, play_demo, simulated_audio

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
    assert round(game.last("challenge")["t"] - game.all("listen")[0]["t"], 2) >= 4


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


def touch(game, answer):
    game.send(m.Touched(game.t, answer, game.host.view()["question"]["id"]))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("how", ["touch", "/clap", "/press"])
def test_each_can_be_passed_without_a_voice(asked, name, how):
    game = asked(name, harder=True)
    shown = game.host.view()["question"]["challenge"]
    for word in shown["words"] or ["clap"] * shown["count"]:
        touch(game, word) if how == "touch" else game.signal(how)
    if not game.over:
        game.keep_silent()
    assert results(game) == [True]


@pytest.mark.parametrize("noise", ["/clap", "/roar", "/press", "talk"])
def test_any_noise_spoils_typed_stillness(asked, noise):
    game = asked("still")
    game.signal(noise) or game.mumble()
    assert results(game) == [False]


def test_what_the_recogniser_makes_of_a_clock_does_not_spoil_stillness(asked):
    game = asked("still")
    for tick in (m.SpeechBegan(game.t, game.t), m.Clapped(game.t), m.SpeechMissed(game.t)):
        game.session.handle(tick)
    game.keep_silent()
    assert results(game) == [True]


@pytest.mark.parametrize(("name", "sign"), [("still", "voice"), ("whisper", "shout"), ("roar", "roar")])
def test_a_spoken_command_is_no_try_at_the_challenge(asked, name, sign):
    game = asked(name)
    game.send(m.SpeechBegan(game.t, game.t))
    game.send(m.Sensed(game.t, sign))
    game.say("stop")
    assert (game.topic, results(game)) == ("stop", [])


@pytest.mark.parametrize("understood", [True, False])
def test_too_few_animals_fail_unless_the_rest_may_have_been_said(asked, understood):
    game = asked("animals")
    game.say(game.last("challenge_set")["words"][0])
    if not understood:
        game.send(m.Sensed(game.t, "voice"))
        game.mumble()
    game.keep_silent()
    assert results(game) == [not understood]


@pytest.mark.parametrize(("dropped", "passed"), [(1, True), (2, False)])
def test_one_animal_that_the_microphone_drops_from_a_run_is_forgiven(asked, dropped, passed):
    game = asked("animals", harder=True)
    game.send(m.Sensed(game.t, "voice"))
    game.say(" ".join(game.last("challenge_set")["words"][:-dropped]))
    game.keep_silent()
    assert results(game) == [passed]


def test_a_second_try_asks_for_the_same_again(asked):
    game = asked(*["animals"] * 4)
    game.keep_silent()
    game.bots_play(skill="perfect")
    first, second, *later = (event["words"] for event in game.all("challenge_set"))
    assert first == second and first not in later


def heard_through_a_room(game, model, skill):
    """The same evening afresh, with synthetic children, the real listener and the host's own echo."""
    room, events = SimulatedRoom(Acoustics(reverberation=0.4)), []
    language, plan = game.session.language, evening.Plan(1, "dragon", game.team)
    afresh = evening.Evening(
        plan, evening.installed_games(), language, Settings(), evening.Snapshot(memory=evening.Memory())
    )
    session = Session(evening.Host(afresh), language)
    session.watchers.append(events.append)
    with closing(open_narrator("pyttsx3", fetch=False)) as narrator:
        audio = simulated_audio(room, shared_recogniser(model), narrator, Settings())
        play_demo(session, audio, SyntheticChildren(BotTeam(1, skill), room), lambda: None)
    return events


def test_synthetic_children_pass_each_through_the_microphone(asked, vosk_model):
    events = heard_through_a_room(asked(*NAMES), vosk_model, "perfect")
    assert [event["passed"] for event in events if event["event"] == "challenge"] == [True] * 5


def test_touch_alone_ends_each_challenge_where_no_clock_runs(asked):
    game = asked("still", "claps", "animals")
    touch(game, "still")
    for _ in range(game.last("challenge_set")["count"]):
        touch(game, "clap")
    for animal in sorted({*game.last("listen")["answers"]} - {*game.last("challenge_set")["words"]})[:2]:
        touch(game, animal)
    assert results(game) == [True, True, False]
