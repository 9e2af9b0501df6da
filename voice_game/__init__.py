"""An offline voice party game host. Only the `voice-game` command is public; the modules are internal."""
