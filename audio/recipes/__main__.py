"""Builds the sounds that are named, or else all of them."""

import argparse

from audio.recipes.book import RECIPES, build, file_of

parser = argparse.ArgumentParser(prog="python -m audio.recipes", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME")
names = parser.parse_args().names or list(RECIPES)
if unknown := set(names).difference(RECIPES):
    parser.error(f"there is no recipe for {min(unknown)}")
for name in names:
    build(name).export(file_of(name), format="wav").close()
print(f"Built {len(names)} sounds.")
