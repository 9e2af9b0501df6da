"""Doctor Key-Bit: a race for keys through a mansion."""
