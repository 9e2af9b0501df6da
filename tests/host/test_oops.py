"""Whatever a child does, "oops" gives back the state before it."""

import copy
import random

import pytest

from tests.support.evening import Played
from voice_game.host import messages as m
from voice_game.host.memory import Progress, Snapshot
from voice_game.runtime.installed_games import chapters

GAMES = ("keybit", "dragon", "statues")
COMMANDS = ("louder", "slower", "easier", "harder", "can i play", "bye bye", "i'm back")
A_COMMANDS_OWN = ("who", "before", "size", "stop")  # questions, during a game


def standing(game):
    """All that is stored or shown, but for what the children have heard: a lesson can't be taken back."""
    kept, view = copy.deepcopy(game.host.snapshot()), game.host.view()
    memory, playing = kept.memory, kept.playing
    children = {
        name: (one.player, one.colour, one.adventure, one.riddles, [*filter(is_used, one.record.items())])
        for name, one in memory.profiles.items()
        if name != "everyone" or one.adventure != Progress()
    }
    return {
        "children": children,
        "teams": (memory.owners, memory.team, memory.groups, memory.played),
        "games": [(one.game, one.seats, one.state, one.replaced) for one in kept.games],
        "players": view["players"],
        "sound": [one for one in game.requests if isinstance(one, m.Adjust)][-1],
        "question": None if playing else (game.topic, view["game"], view["board"], view["winners"]),
    }


def is_used(item):
    return item[1] != type(item[1])()


def act(game, chance, commands):
    """One thing that a child might do now. A command's own questions are a part of it."""
    listen, asked = game.last("listen"), len(game.all("listen"))
    words = [word for word in game.listen.words if word != "not me"]  # that is itself a taking back
    usable = [command for command in COMMANDS if command in game.listen.phrases]
    if usable and chance.random() < commands:
        playing = game.host.snapshot().playing
        game.say(chance.choice(usable))
        while playing and game.topic in A_COMMANDS_OWN:
            game.say("no" if game.topic == "stop" else chance.choice(game.listen.words))
    elif game.topic == "key" and chance.random() < 0.3:
        game.say(chance.choice(words))
    elif listen["kind"] == "group" or game.topic == "key":
        game.bots_play(until=lambda: len(game.all("listen")) > asked)
    elif game.topic == "count" and chance.random() < 0.3:
        game.say(chance.choice(("seven", "twelve", "red")))
    else:
        game.say("yes" if game.topic == "another" else chance.choice(words))


def take_back_at_random(game, seed, until, commands=0.15):
    """Returns the topics at which something was taken back."""
    chance, topics = random.Random(seed), set()
    while not (game.over or until()):
        before, topic, first = standing(game), game.topic, len(game.events)
        act(game, chance, commands)
        since = {event["event"] for event in game.events[first:]}
        acted = since & {"heard", "clap", "roar", "challenge"}
        if game.over or "end" in since or not acted or chance.random() < 0.5 or standing(game) == before:
            continue
        did = [event for event in game.events[first:] if event["event"] != "listen"]
        game.say("oops")
        assert standing(game) == before, (topic, did)
        topics.add(topic)
    return topics


def after_some_evenings(seed):
    kept = Snapshot()
    for players in ("red:little,blue", "red:3,green:4", "blue:big,pink,star")[: seed % 4]:
        game = Played(GAMES[seed % 2], players, kept=kept, seed=seed, family=True)
        kept = game.bots_play(until=lambda game=game: len(game.all("listen")) > 3).host.snapshot()
    return kept


def test_in_the_lobby():
    topics = set()
    for seed in range(60):
        game = Played(kept=after_some_evenings(seed), seed=seed, family=True)
        topics |= take_back_at_random(game, seed, lambda game=game: game.host.snapshot().playing)
    asked = {"go_on", "game", "same_team", "count", "team", "before", "size", "team_shout", "more"}
    assert topics >= asked


@pytest.mark.parametrize("number", range(1, 13))
def test_in_a_chapter(number):
    topics, chapter = set(), chapters()[number - 1]
    for seed in range(6):
        kept = Snapshot()
        Played("dragon", kept=kept, family=True)
        kept.memory.played["keybit"] = 2
        for profile in kept.memory.profiles.values():
            profile.adventure = Progress(number - 1, 2)
        game = Played(kept=kept, seed=seed, family=True)
        game.bots_play(until=lambda game=game: game.topic.startswith("challenge"), games=[GAMES[seed % 3]])
        topics |= take_back_at_random(game, seed, lambda game=game: game.host.snapshot().playing)
        assert kept.memory.profiles["red-1"].adventure.chapter == number
    assert topics >= {
        f"challenge_{chapter.challenge}",
        "chapter",
        *(("pet", "pet_name") * bool(chapter.pets)),
    }


@pytest.mark.parametrize("players", ["red:little,blue:big", "red:3,blue:2,green", "red"])
@pytest.mark.parametrize("name", GAMES)
def test_in_a_game(name, players):
    topics = set()
    for seed in range(4):
        extras = frozenset(extra for one in chapters()[: 12 * (seed % 2)] for extra in one.extras)
        options = {"pieces": seed == 1} if name != "statues" else {"earmuffs": seed == 1}
        if name == "keybit":
            options |= {"rules": "box"} if seed == 3 and "," in players else {"team": seed == 2}
        game = Played(name, players, seed=seed, family=True, extras=extras, **options)
        topics |= take_back_at_random(game, seed, lambda game=game: len(game.all("listen")) > 90)
    assert topics >= {"keybit": {"key"}, "dragon": {"knock", "place"}, "statues": {"move", "way"}}[name]


def test_between_two_games():
    game = Played(kept=Snapshot(), family=True)
    game.bots_play(until=lambda: game.topic == "another", games=["dragon"])
    before = standing(game)
    game.say("yes")
    game.say("oops")
    assert standing(game) == before
    game.say("oops")
    assert standing(game) == before and "nothing to take back" in game.said_since_last_answer()
