from audio.recipes.book import RECIPES, build, file_of

for name in RECIPES:
    build(name).export(file_of(name), format="wav").close()
print(f"Built {len(RECIPES)} sounds.")
