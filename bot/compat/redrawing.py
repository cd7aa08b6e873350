"""Ways to redraw and ping by hand. The bot needs none, but extensions of 1.0 may call them."""

import logging
from collections.abc import Awaitable

import discord
from discord.ext import commands

from bot.features.play.matches import Update
from bot.publishing.redraws import Redraws
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)


class RedrawRequests(commands.AutoShardedBot):
    redraws: Redraws

    def match_changed(self, match_id: int) -> None:
        self.dispatch("match_changed", match_id)

    def clock_ran_out(self, match_id: int) -> None:
        self.dispatch("clock_ran_out", match_id)

    def invitation_changed(self, invitation_id: int) -> None:
        self.dispatch("invitation_changed", invitation_id)

    async def on_match_changed(self, match_id: int) -> None:
        await self.redraws.match(match_id)

    async def on_clock_ran_out(self, match_id: int) -> None:
        await self.redraws.tell_winner(match_id)

    async def on_invitation_changed(self, invitation_id: int) -> None:
        await self.redraws.invitation(invitation_id)


async def remember(note: Awaitable[None]) -> None:
    """Store a message's id. The answer is already out, so a failure is no cause to apologise."""
    try:
        await note
    except StorageError as error:
        log.warning("Could not store a message id: %s", error)


async def ping(interaction: discord.Interaction, update: Update) -> None:
    """Nothing is left to do: the commit that made `update` has already ordered its ping."""
