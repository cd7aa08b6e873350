"""What a moderator is told."""
