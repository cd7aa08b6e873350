"""The cards for stats and the leaderboard."""
