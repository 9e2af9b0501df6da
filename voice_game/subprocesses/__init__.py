"""The speech engines that run in processes of their own, where one can hang or crash without the game."""
