"""Joins the host to sound or to typed text, and keeps the shelf speaker on standby."""
