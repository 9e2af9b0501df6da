"""The error that a parent gets to read."""


class VoiceGameError(Exception):
    """Its message is one line that names the cause and the cure. The command prints it with no traceback."""
