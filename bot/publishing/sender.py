"""Making the requests that no interaction has asked for, within Discord's rate limits.

discord.py keeps to each channel's limit, which it reads from Discord's headers. It does not keep
to the limit on the whole bot, so every request to a channel first waits here for its turn.
"""

import asyncio
import logging
import math
from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import Any

import aiohttp
import discord

from bot.publishing.channel_access import BACK_OFF, ChannelAccess, Method, Request, Token
from bot.publishing.failures import Failure, failure_of, is_temporary, wait_asked
from bot.publishing.responses import Responses

log = logging.getLogger(__name__)

# Discord allows 50 requests a second. Only 45 are sent, because delays can bunch them up.
_GAP, _BURST = 1 / 45, 2
_LONG_WAIT = 5  # seconds. A channel's ordinary limit is renewed within this time.
# When this many channels in a row are blocked, the whole bot waits this many seconds.
_BLOCKED_WIDELY, _PAUSE_WHEN_BLOCKED = 3, 10


class Urgency(IntEnum):
    TIDYING = 0  # old boards and pings, closed cards, and what `forget` leaves behind
    TALLY = 1  # puzzle and class cards, and deadlines that have moved
    NEWS = 2  # boards, invitations and pings


class Refused(Exception):
    """Discord refused a request, and `ChannelAccess` now knows when to make it again."""


class MessageGone(Exception):
    pass


class Sender:
    def __init__(
        self,
        client: discord.Client,
        responses: Responses,
        access: ChannelAccess,
        give_up: Callable[[Exception], None],
    ) -> None:
        self._client = client
        self._responses = responses
        self._access = access
        self._give_up = give_up
        self._line: dict[int, tuple[Urgency, Callable[[], None]]] = {}  # by channel, oldest first
        self._next_turn = -math.inf
        self._timer: asyncio.TimerHandle | None = None
        self._blocked_in: set[int] = set()

    def take_turn(self, channel_id: int, urgency: Urgency, later: Callable[[], None]) -> bool:
        """Return True if a request may leave now. Otherwise `later` is called when one may.

        The most urgent channel goes first. One that asks again keeps its place among its equals.
        """
        if not self._line and self._spend_turn():
            return True
        self._line[channel_id] = urgency, later
        self._await_next_turn()
        return False

    def _spend_turn(self) -> bool:
        now = asyncio.get_running_loop().time()
        if now < self._next_turn:
            return False
        self._next_turn = max(self._next_turn, now - _BURST * _GAP) + _GAP
        return True

    def _await_next_turn(self) -> None:
        if self._line and not self._timer and self._next_turn < math.inf:
            self._timer = asyncio.get_running_loop().call_at(self._next_turn, self._give_turns)

    def _give_turns(self) -> None:
        self._timer = None
        while self._line and self._spend_turn():
            channel_id = max(self._line, key=lambda each: self._line[each][0])
            _urgency, later = self._line.pop(channel_id)
            later()
        self._await_next_turn()

    def _pause(self, seconds: float) -> None:
        self._next_turn = max(self._next_turn, asyncio.get_running_loop().time() + seconds)

    async def send(self, request: Request, message: dict[str, Any]) -> int:
        """Make a request whose turn has come, and return the id of its message.

        Raises Refused or MessageGone, or else Discord's own error if waiting may mend it.
        """
        try:
            with self._responses.read_by(partial(self._read_limits, request)):
                if request.token:
                    return await _through_token(request, request.token, message)
                return await self._to_channel(request, message)
        except discord.HTTPException as error:
            log.info("Discord refused a request in channel %d: %.200s", request.channel_id, error)
            self._note(request, error)
            raise

    async def _read_limits(self, request: Request, response: aiohttp.ClientResponse) -> None:
        if response.status == 429 and response.content_type == "application/json":
            body = await response.json()
            wait = body.get("retry_after", 0)
            if not body.get("global") and (body.get("code") or wait > _LONG_WAIT):
                self._access.freeze(request._replace(token=None), wait or _LONG_WAIT)
                raise Refused
        elif response.headers.get("X-RateLimit-Remaining") == "1" and not request.token:
            # Discord will take one more request here for now. It is saved for a board or a ping.
            renewal = float(response.headers["X-RateLimit-Reset-After"])
            self._access.rest(request.channel_id, renewal)

    async def _to_channel(self, request: Request, message: dict[str, Any]) -> int:
        channel = self._client.get_partial_messageable(request.channel_id)
        message_id = request.message_id
        match request.method:
            case Method.POST:
                message_id = (await channel.send(nonce=request.nonce, **message)).id
            case Method.EDIT:
                await channel.get_partial_message(message_id).edit(**message)
            case Method.DELETE:
                await channel.get_partial_message(message_id).delete()
        self._access.note_success(request)
        self._blocked_in.clear()
        return message_id

    def _note(self, request: Request, error: discord.HTTPException) -> None:
        """Note an error. Raise MessageGone or Refused if it concerns one message or channel."""
        failure = failure_of(error.status, error.code)
        if failure is Failure.MESSAGE_GONE and request.message_id:
            raise MessageGone
        if request.token:
            if not is_temporary(error):
                self._access.freeze(request, BACK_OFF)
                raise Refused
        elif failure is Failure.CHANNEL_GONE:
            self._access.gone.add(request.channel_id)
            raise Refused
        elif failure in (Failure.NO_ACCESS, Failure.ARCHIVED, Failure.BLOCKED):
            self._access.note_refusal(request, failure)
            if failure is Failure.BLOCKED:
                self._blocked_in.add(request.channel_id)
                if len(self._blocked_in) >= _BLOCKED_WIDELY:
                    self._pause(wait_asked(error) or _PAUSE_WHEN_BLOCKED)
            raise Refused
        elif failure is Failure.TOKEN_REJECTED:
            self._pause(math.inf)  # Each further request would be a step towards a ban.
            self._give_up(error)
        elif failure is Failure.LIMITED:
            self._pause(wait_asked(error) or 1)


async def _through_token(request: Request, token: Token, message: dict[str, Any]) -> int:
    """An interaction's token needs no permission, and does not count towards the bot's limits."""
    interaction, message_id = token.interaction, request.message_id
    match request.method:
        case Method.POST:
            message_id = (await interaction.followup.send(wait=True, **message)).id
        case Method.EDIT if token.is_original:
            await interaction.edit_original_response(**message)
        case Method.EDIT:
            await interaction.followup.edit_message(message_id, **message)
        case Method.DELETE if token.is_original:
            await interaction.delete_original_response()
        case Method.DELETE:
            await interaction.followup.delete_message(message_id)
    return message_id
