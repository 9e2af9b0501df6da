"""All the recipes by name, and the finish that every sound gets."""

from pathlib import Path

from audio.recipes import cave, forest, keys, mansion, signals, tunes
from voice_game.speaking.loudness import level, trim
from voice_game.speaking.segments import AudioSegment, to_samples, to_segment

RECIPES = signals.RECIPES | keys.RECIPES | mansion.RECIPES | forest.RECIPES | cave.RECIPES | tunes.RECIPES

_AUDIO = Path(__file__).parent.parent
_GAMES = {"keybit": {"key_slide", *mansion.RECIPES}, "dragon": forest.RECIPES, "statues": cave.RECIPES}


def game_of(name: str) -> str | None:
    return next((game for game, recipes in _GAMES.items() if name in recipes), None)


def file_of(name: str) -> Path:
    game = game_of(name)
    return (_AUDIO.parent / "voice_game" / "games" / game / "sounds" if game else _AUDIO) / f"{name}.wav"


def build(name: str) -> AudioSegment:
    samples = trim(to_samples(RECIPES[name]()))
    return to_segment(level(samples, softer_by=forest.SOFTER_BY.get(name, 0)))
