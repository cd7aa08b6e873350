"""The leaderboard, and finding out who on it is still in the server."""
