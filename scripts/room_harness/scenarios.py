"""Whole games and evenings in the virtual room.

Each scenario asserts what must hold, and returns its game.
"""

import itertools
import json
import re
import signal
import subprocess
import sys
import time

from room_harness.children import Children, synthetic
from voice_game.host.players_flag import parse_players
from voice_game.listening.recordings import read_recording
from voice_game.settings.values import Settings
from voice_game.tools.bots import BotTeam

TALKERS = "red:little,blue:middle,green:big"
MIXED = "red:middle,blue:clap,green:switch"
INPUTS = ("heard", "unsure", "clap", "roar", "pressed")


def children_for(players, seed, games=(), skill="typical", voice=synthetic):
    team = parse_players(players, Settings())
    return Children(BotTeam(seed, skill, team=team, games=games), [seat.colour for seat in team], voice)


def ends_cleanly(game, stop=None):
    assert game.finish(stop) == 0, game.transcript()
    assert "Traceback" not in game.stderr and "ALSA" not in game.stderr, game.stderr


def typed_game(room, options, players, seed):
    """Played in no time, so that the next game is not the family's first."""
    bots = BotTeam(seed, team=parse_players(players, Settings()))
    arguments = f"play {options} --players {players} --seed {seed} --text --events -".split()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with room.spawn([sys.executable, "-m", "voice_game", *arguments], **pipes) as game:
        for event in map(json.loads, game.stdout):
            bots.observe(event)
            if event["event"] == "listen":
                print(reply.word if (reply := bots.answer()) else "", file=game.stdin)


def whole_game(room, options, players=TALKERS, seed=1, skill="typical", voice=synthetic, **how):
    children = children_for(players, seed, skill=skill, voice=voice)
    game = room.run(f"play {options} --players {players} --seed {seed}", **how)
    children.play(game)
    ends_cleanly(game)
    assert game.of_kind("heard"), game.transcript()
    assert game.stderr == "", game.stderr
    return game


def nobody_speaks(room, seconds):
    game = room.run(f"play keybit --players {TALKERS} --seed 1")
    game.wait_for("listen")
    game.follow(seconds)
    ends_cleanly(game, signal.SIGINT)
    assert not game.of_kind(*INPUTS), game.transcript()
    assert not any("microphone" in line["text"] for line in game.of_kind("say")), game.transcript()
    return game


def whole_evening(room, players=TALKERS, seed=1):
    """The first chapter of the adventure is due before the third game."""
    games = ["keybit", "dragon", "statues"]
    children = children_for(players, seed, games=games)
    game = room.run(f"--seed {seed}")
    children.play(game, until="goodbye")
    ends_cleanly(game)
    assert [end["game"] for end in game.of_kind("end")] == games, game.transcript()
    assert [chapter["number"] for chapter in game.of_kind("chapter")] == [1], game.transcript()
    return game


def faults(room):
    """Each way to lose the sound, and its mending."""
    return {
        "server": (room.stop_server, room.start_server),
        "unplug": (room.unplug, room.plug_in),
        "stall": (lambda: room.pactl("suspend-source mic 1"), lambda: room.pactl("suspend-source mic 0")),
    }


def sound_comes_and_goes(room, kinds, *, to_the_end):
    """The faults strike in turn as it listens and as it speaks, and after each a child is heard again."""
    children = children_for(TALKERS, 1)
    game = room.run(f"play dragon --players {TALKERS} --level hard --seed 2")
    children.play(game, until="heard")
    for kind, moment in zip(kinds, itertools.cycle(["listen", "say"])):
        lose, mend = faults(room)[kind]
        children.play(game, until=moment)
        lose()
        children.play(game, until="device_lost")
        children.play(game, until="say")
        assert list(room.home.glob("*save*")), "it was not saved"
        mend()
        children.play(game, until="device_back")
        children.play(game, until="heard")
    if to_the_end:
        children.play(game)
    ends_cleanly(game, None if to_the_end else signal.SIGINT)
    assert len(game.of_kind("start", "resumed")) == 1
    assert len(game.of_kind("device_back")) >= len(kinds)
    return game


def sleeps_through(game, recordings):
    for recording in recordings:
        game.room.speak(read_recording(recording)).wait()
    game.follow(1)
    assert not game.of_kind("wake"), game.transcript()


def wake(game):
    """Like a child, it calls again if nothing happens."""
    for child in ("red", "blue", "green"):
        game.room.speak(synthetic("let's play", child)).wait()
        if event := game.next_event(5):
            assert event["event"] == "wake", game.transcript()
            return
    raise AssertionError("it did not wake")


def cpu_share(game, seconds):
    def used():
        return sum(sum(process.cpu_times()[:2]) for process in game.family())

    before, began = used(), time.monotonic()
    game.follow(seconds)
    return (used() - before) / (time.monotonic() - began)


def speaker_evening(room, recordings, games):
    children = children_for("red:little,blue:big", 1, games=games)
    game = room.run("speaker")
    game.wait_for("sleep")
    sleeps_through(game, recordings)
    wake(game)
    children.play(game, until="sleep", seconds=1800)
    assert [end["game"] for end in game.of_kind("end")] == games, game.transcript()
    wake(game)
    ends_cleanly(game, signal.SIGTERM)
    return game


def watched_by_strace(trace):
    """A prefix for a command, which notes each socket and each file that it or its children open."""
    return ["strace", "-f", "--seccomp-bpf", "-qq", "-e", "trace=socket,openat,creat,mkdir", "-o", trace]


def network_sockets(trace):
    sockets = re.findall(r"socket\((\w+)", trace.read_text())
    assert "AF_UNIX" in sockets, "strace missed even the sound server's socket"
    return [family for family in sockets if family != "AF_UNIX"]
