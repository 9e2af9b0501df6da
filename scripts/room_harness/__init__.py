"""Drives the real game in a virtual or a simulated room, for play_in_room.py and bench_speed.py."""
