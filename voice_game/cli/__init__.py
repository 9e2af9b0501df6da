"""The `voice-game` command, one module for each subcommand."""
