"""The recipes for every sound in `audio/`. `python -m audio.recipes` builds them."""
