"""Editing public messages outside any interaction. If Discord refuses, a click catches them up."""

import logging
from contextlib import suppress

import aiohttp
import discord

from bot.services import Services
from bot.services.refusals import Refusal
from bot.ui.board import board, ping, retired
from bot.ui.invitation import invitation_card
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
BACK_OFF = 600  # seconds: Discord bans an address for too many refusals within ten minutes


class Redraws:
    """A rate limit can hold an edit until a newer one has landed, so each is checked afterwards."""

    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._refused_until: dict[int, float] = {}

    async def match(self, match_id: int, message_id: int | None = None) -> None:
        """Bring a game's board up to date, or else the given message."""
        drawn = None
        with suppress(Refusal):  # it was erased with its player
            while (match := await self._services.matches.get(match_id)) != drawn:
                if drawn and drawn.message_id != match.message_id:
                    await self.edit(drawn.channel_id, drawn.message_id, retired(drawn))
                await self.edit(match.channel_id, message_id or match.message_id, board(match))
                drawn = match

    async def invitation(self, invitation_id: int, message_id: int | None = None) -> None:
        """Bring an invitation's message up to date. Once accepted, it is a board."""
        drawn = None
        with suppress(Refusal):
            while (invitation := await self._services.invitations.get(invitation_id)) != drawn:
                if invitation.game_id:
                    await self.match(invitation.game_id, message_id)
                    break
                target = message_id or invitation.message_id
                await self.edit(invitation.host.channel_id, target, invitation_card(invitation))
                drawn = invitation

    async def tell_winner(self, match_id: int) -> None:
        """Ping whoever has been waiting for a move that never came."""
        with suppress(Refusal, *DISCORD_FAILURES):
            match = await self._services.matches.get(match_id)
            winner = None if match.winner is None else match.players[match.winner]
            if winner and not self._was_refused(match.message_id):
                news = ping(match, winner)
                channel = self._client.get_partial_messageable(match.channel_id)
                await channel.send(view=news.view(), allowed_mentions=news.mentions())

    def _was_refused(self, message_id: int | None) -> bool:
        return self._refused_until.get(message_id or 0, 0) > self._services.clocks.now()

    async def edit(self, channel_id: int, message_id: int | None, screen: Screen) -> None:
        if message_id is None or self._was_refused(message_id):
            return
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            await message.edit(view=screen.view(), allowed_mentions=discord.AllowedMentions.none())
        except DISCORD_FAILURES as error:
            log.info("Could not edit message %d in channel %d: %s", message_id, channel_id, error)
            if isinstance(error, discord.Forbidden | discord.NotFound):
                now = self._services.clocks.now()
                recent = {key: until for key, until in self._refused_until.items() if until > now}
                self._refused_until = recent | {message_id: now + BACK_OFF}
