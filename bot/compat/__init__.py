"""Only for released code: the paths that have moved, and what the bot itself no longer calls."""
