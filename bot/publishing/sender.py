"""Making the requests that no interaction has asked for, within Discord's rate limits.

discord.py keeps to each channel's limit, which it reads from Discord's headers. It does not keep
to the limit on the whole bot, so every request first waits here for its turn.
"""

import asyncio
import logging
import math
from collections.abc import Callable
from functools import partial

import aiohttp
import discord

from bot.policy.days import DAY
from bot.publishing.channel_access import ChannelAccess
from bot.publishing.request import Request, Token
from bot.publishing.responses import Responses
from bot.publishing.shown import GONE, Shown
from bot.storage.database import Statement
from bot.ui.failures import Failure, failure_of, is_temporary, wait_asked

log = logging.getLogger(__name__)

# Discord allows 50 requests a second. Only 45 are sent, because delays can bunch them up.
_GAP, _BURST = 1 / 45, 2
_LONG_WAIT = 5  # seconds. A channel's ordinary limit is renewed within this time.
# Once this many channels in a row are blocked, the whole bot pauses for this many seconds.
_BLOCKED_WIDELY, _PAUSE = 3, 10


class _MessageMustWait(Exception):
    """This ends a request before discord.py can sleep through a wait for one message."""


class Sender:
    def __init__(
        self,
        client: discord.Client,
        responses: Responses,
        access: ChannelAccess,
        shown: Shown,
        give_up: Callable[[Exception], None],
    ) -> None:
        self._client = client
        self._responses = responses
        self._access = access
        self._shown = shown
        self._give_up = give_up
        self._loop = asyncio.get_running_loop()
        self._next_turn = -math.inf
        self._blocked_in: set[int] = set()

    async def wait_for_turn(self) -> None:
        while self._loop.time() < self._next_turn:
            await asyncio.sleep(self._next_turn - self._loop.time())

    def spend_turn(self) -> None:
        self._next_turn = max(self._next_turn, self._loop.time() - _BURST * _GAP) + _GAP

    async def send(self, request: Request, is_retry: bool) -> list[Statement] | None:
        """Make a request whose turn has come, and return what to store about it.

        A refusal that tells something of the message or its channel is noted, and gives None. Any
        other error of Discord's is raised.
        """
        message_id, token = request.message_id, self._access.token_for(request)
        try:
            with self._responses.read_by(partial(self._read_limits, request)):
                sending = _through_token(request, token) if token else self._to_channel(request)
                if message_id:
                    await self._shown.edit(message_id, request.content or GONE, sending)
                else:
                    message_id = await sending
                    # On a retry, Discord may return an earlier try's message, which is outdated.
                    self._shown.set(message_id, None if is_retry else request.content)
        except _MessageMustWait:
            return None
        except discord.HTTPException as error:
            log.info("Discord refused a request in channel %d: %.200s", request.channel_id, error)
            self._note_or_raise(request, token, error)
            return None
        return request.noting(message_id) if request.noting else []

    async def _read_limits(self, request: Request, response: aiohttp.ClientResponse) -> None:
        has_one_left = response.headers.get("X-RateLimit-Remaining") == "1"
        if response.status == 429 and response.content_type == "application/json":
            body = await response.json()
            wait = body.get("retry_after", 0)
            if not body.get("global") and (body.get("code") or wait > _LONG_WAIT):
                self._access.freeze(request, wait or _LONG_WAIT)
                raise _MessageMustWait
        elif has_one_left and not self._access.token_for(request):  # Tokens have their own limit.
            # Discord will take one more request here for now. It is saved for a board or a ping.
            renewal = float(response.headers["X-RateLimit-Reset-After"])
            self._access.rest(request.channel_id, renewal)

    async def _to_channel(self, request: Request) -> int:
        channel = self._client.get_partial_messageable(request.channel_id)
        message = channel.get_partial_message(request.message_id)
        if not request.content:
            await message.delete()
        elif request.message_id:
            await message.edit(**request.content.message())
        else:
            message = await channel.send(nonce=request.nonce, **request.content.message())
        self._access.note_success(request)
        self._blocked_in.clear()
        return message.id

    def _note_or_raise(
        self, request: Request, token: Token | None, error: discord.HTTPException
    ) -> None:
        failure = failure_of(error)
        if failure is Failure.BLOCKED:
            self._blocked_in.add(request.channel_id)
        if failure is Failure.LIMITED or len(self._blocked_in) >= _BLOCKED_WIDELY:
            pause = wait_asked(error) or (1 if failure is Failure.LIMITED else _PAUSE)
            self._next_turn = max(self._next_turn, self._loop.time() + pause)
        if failure is Failure.MESSAGE_GONE and request.message_id:
            self._shown.set(request.message_id, GONE)
        elif token and not is_temporary(error):
            token.is_refused = True
        elif failure is Failure.CHANNEL_GONE:
            self._access.gone.add(request.channel_id)
        elif failure in (Failure.NO_ACCESS, Failure.BLOCKED) and not token:
            self._access.note_refusal(request, may_pass=failure is Failure.BLOCKED)
        elif failure is Failure.TOKEN_REJECTED:
            self._next_turn += DAY  # Each further request would be a step towards a ban.
            self._give_up(error)
        else:
            raise error


async def _through_token(request: Request, token: Token) -> int:
    answer, message_id = token.interaction, request.message_id
    message = request.content.message() if request.content else {}
    if not message_id:
        return (await answer.followup.send(wait=True, **message)).id
    if token.is_original:
        change = answer.edit_original_response if message else answer.delete_original_response
        await change(**message)
    else:
        amend = answer.followup.edit_message if message else answer.followup.delete_message
        await amend(message_id, **message)
    return message_id
