"""Telling whoever posted a puzzle that its tally cannot be kept up to date."""

from contextlib import suppress

from discord import Interaction

from bot.features.puzzles.ui.notices import FROZEN_TALLY
from bot.ui.screen import Screen
from bot.ui.sending import DISCORD_FAILURES, send


class Setters:
    """A setter can be told in private only while their interaction lasts."""

    def __init__(self) -> None:
        self._by_message: dict[int, tuple[Interaction, Screen]] = {}

    async def posted(self, message_id: int, interaction: Interaction) -> None:
        self._by_message = {k: v for k, v in self._by_message.items() if not v[0].is_expired()}
        self._by_message[message_id] = interaction, FROZEN_TALLY.spoken()
        if interaction.guild_id and not interaction.app_permissions.view_channel:
            await self.warn(message_id)

    async def warn(self, message_id: int) -> None:
        interaction, warning = self._by_message.pop(message_id, (None, FROZEN_TALLY))
        if interaction and not interaction.is_expired():
            with suppress(*DISCORD_FAILURES):
                await send(interaction, warning)
