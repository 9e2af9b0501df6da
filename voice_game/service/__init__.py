"""Running the speaker for good, as a systemd user service."""
