"""One folder a game: its rules, presenter, picture and lessons. None imports another."""
