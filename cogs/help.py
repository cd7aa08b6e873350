"""`/nim help`, and its `More` button."""

from discord import Interaction

from bot.app.cog import NimCog, command, control
from bot.app.help import commands_screen, help_screen
from bot.ui.controls import Action


class HelpCog(NimCog):
    @command
    async def help(self, interaction: Interaction) -> None:
        """See the rules and the commands"""
        await self.send(interaction, help_screen())

    @control(Action.COMMANDS)
    async def more(self, interaction: Interaction) -> None:
        descriptions = {each.name: each.description for each in self.bot.nim.commands}
        application = self.bot.application
        privacy_url = application.privacy_policy_url if application else None
        await self.open_or_turn(interaction, commands_screen(descriptions, privacy_url))


setup = HelpCog.install
