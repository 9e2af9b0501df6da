"""Each speech engine runs in a process of its own, where it can hang or crash without the game."""
