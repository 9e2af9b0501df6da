"""The sound card, keys and buttons, and a simulated room that stands in for them."""
