"""Closing someone else's game or invitation."""

from discord import Interaction, User, app_commands

from bot.app.cog import NimCog, caller, command
from bot.features.moderation.ui.report import report


class ModerationCog(NimCog):
    @command
    @app_commands.describe(player="Whose game or invitation in this channel to close")
    async def stop(self, interaction: Interaction, player: User) -> None:
        """Close a player's game or invitation here, with no result (for moderators and teachers)"""
        # Discord can restrict only the whole /nim group, so the check is made here.
        moderation = self.services.moderation
        if interaction.permissions.manage_messages:
            closed = await moderation.stop(caller(interaction), player.id)
        else:
            closed = await moderation.stop_in_class(caller(interaction), player.id), None
        await self.send(interaction, report(*closed))
        for row in filter(None, closed):
            self.publisher.keep_up(interaction, row)


setup = ModerationCog.install
