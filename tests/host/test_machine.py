import random
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.evening import Played
from voice_game.api.players import NAMES
from voice_game.games.keybit.bag import needed_by
from voice_game.games.keybit.search import GAP_SECONDS
from voice_game.host import messages as m
from voice_game.host.memory import Snapshot
from voice_game.host.states import State
from voice_game.runtime.installed_games import installed_games

EVENINGS = [
    (None, "red", {}),
    ("keybit", "red:little,blue:clap,star:switch", {"cards": 1}),
    ("keybit", "red:noclock", {"cards": 2}),
    ("keybit", "red,blue,green", {"rules": "box", "cards": 1}),
    ("keybit", "red,blue", {"team": True}),
    ("dragon", "red,blue:clap,green:noclock", {"level": "easy"}),
]


def any_input(chance, t, phrases, view):
    question = view["question"] or {"id": 0, "answers": [], "commands": []}
    touchable = question["answers"] + question["commands"] + (view["board"] or {}).get("placements", [])
    word = chance.choice(phrases[: chance.choice([3, 99])])
    return chance.choice(
        [
            *[m.LineFinished(t)] * 12,
            *[m.Heard(t, word, t - 0.5, sure=chance.random() < 0.8)] * 8,
            m.Heard(t, "banana", t),
            m.TimeUp(t),
            m.TimeUp(t),
            m.SpeechBegan(t, t),
            m.SpeechMissed(t, chance.random() < 0.7),
            m.CutIn(
                t, chance.choice([word, word, None, "stop", "wait", "banana"]), t - 0.5, chance.randrange(9)
            ),
            m.Clapped(t),
            m.Roared(t),
            m.Pressed(t, chance.choice([None, "nobody", *NAMES])),
            m.Touched(t, chance.choice([*touchable, {"id": "nonsense"}])["id"], question["id"]),
            chance.choice([m.RoomNoise(t, True), m.RoomNoise(t, False), m.Trouble(t, "microphone_muted")]),
            chance.choice([m.DeviceLost(t, "microphone"), *[m.DeviceBack(t)] * 9]),
        ]
    )


@pytest.mark.parametrize("seed", range(48))
def test_no_input_sequence_wedges_the_host(seed):
    name, players, options = EVENINGS[seed % len(EVENINGS)]
    game = Played(name, players, seed=seed, kept=Snapshot(), **options)
    chance, host = random.Random(seed), game.host
    phrases, sounding, timing = game.listen.phrases, False, True
    for step in range(1500):
        message = any_input(chance, game.t + step, phrases, host.view())
        if isinstance(message, m.LineFinished):
            sounding = False
        if isinstance(message, m.TimeUp):
            timing = False
        for request in host.handle(message):
            if isinstance(request, m.Say | m.Play | m.Hush):
                sounding, timing = not isinstance(request, m.Hush), False
            elif isinstance(request, m.StartTimer):
                timing = True
            elif isinstance(request, m.Listen):
                assert not sounding
                phrases = request.phrases
        if host.state is State.OVER:
            break
        assert sounding or timing or host.state is State.UNPLUGGED, "nothing will ever wake the host"
        for saved in host.snapshot().games:
            installed_games()[saved.game].check(saved.state, saved.seats)
    game.session.handle(m.DeviceBack(game.t))
    for _ in range(600):  # and left alone, it comes to rest
        host.handle(m.LineFinished(game.t))
        host.handle(m.TimeUp(game.t))
    assert host.state is State.OVER


def test_the_same_seed_and_answers_give_the_same_evening():
    assert Played("keybit", seed=5).bots_play().events == Played("keybit", seed=5).bots_play().events


def test_heard_you_sounds_before_anything_else():
    game = Played("keybit")
    assert game.session.handle(m.Heard(game.t, "let's go", game.t))[0] == m.Play("heard_you")


def test_nothing_is_heard_while_the_host_speaks():
    game = Played("keybit")
    game.session.handle(m.Heard(game.t, "let's go", game.t))
    assert game.session.handle(m.Heard(game.t, "red", game.t)) == []


def test_a_press_cuts_a_line_short_but_a_bounce_does_not():
    game = Played("keybit")
    game.session.handle(m.Pressed(game.t, "red"))
    assert game.session.handle(m.Pressed(game.t + 0.2, "red")) == []
    assert game.session.handle(m.Pressed(game.t + 1, "red"))[0] == m.Hush()
    assert not game.all("pulled")


def test_a_touch_meant_for_an_earlier_question_is_refused():
    game = Played("keybit")
    number = game.host.view()["question"]["id"]
    game.send(m.Touched(game.t, "lets_go", number))
    game.send(m.Touched(game.t, "red", number))
    assert game.topic == "key"
    assert not game.all("pulled")


def test_a_loud_room_is_hushed_once_and_gets_longer_gaps():
    game = Played("keybit")
    game.send(m.RoomNoise(game.t, True))
    hushes = {wording.text for wording in game.session.language.lines["host.too_loud"]}
    game.send(m.RoomNoise(game.t, True))
    assert sum(event["text"] in hushes for event in game.all("say")) == 1
    game.until_offer()
    assert game.seconds == pytest.approx(1.5 * GAP_SECONDS["noise"])
    game.send(m.RoomNoise(game.t, False))
    game.keep_silent()
    assert game.seconds == GAP_SECONDS["noise"]


def test_a_notice_never_comes_between_a_hint_and_its_key():
    game = Played("keybit")
    game.until_offer()
    game.send(m.Trouble(game.t, "save_failed"))
    game.keep_silent()
    assert game.said_since_last_answer().startswith("I won't be able to remember")


def test_after_a_lost_device_the_same_question_comes_again():
    game = Played("keybit")
    offer = game.until_offer(helpful=True)
    game.send(m.DeviceLost(game.t, "microphone"))
    assert "microphone" in game.last("say")["text"]
    game.send(m.TimeUp(game.t))
    game.send(m.DeviceBack(game.t))
    assert game.last("offer")["key"] == offer["key"]
    game.say(needed_by(game.state, offer["key"])[0])
    assert game.last("pulled")["key"] == offer["key"]


def test_the_diagram_in_the_docs_is_drawn_from_the_table():
    project = Path(__file__).parents[2]
    diagram = subprocess.check_output([sys.executable, project / "scripts" / "draw_states.py"], text=True)
    turns, evening = diagram.split("\n\n")
    assert "LISTENING -->" in turns and "ROLL_CALL -->" in evening
    page = (project / "docs" / "architecture.md").read_text(encoding="utf-8")
    assert turns in page and evening in page
