"""The parts of bench_play.py: one module for each game."""
