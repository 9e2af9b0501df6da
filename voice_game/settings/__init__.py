"""A parent's choices, kept in one TOML file."""
