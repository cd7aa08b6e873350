"""Short news: how a game ended, pings, and what a moderator or a daily solver is told."""
