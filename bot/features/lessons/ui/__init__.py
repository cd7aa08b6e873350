"""The order of the lessons, and their screens."""
