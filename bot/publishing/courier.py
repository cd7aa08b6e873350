"""Requests to a channel outside any interaction: paced, and not repeated while it refuses."""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import aiohttp
import discord

from bot.publishing.access import REFUSALS_PER_CHANNEL, Access
from bot.publishing.debt import Urgency
from bot.publishing.failures import Failure, failure_of, wait_asked
from bot.publishing.responses import Responses

log = logging.getLogger(__name__)

# Discord allows 50 requests in a second, and so at most this rate after this burst.
_GAP, _BURST = 1 / 45, 4
_MOST_IN_A_SECOND = 46  # the rest are for those that bunch on the way
_LONGEST_LINE = {Urgency.NEWS: math.inf, Urgency.TALLY: 8 * _GAP, Urgency.TIDYING: 2 * _GAP}
_PAUSE_WHEN_LIMITED = 1
_BLOCKED_WIDELY, _PAUSE_WHEN_BLOCKED = 3, 10  # channels in a row, and seconds
_USUAL_FREEZE = 6  # seconds, for a refusal to edit an old message that names no wait


class _EditedTooOften(Exception):
    def __init__(self, wait: float) -> None:
        self.wait = wait


class Courier:
    """A refusal is noted in `access`. A failure of Discord as a whole is raised, for another try.

    discord.py keeps to each channel's limit, from Discord's headers, but not to the overall one.
    """

    def __init__(
        self, client: discord.Client, now: Callable[[], float], responses: Responses | None = None
    ) -> None:
        self.access = Access()
        self.is_waiting: Callable[[int, int], bool] = lambda channel_id, least_urgency: False
        self._responses = responses or Responses()
        self.token_rejected: Callable[[Exception], None] = lambda error: None
        self._has_token = True
        self._channel = client.get_partial_messageable
        self._last_turn = self._paused_until = -math.inf
        self._departures = deque([-math.inf] * _MOST_IN_A_SECOND, _MOST_IN_A_SECOND)
        self._last_edit_kept: dict[int, float] = {}  # by channel: until its limit is renewed
        self._blocked_in: set[int] = set()

    async def turn(self) -> None:
        """Wait until one more request may be made."""
        clock = asyncio.get_running_loop().time
        while True:
            if not self._has_token:  # each further request is a step towards a ban
                await asyncio.Future()
            now = clock()
            self._last_turn = max(self._last_turn + _GAP, now - _BURST * _GAP, self._paused_until)
            if (due := self._last_turn) <= now:
                return
            await asyncio.sleep(due - now)
            stalled = clock() > due + _BURST * _GAP  # and so many have woken together
            if not stalled and due >= self._paused_until and self._has_token:
                return

    async def turn_for(self, urgency: Urgency, channel_id: int) -> None:
        """A chore joins the line only when it is short, so news never waits long behind chores.

        It joins at once if it is holding up something more urgent in its own channel.
        """
        clock, longest = asyncio.get_running_loop().time, _LONGEST_LINE[urgency]
        while (line := self._last_turn - clock()) > longest:
            if self.is_waiting(channel_id, urgency + 1):
                break
            await asyncio.sleep(line)
        await self.turn()

    async def _depart(self) -> None:
        """A slow disk can hold many requests after their turns, and then let them go together."""
        clock = asyncio.get_running_loop().time
        while (wait := self._departures[0] + 1 - clock()) > 0:
            await asyncio.sleep(wait)
        self._departures.append(clock())

    def rest_from_chores(self, channel_id: int) -> float:
        """Seconds for which chores should leave a channel alone.

        They leave its last edit to news, and stop trying old messages once several must wait.
        """
        now, frozen = asyncio.get_running_loop().time(), self.access.frozen(channel_id)
        thaw = min(frozen.values()) if len(frozen) >= REFUSALS_PER_CHANNEL else now
        return max(self._last_edit_kept.get(channel_id, now), thaw, now) - now

    def may_edit(self, channel_id: int, message_id: int) -> bool:
        return not (
            self.access.is_gone(channel_id, message_id)
            or self.access.refuses_edits(channel_id, message_id)
            or message_id in self.access.frozen(channel_id)
        )

    def must_wait(self, channel_id: int, message_id: int | None = None) -> bool:
        """Whether an edit of that message or, with None, a post is refused, but only for now."""
        may = self.may_edit(channel_id, message_id) if message_id else self.may_send(channel_id)
        return not may and not self.access.is_gone(channel_id, message_id)

    def may_send(self, channel_id: int) -> bool:
        return not self.is_shut_out(channel_id)

    def is_shut_out(self, channel_id: int) -> bool:
        """Whether the channel is gone, or refuses the bot's posts."""
        return self.access.is_gone(channel_id) or self.access.refuses_posts(channel_id)

    async def rewrite(self, channel_id: int, message_id: int, **message: Any) -> None:
        await self._depart()
        read = partial(self._read_limits, channel_id)
        with self._noting_refusal(channel_id, message_id), self._responses.read_by(read):
            await self._channel(channel_id).get_partial_message(message_id).edit(**message)

    async def send(self, channel_id: int, nonce: str, **message: Any) -> int | None:
        """Gives the new message's id. Discord posts once, however often it gets one `nonce`."""
        await self._depart()
        with self._noting_refusal(channel_id, None):
            posted = await self._channel(channel_id).send(nonce=nonce, **message)
            self.access.note_post(channel_id)
            return int(posted.id)
        return None

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self._depart()
        read = partial(self._read_limits, channel_id)
        with self._noting_refusal(channel_id, message_id), self._responses.read_by(read):
            await self._channel(channel_id).get_partial_message(message_id).delete()

    async def _read_limits(self, channel_id: int, response: aiohttp.ClientResponse) -> None:
        if response.status == 429 and response.content_type == "application/json":
            body = await response.json()
            if failure_of(429, body.get("code", 0)) is Failure.EDITED_TOO_OFTEN:
                raise _EditedTooOften(body.get("retry_after", _USUAL_FREEZE))
        elif response.headers.get("X-RateLimit-Remaining") == "1":
            loop, wait = (
                asyncio.get_running_loop(),
                float(response.headers["X-RateLimit-Reset-After"]),
            )
            self._last_edit_kept[channel_id] = loop.time() + wait
            loop.call_later(wait, self._last_edit_kept.pop, channel_id, None)

    def _pause(self, seconds: float) -> None:
        self._paused_until = max(self._paused_until, asyncio.get_running_loop().time() + seconds)

    @contextmanager
    def _noting_refusal(self, channel_id: int, message_id: int | None) -> Iterator[None]:
        try:
            yield
        except _EditedTooOften as refusal:
            assert message_id
            self.access.freeze(channel_id, message_id, refusal.wait)
        except discord.HTTPException as error:
            if not self._note(error, channel_id, message_id):
                raise
            log.info("Discord refused a request in channel %d: %s", channel_id, error)
        else:
            self._blocked_in.clear()

    def _note(self, error: discord.HTTPException, channel_id: int, message_id: int | None) -> bool:
        """Says whether the error was about this channel or message."""
        match failure := failure_of(error.status, error.code):
            case Failure.NO_ACCESS | Failure.ARCHIVED:
                self.access.note_refusal(channel_id, message_id, failure is Failure.ARCHIVED)
            case Failure.CHANNEL_GONE:
                self.access.note_gone(channel_id)
            case Failure.EDITED_TOO_OFTEN if message_id:
                self.access.freeze(channel_id, message_id, wait_asked(error) or _USUAL_FREEZE)
            case Failure.HOPELESS if message_id:
                self.access.note_gone(channel_id, message_id)
            case Failure.HOPELESS:
                pass
            case _:
                self._hold_back(failure, error, channel_id)
                return False
        return True

    def _hold_back(self, failure: Failure, error: discord.HTTPException, channel_id: int) -> None:
        if failure is Failure.TOKEN_REJECTED:
            self._has_token = False
            self.token_rejected(error)
        elif failure is Failure.LIMITED:
            self._pause(wait_asked(error) or _PAUSE_WHEN_LIMITED)
        elif failure is Failure.BLOCKED:
            self._blocked_in.add(channel_id)
            if len(self._blocked_in) >= _BLOCKED_WIDELY:
                self._pause(wait_asked(error) or _PAUSE_WHEN_BLOCKED)
