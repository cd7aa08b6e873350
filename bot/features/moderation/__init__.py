"""Closing a game, a duel or an invitation that belongs to someone else."""
