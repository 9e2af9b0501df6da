"""The games. Another one is a new folder here, and its class in this list."""

from voice_game.games.dragon.hosting import DragonRace
from voice_game.games.keybit.hosting import KeyBit
from voice_game.host.evening import Games

GAMES: Games = {game.name: game for game in (KeyBit, DragonRace)}
