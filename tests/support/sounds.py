"""Every sound that is shipped, found by its recipe."""

from audio.recipes.book import game_of
from voice_game.runtime.installed_games import installed_games
from voice_game.speaking import sounds


def sound(name):
    game = game_of(name)
    return sounds.sound(name, installed_games()[game].__module__ if game else "")
