import signal

import pytest

from tests.support import room_scenarios as scenarios
from tests.support.room import PATIENCE
from tests.support.room_children import synthetic

pytestmark = pytest.mark.timeout(600)


def test_it_waits_for_its_microphone_sleeps_through_talk_wakes_and_sleeps_again(room, children):
    team = scenarios.children_for("red:little", 1, games=["dragon"])
    room.unplug()
    game = room.run("speaker")
    assert "microphone" in game.wait_for("say")["text"]
    game.wait_for("sleep")
    room.plug_in()
    game.wait_for("device_back")
    scenarios.sleeps_through(game, sorted(children.glob("chatter/*.flac"))[::40])
    scenarios.wake(game)
    team.play(game, until="start")
    while not game.of_kind("goodbye"):
        asked = game.next_event(PATIENCE)
        if asked["event"] == "listen" and asked["topic"] != "roar":
            room.speak(synthetic("yes" if asked["topic"] == "stop" else "stop", "red"))
    game.wait_for("sleep")
    game.press(" ")
    assert game.wait_for("wake")["by"] == "button"
    scenarios.ends_cleanly(game, signal.SIGTERM)
