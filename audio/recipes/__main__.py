from pathlib import Path

from audio.recipes.book import RECIPES, build

for name in RECIPES:
    build(name).export(Path(__file__).parent.parent / f"{name}.wav", format="wav").close()
print(f"Built {len(RECIPES)} sounds.")
