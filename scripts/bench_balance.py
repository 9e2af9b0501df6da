"""Prints the tables in docs/balance.md.

python scripts/bench_balance.py [installed_games()]
"""

import argparse
from collections.abc import Iterator
from contextlib import closing

from voice_game.host import messages as m
from voice_game.host.evening import Evening, Plan
from voice_game.host.machine import Host
from voice_game.host.memory import Snapshot
from voice_game.host.team import parse_players
from voice_game.installed_games import installed_games, load_language
from voice_game.runtime.session import Session
from voice_game.settings.values import Settings
from voice_game.speaking import RATE
from voice_game.speaking.narrator import SENTENCE_PAUSE, open_narrator
from voice_game.speaking.sounds import sound
from voice_game.tools.bots import SKILLS, BotTeam
from voice_game.tools.simulation import play_out, simulate

MIXED = "red:little,blue:middle,green:big"
KEYBIT_KINDS = [
    ("red", {}),
    ("red,blue", {}),
    ("red,blue,green", {}),
    ("red,blue,green,yellow", {}),
    ("red,blue,green,yellow,pink", {}),
    (MIXED, {"team": True}),
    ("red:big,blue:big,green:big", {"rules": "box"}),
]
SOUND_PAUSE = 0.08
LONGEST_RENDERED = 60


def plan(game, players, options, seed=1):
    return Plan(seed, game, parse_players(players, Settings()), options)


def figures(games, game, players, options, **bots):
    found = simulate(plan(game, players, options), games, BotTeam(1, **bots), load_language())
    assert found["finished"] == games
    return found


def row(*cells):
    print(
        "|",
        " | ".join(f"{cell:.0%}" if isinstance(cell, float) else str(cell) for cell in cells),
        "|",
        flush=True,
    )


def talks(game, players, options, seed) -> Iterator[tuple[m.Say | m.Play, ...]]:
    """All that sounds between one chance to act and the next. The story comes after the last."""
    sounded = []

    class Overheard(Session):
        def handle(self, message):
            sounded.extend(requests := super().handle(message))
            return requests

        def start(self, t):
            sounded.extend(requests := super().start(t))
            return requests

    evening = Evening(
        plan(game, players, options, seed), installed_games(), load_language(), Settings(), Snapshot()
    )
    play_out(Overheard(Host(evening), load_language()), BotTeam(seed))
    talk = []
    for request in sounded:
        if isinstance(request, m.Listen):
            yield tuple(talk)
            talk = []
        elif isinstance(request, m.Say | m.Play):
            talk.append(request)


def longest_talk():
    kinds = [("keybit", *kind) for kind in KEYBIT_KINDS] + [("dragon", MIXED, {"level": "hard"})] * 3
    found = {
        talk
        for index, kind in enumerate(kinds)
        for seed in range(10)
        for talk in talks(*kind, 10 * index + seed)
    }

    def seconds(talk, spoken):
        lengths = (
            spoken(one) + SENTENCE_PAUSE
            if isinstance(one, m.Say)
            else len(sound(one.sound, one.module)) / RATE + SOUND_PAUSE
            for one in talk
        )
        return sum(lengths) - SENTENCE_PAUSE

    likely = sorted(found, key=lambda talk: seconds(talk, lambda say: len(say.text) / 13))[-LONGEST_RENDERED:]
    with closing(open_narrator(fetch=True)) as narrator:
        timed = [
            (
                seconds(
                    talk, lambda say: len(narrator.request(say.text, say.character, 1.0).result()) / RATE
                ),
                talk,
            )
            for talk in likely
        ]
        length, talk = max(timed, key=lambda pair: pair[0])
        print(f"Longest talk in {10 * len(kinds)} games with {narrator.voice}: {length:.1f} s", talk)


def main(games):
    longest_talk()
    for skill, pulls in SKILLS.items():
        found = figures(games, "keybit", MIXED, {}, skill=skill)
        row(skill, pulls, *(won / games for won in found["wins"].values()), f"{found['median_minutes']}")
    for players, options in KEYBIT_KINDS:
        found = figures(games, "keybit", players, options)
        row(players, options, f"{found['median_minutes']}", found["win_rate"])
    for level in ("easy", "normal", "hard"):
        best, nearest, coin = (
            figures(games, "dragon", MIXED, {"level": level}, choices=how)
            for how in ("best", "nearest", "coin")
        )
        row(
            level,
            best["win_rate"],
            nearest["win_rate"],
            coin["win_rate"],
            best["choice_share"],
            f"{best['median_minutes']}",
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="?", type=int, default=1000)
    main(parser.parse_args().games)
