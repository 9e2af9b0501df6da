"""What is kept on disk: saved games and profiles, play time, and the event log."""
