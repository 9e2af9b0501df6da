"""Joins the host to the world: sound, typed text, bots, the event log and saved games."""
