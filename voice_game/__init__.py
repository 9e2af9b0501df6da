"""An offline voice party game host. The command and `voice_game.api` are public; all else is internal."""
