"""The optional table screen: a page that pictures the game and takes touches."""
