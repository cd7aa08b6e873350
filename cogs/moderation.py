"""Closing someone else's game or invitation."""

from discord import Interaction, User, app_commands

from bot.app.cog import Feature, caller, command
from bot.features.play.ui.moderation import report
from bot.policy.refusals import Refusal, Why
from bot.ui.screen import send


class Moderation(Feature):
    @command
    @app_commands.describe(player="Whose game or invitation in this channel to close")
    async def stop(self, interaction: Interaction, player: User) -> None:
        """Close a player's game or invitation here, with no result (needs Manage Messages)"""
        # Discord can restrict only the whole /nim group, so the check is made here.
        if not interaction.permissions.manage_messages:
            raise Refusal(Why.NOT_A_MODERATOR)
        closed = await self.services.moderation.stop(caller(interaction), player.id)
        with self.redraws.after_answering(interaction, *closed):
            await send(interaction, report(*closed))


setup = Moderation.install
