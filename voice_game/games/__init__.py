"""The built-in games. Like any other, each is found through the entry-point group `voice_game.games`."""
