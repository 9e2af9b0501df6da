"""Short scenarios, which tests/room runs by name. Each takes the room and the command's options."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import termios
from functools import partial

from room_harness import scenarios
from room_harness.children import synthetic
from room_harness.room import PATIENCE, Game, wait_until

PLAY = "play keybit --players red,blue --seed 1"


def first_question(room, args):
    game = Game(room, [args.command])
    game.wait_for("listen")
    scenarios.ends_cleanly(game, signal.SIGTERM)
    assert game.of_kind("say"), game.transcript()
    assert game.stderr == "", game.stderr  # where a voice or a model that failed would be named


def three_children_play_to_a_winner(room, args):
    game = scenarios.whole_game(room, "keybit --cards 1", skill="perfect")
    (end,) = game.of_kind("end")
    assert end["winners"] and {pull["player"] for pull in game.of_kind("pulled")} <= {
        heard["word"] for heard in game.of_kind("heard", "unsure")
    }


def nothing_is_heard_in_silence(room, args):
    assert len(scenarios.nobody_speaks(room, seconds=25).of_kind("listen")) > 1


def nothing_leaves_the_room(room, args):
    """A talker, a clapper and a presser play with Piper, watched from outside the process."""
    user, trace = room.home.with_name("user"), room.home.with_name("trace")
    user.mkdir()
    room.settings('voice = "piper"\n')
    room.env |= {"HOME": str(user), "XDG_CACHE_HOME": str(user)}
    room.env.pop("ORT_DISABLE_TELEMETRY", None)  # the game must see to that itself
    watched = scenarios.watched_by_strace(trace)
    game = scenarios.whole_game(room, "keybit --cards 2", scenarios.MIXED, skill="perfect", under=watched)
    assert game.of_kind("clap") and {press["player"] for press in game.of_kind("pressed")} == {"green"}
    assert re.search(r'\.onnx", O_RDONLY', trace.read_text()), "Piper did not speak"
    assert scenarios.network_sockets(trace) == []
    assert [path for path in user.rglob("*") if path.is_file()] == []


def check_shows_the_level_and_the_echo(room, args):
    screen, terminal = os.openpty()
    shown = b""
    with os.fdopen(screen, "rb", 0) as output:
        command = [sys.executable, "-m", "voice_game", "check"]
        check = room.spawn(command, stdin=subprocess.DEVNULL, stdout=terminal, stderr=terminal)
        os.close(terminal)
        with contextlib.suppress(OSError):  # how a terminal ends
            while chunk := output.read(4096):
                shown += chunk
        assert check.wait() == 0, shown
    assert len(set(re.findall(rb"\[#* *\]", shown))) > 10, shown
    assert re.search(rb"hears itself \d+ ms late, at -1\d dB", shown), shown


def the_same_game_goes_on_after_each_kind_of_loss(room, args):
    game = scenarios.sound_comes_and_goes(room, ["server", "unplug", "stall"], to_the_end=False)
    assert any("microphone" in line["text"] for line in game.of_kind("say"))
    assert game.stderr.count("The sound is back.") == len(game.of_kind("device_back"))


def a_muted_microphone_is_mentioned(room, args):
    game = room.run(PLAY)
    game.wait_for("listen")
    room.pactl("set-source-mute mic 1")
    while "microphone" not in game.wait_for("say")["text"]:
        assert not game.of_kind("paused"), game.transcript()


def a_stop_saves_and_leaves_nothing_behind(moment, stop, room, args):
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


def ctrl_c_while_it_starts_is_clean(room, args):
    """Each moment is known by a library that has just been loaded."""
    for library in ("numpy", "soxr", "portaudio", "vosk"):
        game = room.run(PLAY)
        process = game.family()[0]
        wait_until(lambda: any(library in mapped.path for mapped in process.memory_maps()))  # noqa: B023
        game.process.send_signal(signal.SIGINT)
        assert game.finish() in (0, 130), game.transcript()
        assert game.stderr == ""


def with_no_microphone_play_says_so_and_goes_on_by_keyboard(room, args):
    room.unplug()
    game = room.run(PLAY)
    game.wait_for("listen")
    game.press("let's go\n")
    assert game.wait_for("heard")["word"] == "let's go"
    missing, by_keyboard = game.stderr.splitlines()[:2]
    assert "microphone" in missing and "keyboard" in by_keyboard


def the_speaker_waits_sleeps_wakes_and_sleeps_again(room, args):
    team = scenarios.children_for("red:little", 1, games=["dragon"])
    room.unplug()
    game = room.run("speaker")
    game.wait_for("sleep")
    assert "microphone" in game.wait_for("say")["text"]
    room.plug_in()
    game.wait_for("device_back")
    scenarios.sleeps_through(game, sorted(args.children.glob("chatter/*.flac"))[::40])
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


SHORT_SCENARIOS = {
    "first-question": first_question,
    "short-game": three_children_play_to_a_winner,
    "short-silence": nothing_is_heard_in_silence,
    "short-speaker": the_speaker_waits_sleeps_wakes_and_sleeps_again,
    "privacy": nothing_leaves_the_room,
    "check": check_shows_the_level_and_the_echo,
    "losses": the_same_game_goes_on_after_each_kind_of_loss,
    "muted": a_muted_microphone_is_mentioned,
    "no-microphone": with_no_microphone_play_says_so_and_goes_on_by_keyboard,
    "stop-starting": ctrl_c_while_it_starts_is_clean,
    "stop-speaking": partial(a_stop_saves_and_leaves_nothing_behind, "say", signal.SIGINT),
    "stop-listening": partial(a_stop_saves_and_leaves_nothing_behind, "listen", signal.SIGTERM),
    "stop-stalled": partial(a_stop_saves_and_leaves_nothing_behind, "device_lost", signal.SIGINT),
}
