"""Puzzles: personal, daily, and set for a channel."""
