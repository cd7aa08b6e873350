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
        closed = await self.services.moderation.stop(caller(interaction), player.id)
        await self.send(interaction, report(closed))
        for row in closed:
            self.publisher.recheck(interaction, row)


setup = ModerationCog.install
