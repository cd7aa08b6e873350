"""Saying who wins outside any game. It stores nothing, so it is all screens."""
