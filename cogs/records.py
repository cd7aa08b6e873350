"""Stats, the leaderboard, and being forgotten."""

from discord import Interaction, User, app_commands

from bot.feature import Feature, caller, command, control
from bot.ui import records
from bot.ui.controls import Action
from bot.ui.screen import in_time, replace, send


class Records(Feature):
    @command
    @app_commands.describe(player="Whose stats in this server (default: all of yours)")
    async def stats(self, interaction: Interaction, player: User | None = None) -> None:
        """See wins, accuracy, puzzles and lessons"""
        user_id = (player or interaction.user).id
        stats = await self.services.records.stats(caller(interaction), user_id)
        await send(interaction, records.stats_card(stats))

    @command
    async def leaderboard(self, interaction: Interaction) -> None:
        """Post this server's best players"""
        standings = await self.services.records.leaderboard(caller(interaction))
        await send(interaction, records.leaderboard_card(standings), public=True)

    @command
    async def forget(self, interaction: Interaction) -> None:
        """Erase everything that I hold about you"""
        await send(interaction, records.ask_to_forget())

    @control(Action.FORGET)
    async def forget_confirmed(self, interaction: Interaction) -> None:
        await in_time(interaction, self.services.records.forget(interaction.user.id))
        await replace(interaction, records.FORGOTTEN)

    @control(Action.KEEP_RECORDS)
    async def forget_cancelled(self, interaction: Interaction) -> None:
        await replace(interaction, records.REMEMBERED)


setup = Records.install
