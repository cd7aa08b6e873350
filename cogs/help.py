"""The rules and the commands."""

from discord import Interaction

from bot.app.cog import Feature, command, control
from bot.app.help import commands_screen, help_screen
from bot.ui.controls import Action
from bot.ui.screen import open_or_turn, send


class Help(Feature):
    @command
    async def help(self, interaction: Interaction) -> None:
        """See the rules and the commands"""
        await send(interaction, help_screen())

    @control(Action.COMMANDS)
    async def more(self, interaction: Interaction) -> None:
        descriptions = {each.name: each.description for each in self.bot.nim.commands}
        await open_or_turn(interaction, commands_screen(descriptions))


setup = Help.install
