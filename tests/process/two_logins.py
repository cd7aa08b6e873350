"""The bot, but with only two gateway logins saved up."""

from bot.host import logins
from bot.host.cli import main as main

logins.SAVED_UP = 2
