"""Screens that say who wins outside any game, and the way through the spoiler gate."""
