"""Saying who wins outside any game. It has screens, and no service of its own."""
