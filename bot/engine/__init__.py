"""The game and its mathematics: pure, immutable, and standard library only."""
