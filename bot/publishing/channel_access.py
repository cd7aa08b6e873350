"""What each channel has refused, when it is worth asking again, and which tokens can stand in.

This only keeps notes. The sender writes them, and the outbox reads them. Times are the event
loop's, so setting the system clock changes nothing here.
"""

import asyncio
import math
from dataclasses import dataclass, field
from http import HTTPMethod
from typing import TypeVar

import discord

from bot.policy.days import DAY
from bot.policy.presence import Presence
from bot.publishing.request import Key, Request, Token, Urgency
from bot.ui.places import may_edit, may_post

# These times are in seconds.
BACK_OFF = 600  # Discord bans an address that it has refused too often within ten minutes.
_TOKEN_LIFE = 15 * 60
_BETWEEN_RETRIES = 8  # This applies when the permissions look right, and yet Discord refuses.
_OLD_MESSAGE_WINDOW = 6  # Discord counts a channel's edits of old messages over this time.
REFUSALS_PER_CHANNEL = 3  # After this many messages, the fault is taken to be the channel's.

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


@dataclass(slots=True)
class _Refusals:
    """One channel's refusals of one method."""

    until: float = 0
    latest: float = 0
    retries: int = -1
    # Every post has the id 0, so one refused post holds back all the others.
    message_ids: set[int] = field(default_factory=set)


class ChannelAccess:
    def __init__(self, presence: Presence) -> None:
        self.is_absent = presence.is_absent
        self.gone: set[int] = set()  # deleted channels
        self.tokens: dict[int, Token] = {}  # by the message that each can reach
        self._loop = asyncio.get_running_loop()
        self._refusals: dict[tuple[int, HTTPMethod], _Refusals] = {}
        self._frozen: dict[Key, float] = {}  # when each may be made
        self._resting: dict[int, float] = {}  # Until this time, a channel gets only `Urgency.NEWS`.

    def opens_at(self, request: Request) -> float:
        """Return the time from which this request is worth making."""
        return max(
            0 if self.token_for(request) else self._channel_opens_at(request),
            self._frozen.get(request.key, 0),
            self._resting.get(request.channel_id, 0) if request.urgency < Urgency.NEWS else 0,
        )

    def token_for(self, request: Request) -> Token | None:
        """Return a token through which to make a request, or None if the channel should take it."""
        token = request.token or self.tokens.get(request.message_id)
        works = token and not token.is_refused and not token.interaction.is_expired()
        # A ping that follows up an answer uses none of the channel's limit. But where edits are
        # refused, the thread may be archived, and only a post is sure to reopen it.
        follows_up = request.token and (request.channel_id, HTTPMethod.PATCH) not in self._refusals
        return token if works and (follows_up or self.is_shut_to(request)) else None

    def is_shut_to(self, request: Request) -> bool:
        return self._channel_opens_at(request) > self._loop.time()

    def _channel_opens_at(self, request: Request) -> float:
        if self.is_absent(request.channel_id):
            return math.inf
        refusals = self._refusals.get((request.channel_id, request.method), _Refusals())
        refused = refusals.message_ids
        is_covered = request.message_id in refused or len(refused) >= REFUSALS_PER_CHANNEL
        return refusals.until if is_covered else 0

    def can_only_answer(self, interaction: discord.Interaction) -> bool:
        """Whether the bot seems unable to edit its messages here, except through a token."""
        channel_id = interaction.channel_id or 0
        was_refused = (channel_id, HTTPMethod.PATCH) in self._refusals
        return was_refused or self.is_absent(channel_id) or not may_edit(interaction)

    def keep_token(self, message_id: int, token: Token) -> None:
        _keep_for(_TOKEN_LIFE, self.tokens, message_id, token)

    def note_refusal(self, request: Request, may_pass: bool) -> None:
        """Unless there is a sign of access sooner, each wait is twice as long as the last."""
        refusals = self._refusals.setdefault((request.channel_id, request.method), _Refusals())
        refusals.latest = self._loop.time()
        if refusals.latest >= refusals.until:
            refusals.retries += 1
            first_wait = _BETWEEN_RETRIES if may_pass else BACK_OFF
            refusals.until = refusals.latest + min(first_wait << refusals.retries, DAY)
            refusals.message_ids.clear()
        refusals.message_ids.add(request.message_id)

    def note_success(self, request: Request) -> None:
        key = request.channel_id, request.method
        if key in self._refusals and self._refusals[key].until <= self._loop.time():
            del self._refusals[key]
        if request.method is HTTPMethod.POST:  # A post reopens an archived thread.
            self._retry_sooner(request.channel_id, can_post=False, can_edit=True, wait=0)

    def note_interaction(self, interaction: discord.Interaction) -> None:
        channel_id = interaction.channel_id or 0
        self.gone.discard(channel_id)
        if self._refusals:
            # Its own answer may be what reopens an archived thread, so that is given a second.
            self._retry_sooner(channel_id, may_post(interaction), may_edit(interaction), wait=1)

    def _retry_sooner(self, channel_id: int, can_post: bool, can_edit: bool, wait: float) -> None:
        """Bring forward the next try of whatever the channel now seems to allow."""
        for method in HTTPMethod.POST, HTTPMethod.PATCH, HTTPMethod.DELETE:
            refusals, now = self._refusals.get((channel_id, method)), self._loop.time()
            if refusals and now > refusals.until + BACK_OFF:  # Nothing has been refused since.
                del self._refusals[channel_id, method]
            elif refusals and (can_post if method is HTTPMethod.POST else can_edit):
                # If a retry has failed already, a busy channel must not try at every click.
                soonest = refusals.latest + (_BETWEEN_RETRIES if refusals.retries else 0)
                refusals.until = min(refusals.until, max(now + wait, soonest))

    def freeze(self, request: Request, seconds: float) -> None:
        """Delay one request. Once several in a channel are delayed, the channel rests too."""
        _keep_for(seconds, self._frozen, request.key, self._loop.time() + seconds)
        if sum(each[0] == request.channel_id for each in self._frozen) >= REFUSALS_PER_CHANNEL:
            self.rest(request.channel_id, min(seconds, _OLD_MESSAGE_WINDOW))

    def rest(self, channel_id: int, seconds: float) -> None:
        _keep_for(seconds, self._resting, channel_id, self._loop.time() + seconds)


def _keep_for(seconds: float, notes: dict[_Key, _Value], key: _Key, value: _Value) -> None:
    """Make a note, and remove it after so many seconds, unless a later one has replaced it."""
    notes[key] = value
    asyncio.get_running_loop().call_later(
        seconds, lambda: notes.get(key) is value and notes.pop(key)
    )
