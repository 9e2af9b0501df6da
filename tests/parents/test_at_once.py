"""A game, the page and the commands change the same files at the same time."""

import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.parents.running import Client, Running, until
from tests.support.family import evening, saves_of, set_to, some_turns, traces
from voice_game.cli.game_settings import game_options, load_settings
from voice_game.cli.parser import build_parser
from voice_game.runtime.installed_games import chapters
from voice_game.settings.registry import find

ROUNDS = 25
_SET_ALL = """
import sys
from voice_game.cli.main import main
print(flush=True), input()
for name in ("age", "gap", "name"):
    for value in "2345":
        assert main(["settings", f"{sys.argv[1]}.{name}", value]) == 0
"""


def command(*words):
    args = build_parser().parse_args(words)
    assert args.run(args) == 0


def chapters_open():
    return {saves_of().peek().profiles[child].adventure.chapter for child in ("red-1", "blue-1")}


@pytest.mark.parametrize(("change", "wanted"), [("open", len(chapters())), ("restart", 0)])
def test_a_change_to_the_adventure_outlasts_the_game_beside_it(change, wanted):
    evening("keybit")
    command("adventure", "restart" if wanted else "open")
    game = some_turns(evening("keybit"))
    command("adventure", change)
    assert game.bots_play().all("end")
    assert chapters_open() == {wanted} and saves_of().peek().played == {"keybit": 1}


def test_settings_commands_at_once_lose_no_change():
    colours, pipes = ("red", "blue", "green"), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    commands = [subprocess.Popen([sys.executable, "-c", _SET_ALL, colour], **pipes) for colour in colours]
    for command in commands:
        command.stdout.readline()
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda command: command.communicate(b"\n"), commands))
    children = load_settings().children
    assert [command.returncode for command in commands] == [0] * 3
    assert [(children[one].age, children[one].gap, children[one].name) for one in colours] == [
        (5, 5, "5")
    ] * 3


def keep_changing(chance, names, change, other):
    """Before each change, all that this one has set or cleared so far must still hold."""
    expected = {}
    for _ in range(ROUNDS):
        name = chance.choice(names)
        expected[name] = chance.choice([None, *range(2, 13)])
        change(name, str(expected[name] or ""))
        other()
        settings = load_settings()
        assert {
            one: find(game_options(), (*one.split("."),)).value_in(settings) for one in expected
        } == expected


def test_random_changes_beside_two_games_are_neither_lost_nor_brought_back(home):
    evening("keybit")
    finished, deleted, done = [], [], threading.Event()

    def play():
        while not (done.is_set() and finished):
            resume = any(one.game == "keybit" and not one.replaced for one in saves_of().load().games[-1:])
            finished.extend(evening("keybit", resume=resume).bots_play().all("end"))

    def use_the_page(chance):
        def delete_a_child():
            if chance.random() < 0.15:
                deleted.append(f"Visitor{len(deleted)}x")
                parent.set("moon.name", deleted[-1])
                evening("dragon", "moon")
                assert parent.do("delete_child", "moon").ok
            assert "moon" not in saves_of().peek().owners

        keep_changing(chance, ["red.age", "red.gap", "pink.age"], parent.set, delete_a_child)

    def type_commands(chance):
        opened = False

        def change(name, value):
            command(*(["settings", name, value] if value else ["settings", "reset", name]))

        def change_the_adventure():
            nonlocal opened
            assert (chapters_open() == {len(chapters())}) == opened
            if chance.random() < 0.4:
                opened = not opened
                command("adventure", "open" if opened else "restart")

        keep_changing(chance, ["blue.age", "blue.gap", "pink.gap"], change, change_the_adventure)

    def answer():
        while not done.is_set():
            asked = len(until(lambda: game.logged("listen")))
            print(*game.logged("listen")[-1]["words"][:1], file=game.process.stdin, flush=True)
            until(lambda asked=asked: len(game.logged("listen")) > asked)
            done.wait(0.05)

    set_to("blue.name", "Quillon")
    with Running("--text", "--screen", "--port=0") as game, ThreadPoolExecutor(4) as pool:
        parent = Client(game.url()).pass_gate()
        games = [pool.submit(play), pool.submit(answer)]
        try:
            for one in [
                pool.submit(use_the_page, random.Random(1)),
                pool.submit(type_commands, random.Random(2)),
            ]:
                one.result()
        finally:
            done.set()
        for one in games:
            one.result()
        assert sum(saves_of().peek().played.values()) == len(finished) + len(game.logged("end"))
        assert deleted and [path for name in deleted for path in traces(home, name)] == []

        copy = some_turns(evening("keybit"))
        assert parent.do("delete_everything").ok
        some_turns(copy)
        game.type("")
    assert traces(home, "Quillon") == [] and saves_of().peek().owners == {}
