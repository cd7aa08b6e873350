"""A Discord bot that plays Nim and teaches it."""

from bot.compat import finder

finder.install()
