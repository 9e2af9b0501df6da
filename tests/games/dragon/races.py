"""Races set up for a test."""

from dataclasses import replace
from functools import cache

from tests.support.evening import Played
from voice_game.games.dragon import routes, rules
from voice_game.host import messages as m
from voice_game.host.memory import Snapshot

LATER_RULES = ("rumbles", "bridges")


def random_move(state, chance, carelessness=0.0):
    """Any move that the race waits for. A careless child lays a tile anywhere that it may lie."""
    match state.phase:
        case "roar":
            return rules.roar(state, roared=chance.random() < 0.5)
        case "goal":
            return rules.choose_keeper(state, chance.choice(list(routes.keepers_to_visit(state).steps)))
        case "detour":
            return rules.choose_detour(state, fetch=chance.random() < 0.5)
        case "look":
            by_hand = replace(state, by_hand=chance.random() < carelessness)
            return rules.look(by_hand, chance.choice(("leaf", "stone", "log")))
        case "lay":
            return rules.lay(state, chance.choice(rules.legal_placements(state)))
        case "keeper":
            return rules.try_for_key(state, passed=chance.random() < 0.7)
        case "bridge":
            return rules.choose_bridge(state, cross=chance.random() < 0.7)
        case "crossing":
            return rules.cross_bridge(state, passed=chance.random() < 0.7)
    return rules.throw_sweet(state)


def until(wanted, players="red,blue", **more):
    """The first game in which bots come to such a moment."""
    for seed in range(60):
        game = Played("dragon", players, seed=seed, **more)
        game.bots_play(until=lambda game=game: game.all("end") or wanted(game))
        if not game.all("end"):
            return game
    raise AssertionError("that never happens")


def at(topic, players="red,blue", **more):
    return until(lambda game: game.topic == topic, players, **more)


def before_a(luck, players="red,blue", **more):
    return until(lambda game: game.topic == "knock" and game.state.pile[0] == luck, players, **more)


@cache
def some_games(players="red:little,blue:big", extras=()):
    kept = Snapshot()
    return [Played("dragon", players, seed=n, kept=kept, extras=extras).bots_play() for n in range(12)]


def resumed(game):
    return Played(kept=game.host.snapshot(), resume=True)


def touch(game, answer):
    game.send(m.Touched(game.t, answer, game.host.view()["question"]["id"]))


def sounds(game):
    return [request.sound for request in game.requests if isinstance(request, m.Play)]


def stretches(game):
    """The events up to each question or to the end, and all that was said among them."""
    events = []
    for event in game.events:
        events.append(event)
        if event["event"] == "listen" or event is game.events[-1]:
            yield events, " ".join(one["text"] for one in events if one["event"] == "say")
            events = []


def do_challenge(game, *, well):
    """Bots that never err pass it. Silence fails all but stillness, which a roar fails."""
    done = len(game.all("challenge"))
    if well:
        game._bots, game._observed = None, 0
        game.bots_play(until=lambda: len(game.all("challenge")) > done, skill="perfect")
    elif game.topic == "challenge_still":
        game.t += 2
        game.signal("/roar")
    while len(game.all("challenge")) == done:
        game.keep_silent()
    assert game.last("challenge")["passed"] == well
