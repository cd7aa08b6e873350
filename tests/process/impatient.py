"""The bot, but deferring every answer that is not ready at once."""

from bot.host.cli import main as main
from bot.ui import sending

sending.PATIENCE = 0
