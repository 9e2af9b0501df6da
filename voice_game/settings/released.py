"""The names that games' settings were first released under. They keep working, and are the ones shown."""

RELEASED_NAMES = {("dragon", "level"): "level", ("dragon", "gentle_dragon"): "gentle_dragon"}
