"""Sleeping Dragon: musical statues, for a whole party at once."""
