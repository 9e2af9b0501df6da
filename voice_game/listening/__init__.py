"""Turns a microphone's sound into words, claps and roars."""

RATE = 16_000
