"""The adventure: one story across the built-in games. `chapters.toml` says what each chapter opens."""
