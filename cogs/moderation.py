"""Closing someone else's game."""

from discord import Interaction, User, app_commands

from bot.feature import Feature, caller, command
from bot.services.refusals import Refusal, Why
from bot.ui.board import stopped
from bot.ui.screen import send


class Moderation(Feature):
    @command
    @app_commands.describe(player="Whose game in this channel to close")
    async def stop(self, interaction: Interaction, player: User) -> None:
        """Close a player's game here, with no result (needs Manage Messages)"""
        # Discord can restrict only the whole /nim group, so the check is made here.
        if not interaction.permissions.manage_messages:
            raise Refusal(Why.NOT_A_MODERATOR)
        match = await self.services.matches.stop(caller(interaction), player.id)
        self.bot.match_changed(match.id)
        await send(interaction, stopped(match))


setup = Moderation.install
