"""The rules and the commands."""

from discord import Interaction

from bot.app.cog import Feature, command
from bot.app.help import help_screen
from bot.ui.screen import send


class Help(Feature):
    @command
    async def help(self, interaction: Interaction) -> None:
        """See the rules and the commands"""
        await send(interaction, help_screen())


setup = Help.install
