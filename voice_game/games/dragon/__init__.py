"""The dragon race: a path built together through a forest."""
