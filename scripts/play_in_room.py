"""Games in the virtual room, in real time, with synthetic children.

    python scripts/play_in_room.py SCENARIO [--voice piper]

It fails if the scenario does. A full-length one prints its transcript, and then a line of figures.
"""

import argparse
import json
import os
import tempfile
from collections import Counter
from pathlib import Path

from room_harness import scenarios
from room_harness.children import recorded_where_possible, synthetic
from room_harness.room import Room
from room_harness.short_scenarios import SHORT_SCENARIOS
from room_harness.stillness import freezes

PROJECT = Path(__file__).resolve().parent.parent
MOVES = ("moved", "tile", "dragon")


def table_talk(folder):
    return sorted([*folder.glob("chatter/*.flac"), *folder.glob("mention/*.flac")])


def one_game(room, args):
    options = f"{args.scenario} {args.options}"
    for number in range(args.after):
        scenarios.typed_game(room, options, args.players, 100 + number)
    voice = recorded_where_possible(args.children) if args.recorded else synthetic
    return scenarios.whole_game(room, options, args.players, args.seed, voice=voice)


SCENARIOS = {
    "keybit": one_game,
    "dragon": one_game,
    "statues": one_game,
    "freezes": freezes,
    "silence": lambda room, args: scenarios.nobody_speaks(room, seconds=300),
    "evening": lambda room, args: scenarios.whole_evening(room),
    "mixed-keybit": lambda room, args: scenarios.whole_game(room, "keybit", scenarios.MIXED),
    "mixed-dragon": lambda room, args: scenarios.whole_game(room, "dragon", scenarios.MIXED),
    "restarts": lambda room, args: scenarios.sound_comes_and_goes(room, ["server"] * 10, to_the_end=True),
    "speaker": lambda room, args: scenarios.speaker_evening(
        room, table_talk(args.children)[:: args.every], ["keybit"]
    ),
}


def figures(game):
    counts = Counter(event["event"] for event in game.events)
    greeting, moves = game.of_kind("say")[0], game.of_kind(*MOVES)
    return {
        "minutes": round(game.events[-2]["t"] / 60, 1),
        "seconds from greeting to first move": round(moves[0]["t"] - greeting["t"]) if moves else None,
        "winners": [end["winners"] for end in game.of_kind("end")],
        **{kind: counts[kind] for kind in ("listen", *scenarios.INPUTS, "device_back", "wake")},
    }


def main():
    shared = PROJECT.parent / "shared"
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scenario", choices=SCENARIOS | SHORT_SCENARIOS)
    parser.add_argument("--voice", default="pyttsx3")
    parser.add_argument("--room", type=Path, default=shared / "virtual-room", help="the virtual sound card")
    parser.add_argument("--children", type=Path, default=shared / "children", help="recordings of table talk")
    parser.add_argument("--home", type=Path, default=shared / "home", help="recordings of household sounds")
    parser.add_argument("--players", default=scenarios.TALKERS)
    parser.add_argument("--options", default="", help="the game's own flags")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--after", type=int, default=0, metavar="N", help="as if N games had been played")
    parser.add_argument("--recorded", action="store_true", help="real children say the words that they can")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="for speaker: every Nth sentence")
    parser.add_argument("--games", type=int, default=3, help="for freezes")
    parser.add_argument("--hum", action="store_true", help="for freezes")
    parser.add_argument("--command", default=PROJECT / "scripts" / "play", help="for first-question")
    args = parser.parse_args()
    if not args.room.exists():
        parser.error(f"there is no {args.room}: give --room")
    os.environ.setdefault("VOICE_GAME_MODEL", str(PROJECT / ".cache" / "test-model"))
    os.environ.setdefault("VOICE_GAME_MODELS", str(PROJECT / ".cache" / "hub-models"))
    with tempfile.TemporaryDirectory() as folder, Room(args.room, Path(folder) / "home") as room:
        room.settings(f'voice = "{args.voice}"\n')
        if game := (SCENARIOS | SHORT_SCENARIOS)[args.scenario](room, args):
            print(game.transcript())
            print(json.dumps(figures(game)))


if __name__ == "__main__":
    main()
