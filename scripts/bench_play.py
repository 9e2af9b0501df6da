"""Bots play the board games through the real host. Prints the tables in docs/balance.md."""

import argparse

from play_bench import dragon, keybit

TABLES = {
    "keybit-races": keybit.races,
    "keybit-together": keybit.together,
    "keybit-attention": keybit.attention,
    "keybit-skills": keybit.skills,
    "dragon-first": dragon.first,
    "dragon-forests": dragon.forests,
    "dragon-tables": dragon.tables,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help=f"a game, or one of {', '.join(TABLES)}")
    parser.add_argument("--games", type=int, default=200, help="for each row")
    args = parser.parse_args()
    chosen = [table for name, table in TABLES.items() if name.startswith(args.only)]
    if not chosen:
        parser.error(f"there is no table {args.only}")
    for table in chosen:
        table(args.games)


if __name__ == "__main__":
    main()
