"""Editing public messages outside any interaction. If Discord refuses, a click catches them up."""

import logging
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import discord

from bot.services import Services
from bot.services.refusals import Refusal
from bot.ui.board import board, ping, retired
from bot.ui.invitation import invitation_card
from bot.ui.puzzle import puzzle_card
from bot.ui.screen import DISCORD_FAILURES, Screen

log = logging.getLogger(__name__)

BACK_OFF = 600  # seconds: Discord bans an address for too many refusals within ten minutes
REFUSALS_PER_CHANNEL = 3
_MESSAGE_GONE = 10008


class _Refused(NamedTuple):
    until: float
    channel_id: int | None
    message_id: int | None


class Redraws:
    """A rate limit can hold an edit until a newer one has landed, so a game is checked after it."""

    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._refused: deque[_Refused] = deque()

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

    async def puzzle(self, puzzle_id: int, channel_id: int, message_id: int) -> None:
        """Bring a shared puzzle's tally up to date."""
        with suppress(Refusal):
            puzzle = await self._services.puzzles.get(puzzle_id)
            await self.edit(channel_id, message_id, puzzle_card(puzzle))

    async def tell_winner(self, match_id: int) -> None:
        """Ping whoever has been waiting for a move that never came."""
        with suppress(Refusal):
            match = await self._services.matches.get(match_id)
            winner = None if match.winner is None else match.players[match.winner]
            if winner and not self._refusals(match.channel_id):
                news = ping(match, winner)
                with self._noting_failure(match.channel_id, None):
                    channel = self._client.get_partial_messageable(match.channel_id)
                    await channel.send(view=news.view(), allowed_mentions=news.mentions())

    async def edit(self, channel_id: int, message_id: int | None, screen: Screen) -> None:
        shut_out = self._refusals(channel_id) >= REFUSALS_PER_CHANNEL
        if not message_id or shut_out or any(r.message_id == message_id for r in self._refused):
            return
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        with self._noting_failure(channel_id, message_id):
            await message.edit(view=screen.view(), allowed_mentions=discord.AllowedMentions.none())

    def _refusals(self, channel_id: int) -> int:
        while self._refused and self._refused[0].until <= self._services.clocks.now():
            self._refused.popleft()
        return sum(refused.channel_id == channel_id for refused in self._refused)

    @contextmanager
    def _noting_failure(self, channel_id: int, message_id: int | None) -> Iterator[None]:
        try:
            yield
        except DISCORD_FAILURES as error:
            log.info("Could not update channel %d: %s", channel_id, error)
            if isinstance(error, discord.HTTPException) and error.status < 500:
                blamed = None if error.code == _MESSAGE_GONE else channel_id
                until = self._services.clocks.now() + BACK_OFF
                self._refused.append(_Refused(until, blamed, message_id))
