"""Duels: rounds of two games, in which two friends take turns to choose sides."""
