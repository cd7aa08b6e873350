"""The lessons, and each player's place in them."""
