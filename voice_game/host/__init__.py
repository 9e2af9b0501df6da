"""The host: turn-taking, the lobby and the commands. It does no I/O."""
