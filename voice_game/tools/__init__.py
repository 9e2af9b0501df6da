"""What runs the game with no children at the table: simulation, the demo and the sound check."""
