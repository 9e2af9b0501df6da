"""All that the game sounds like: spoken lines, characters and sound effects, as mono float32 at `RATE`."""

RATE = 22050
MICROPHONE_RATE = 16000  # of a child's roar, and of the synthetic children
