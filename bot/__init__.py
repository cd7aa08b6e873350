"""A Discord bot that plays Nim and teaches it."""
