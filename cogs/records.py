"""Stats, the leaderboard, and being forgotten."""

from contextlib import suppress
from functools import partial

from discord import Interaction, User, app_commands

from bot.app.cog import NimCog, caller, command, control
from bot.features.records.leaderboard import Ranking, Table
from bot.features.records.ui.ranking import ranking_card
from bot.features.records.ui.stats import FORGOTTEN, REMEMBERED, ask_to_forget, stats_card
from bot.language import speaking
from bot.storage.errors import StorageError
from bot.storage.models import Terms
from bot.ui.controls import Action
from bot.ui.screen import notice
from bot.ui.sending import in_time


class RecordsCog(NimCog):
    @command
    @app_commands.describe(player="Whose stats in this server (default: all of yours)")
    async def stats(self, interaction: Interaction, player: User | None = None) -> None:
        """See wins, accuracy, puzzles and lessons"""
        user_id = (player or interaction.user).id
        stats = await self.services.records.stats(caller(interaction), user_id)
        await self.send(interaction, stats_card(stats))

    @command
    async def leaderboard(self, interaction: Interaction) -> None:
        """Post this server's best players"""
        table = await self.services.records.first_table(caller(interaction))
        ranking = await in_time(interaction, self._ranking(interaction, table), thinking=True)
        card = ranking_card(ranking, interaction.user.display_name, table)
        await self.send(interaction, card, public=True)

    @control(Action.LEADERBOARD)
    async def table_chosen(self, interaction: Interaction, table: int, language: int) -> None:
        ranking = await in_time(interaction, self._ranking(interaction, Table(table)))
        with speaking(language.to_bytes(8).lstrip(b"\0").decode()):
            card = ranking_card(ranking, interaction.user.display_name, Table(table))
        await self.replace(interaction, card)

    async def _ranking(self, interaction: Interaction, table: Table) -> Ranking:
        find_members = partial(self.bot.members.names, interaction.guild_id)
        return await self.services.records.ranking(caller(interaction), find_members, table)

    @control(Action.PLAY_NEXT)
    async def play_next(self, interaction: Interaction) -> None:
        rung = await self.services.records.next_rung(interaction.user.id)
        await self.start_game(interaction, Terms(rung.rules, big_heaps=rung.big_heaps), rung.level)

    @command
    async def forget(self, interaction: Interaction) -> None:
        """Erase everything that I hold about you"""
        await self.send(interaction, ask_to_forget())

    @control(Action.ASK_FORGET)
    async def forget_pressed(self, interaction: Interaction) -> None:
        await self.open_or_turn(interaction, ask_to_forget())

    @control(Action.FORGET)
    async def forget_confirmed(self, interaction: Interaction) -> None:
        await in_time(interaction, self.services.records.forget(interaction.user.id))
        await self.replace(interaction, notice(FORGOTTEN))
        with suppress(StorageError):  # The sweep tries again.
            await self.services.scrubber.scrub()

    @control(Action.KEEP_RECORDS)
    async def forget_cancelled(self, interaction: Interaction) -> None:
        await self.replace(interaction, notice(REMEMBERED))


setup = RecordsCog.install
