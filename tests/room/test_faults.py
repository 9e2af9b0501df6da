import signal
import termios

import pytest

from tests.support import room_scenarios as scenarios
from tests.support.room import wait_until

pytestmark = pytest.mark.timeout(600)
PLAY = "play keybit --players red,blue --seed 1"


def test_the_same_game_goes_on_after_each_kind_of_loss(room):
    game = scenarios.sound_comes_and_goes(room, ["server", "unplug", "stall"], to_the_end=False)
    assert any("microphone" in line["text"] for line in game.of_kind("say"))
    assert game.stderr.count("The sound is back.") == len(game.of_kind("device_back"))


def test_a_muted_microphone_is_mentioned(room):
    game = room.run(PLAY)
    game.wait_for("listen")
    room.pactl("set-source-mute mic 1")
    while "microphone" not in game.wait_for("say")["text"]:
        assert not game.of_kind("paused"), game.transcript()


@pytest.mark.parametrize(
    ("moment", "stop"),
    [("say", signal.SIGINT), ("listen", signal.SIGTERM), ("device_lost", signal.SIGINT)],
    ids=["speaking", "listening", "stalled"],
)
def test_a_stop_saves_and_leaves_nothing_behind(room, moment, stop):
    game = room.run(PLAY)
    if moment == "device_lost":
        game.wait_for("say")
        room.pactl("suspend-source mic 1")
    game.wait_for(moment)
    assert not termios.tcgetattr(game.terminal)[3] & termios.ICANON
    family = game.family()
    scenarios.ends_cleanly(game, stop)
    assert termios.tcgetattr(game.terminal)[3] & termios.ICANON
    wait_until(lambda: not any(process.is_running() for process in family))
    assert room.run("resume --text").wait_for("resumed")["game"] == "keybit"


def test_ctrl_c_while_it_starts_is_clean(room):
    """Each moment is known by a library that has just been loaded."""
    for library in ("numpy", "soxr", "portaudio", "vosk"):
        game = room.run(PLAY)
        process = game.family()[0]
        wait_until(lambda: any(library in mapped.path for mapped in process.memory_maps()))  # noqa: B023
        game.process.send_signal(signal.SIGINT)
        assert game.finish() in (0, 130), game.transcript()
        assert game.stderr == ""


def test_with_no_microphone_play_says_so_and_goes_on_by_keyboard(room):
    room.unplug()
    game = room.run(PLAY)
    game.wait_for("listen")
    game.press("let's go\n")
    assert game.wait_for("heard")["word"] == "let's go"
    missing, by_keyboard = game.stderr.splitlines()[:2]
    assert "microphone" in missing and "keyboard" in by_keyboard
