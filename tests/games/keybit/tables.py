"""Tables set up for a test."""

from dataclasses import replace

from tests.support.evening import Played, old_hands
from voice_game.api.players import COLOURS
from voice_game.games.keybit import bag, board, dealing, rules
from voice_game.games.keybit.state import check
from voice_game.host.memory import Snapshot
from voice_game.host.players_flag import parse_players
from voice_game.settings.values import Settings

HOUSES = [(), *((extra,) for extra in dealing.ROOMS_BY_EXTRA)]


def table(*sizes, seed=0, **options):
    players = ",".join(f"{colour}:{size}" for colour, size in zip(COLOURS, sizes, strict=False))
    options = {"cards": None, "extras": (), "difficulty": 0, **options}
    return dealing.deal(parse_players(players, Settings()), options, seed)


def with_drinks(state, **rooms):
    """Puts each player's drink in the room given."""
    moved = {state.seat(name).card: room for name, room in rooms.items()}
    state = replace(state, bottles=state.bottles | moved)
    check(state)
    return state


def wrong_key(state):
    return next(key for key in board.ANIMALS if key not in state.house.keys(state.doctor))


def random_move(state, chance):
    if state.choices:
        return rules.choose_room(state, chance.choice(rules.rooms_to_choose(state)))
    player, luck = chance.choice(state.searching), chance.random()
    if luck < 0.2:
        return rules.let_pass(state, bag.key_called(state)[0])
    key = bag.next_key(state, player) if luck < 0.7 else chance.choice(board.KEYS)
    return rules.pull(state, player, key)


def searching(players="red,blue", lessons=(), drinks=None, **options):
    """A hosted game at its first key. Red needs the lion, and Blue the owl."""
    memory = old_hands()
    for profile in memory.profiles.values():
        profile.lessons.update(lessons)
    kept = Played("keybit", players, kept=Snapshot(memory=memory), **options).host.snapshot()
    state = kept.games[-1].state
    rooms = {"red": "kitchen", "blue": "sun_tower", **(drinks or {})}
    state = with_drinks(state, **{seat.name: rooms[seat.name] for seat in state.seats if seat.name in rooms})
    game = Played(kept=replace(kept, games=(replace(kept.games[-1], state=state),)), resume=True)
    game.until_offer()
    return game


def at_a_decoy(players, *, fits=False, **options):
    """A hosted game in which the key on offer is one that nobody needs."""
    for seed in range(100):
        game = Played("keybit", players, seed=seed, **options)

        def found(game=game):
            offer = game.last("offer") if game.topic == "key" else {}
            return (offer.get("helpful"), offer.get("fits"), game.state.called) == (False, fits, 0)

        if not game.bots_play(until=found, skill="perfect").over:
            return game
    raise AssertionError("no such key is ever called")
