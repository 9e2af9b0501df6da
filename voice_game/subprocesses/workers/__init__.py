"""Each of these is a program that `process.py` starts."""
