"""All the recipes by name, and the finish that every sound gets."""

from audio.recipes import forest, keys, mansion, signals, tunes
from voice_game.speaking.loudness import level, trim
from voice_game.speaking.segments import AudioSegment, to_samples, to_segment

RECIPES = signals.RECIPES | keys.RECIPES | mansion.RECIPES | forest.RECIPES | tunes.RECIPES


def build(name: str) -> AudioSegment:
    samples = trim(to_samples(RECIPES[name]()))
    return to_segment(level(samples, softer_by=forest.SOFTER_BY.get(name, 0)))
