"""Where the game's files are, and the safe ways to read and write them."""
