"""Requests to a channel outside any interaction: paced, and never repeated once refused."""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import discord

log = logging.getLogger(__name__)

BACK_OFF = 600  # seconds: Discord bans an address for too many refusals within ten minutes
REFUSALS_PER_CHANNEL = 3
# Discord allows 50 requests in a second, and so at most this rate after this burst.
_GAP, _BURST = 1 / 45, 4
_PAUSE_WHEN_LIMITED = 1
_MESSAGE_GONE, _EDITED_TOO_OFTEN = 10008, 30046


class _Refused(NamedTuple):
    until: float
    channel_id: int | None
    message_id: int | None
    status: int


class Courier:
    """A refusal is noted and swallowed. A failure that may pass is raised, to be tried again.

    discord.py keeps to each channel's limit, from Discord's headers, but not to the overall one.
    """

    def __init__(self, client: discord.Client, now: Callable[[], float]) -> None:
        self._channel = client.get_partial_messageable
        self._now = now
        self._refused: deque[_Refused] = deque()
        self._last_turn = self._paused_until = -math.inf

    async def turn(self) -> None:
        """Wait until one more request may be made."""
        clock = asyncio.get_running_loop().time
        while True:
            now = clock()
            self._last_turn = max(self._last_turn + _GAP, now - _BURST * _GAP, self._paused_until)
            if (due := self._last_turn) <= now:
                return
            await asyncio.sleep(due - now)
            stalled = clock() > due + _BURST * _GAP  # and so many have woken together
            if not stalled and due >= self._paused_until:
                return

    def may_edit(self, channel_id: int, message_id: int) -> bool:
        return self._refusals(channel_id) < REFUSALS_PER_CHANNEL and not any(
            refused.message_id == message_id for refused in self._refused
        )

    def may_send(self, channel_id: int) -> bool:
        return not self._refusals(channel_id)

    def is_shut_out(self, channel_id: int) -> bool:
        """Whether the channel's latest refusal said that it is gone, or closed to the bot."""
        statuses = [refused.status for refused in self._refused if refused.channel_id == channel_id]
        return bool(statuses) and statuses[-1] in (403, 404)

    async def edit(self, channel_id: int, message_id: int, view: discord.ui.LayoutView) -> None:
        message = self._channel(channel_id).get_partial_message(message_id)
        with self._noting_refusal(channel_id, message_id):
            await message.edit(view=view, allowed_mentions=discord.AllowedMentions.none())

    async def send(self, channel_id: int, nonce: str, **message: Any) -> int | None:
        """Gives the new message's id. Discord posts once, however often it gets one `nonce`."""
        with self._noting_refusal(channel_id, None):
            return int((await self._channel(channel_id).send(nonce=nonce, **message)).id)
        return None

    async def delete(self, channel_id: int, message_id: int) -> None:
        with self._noting_refusal(channel_id, message_id):
            await self._channel(channel_id).get_partial_message(message_id).delete()

    def _refusals(self, channel_id: int) -> int:
        while self._refused and self._refused[0].until <= self._now():
            self._refused.popleft()
        return sum(refused.channel_id == channel_id for refused in self._refused)

    @contextmanager
    def _noting_refusal(self, channel_id: int, message_id: int | None) -> Iterator[None]:
        try:
            yield
        except discord.HTTPException as error:
            if error.status == 429:
                self._paused_until = asyncio.get_running_loop().time() + _PAUSE_WHEN_LIMITED
            if error.status in (401, 429) or error.status >= 500 or error.code == _EDITED_TOO_OFTEN:
                raise
            log.info("Discord refused a request in channel %d: %s", channel_id, error)
            blamed = None if error.code == _MESSAGE_GONE else channel_id
            self._refused.append(_Refused(self._now() + BACK_OFF, blamed, message_id, error.status))
