"""Keeping every public message true to its row. `redraws` is the way in."""
