"""An extension as it could have been written for 1.0.0, with that release's paths."""

import asyncio

from bot.feature import Feature, caller, command, remember
from bot.nim.opponent import Level
from bot.ui.board import board
from discord import Interaction

from bot.storage.models import Terms
from bot.ui.screen import send


class Extra(Feature):
    def __init__(self, bot):
        super().__init__(bot)
        self.presses = []

    @Feature.listener()
    async def on_interaction(self, interaction):
        if interaction.message:
            await asyncio.sleep(1)
            self.presses.append((interaction.data["custom_id"], interaction.message.id))

    @command
    async def quick(self, interaction: Interaction, pause: int = 0) -> None:
        """Start a game, and post its board by hand"""
        matches = self.services.matches
        match = await matches.play_bot(caller(interaction), Terms(heaps=(9, 9)), Level.PERFECT)
        await asyncio.sleep(pause)
        message_id = await send(interaction, board(match), public=True)
        await remember(matches.remember_message(match, message_id))


setup = Extra.install
