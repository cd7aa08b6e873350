"""A duel's card, and short news of it."""
