"""A solved position, a typed game, and a table."""
