"""An offline voice party game host. The public surface is the `voice-game` command; the modules are internal."""
