"""Every line that the game says and every word that it listens for."""

from voice_game.language.model import Language

__all__ = ["Language"]
