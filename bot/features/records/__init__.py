"""Stats, the leaderboard, and being forgotten."""
