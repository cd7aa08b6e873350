"""What each channel has refused, and when it is worth asking again.

This only keeps notes. The sender writes them, and the outbox reads them. Times are the event
loop's, so setting the system clock changes nothing here.
"""

import asyncio
import math
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, TypeVar

import discord

from bot.policy.days import DAY
from bot.policy.presence import Presence
from bot.publishing.failures import Failure

# These times are in seconds.
BACK_OFF = 600  # Discord bans an address that it has refused too often within ten minutes.
_AFTER_INTERACTION = 1  # The interaction's own answer may be what reopens an archived thread.
_BETWEEN_RETRIES = 8  # This applies when the permissions look right, and yet Discord refuses.
_OLD_MESSAGE_WINDOW = 6  # Discord counts a channel's edits of old messages over this time.
REFUSALS_PER_CHANNEL = 3  # After this many messages, the fault is taken to be the channel's.

_Key = TypeVar("_Key")


class Method(Enum):
    POST = auto()
    EDIT = auto()
    DELETE = auto()


class Token(NamedTuple):
    """An answered interaction. For 15 minutes it can reach a message without any permission."""

    interaction: discord.Interaction
    is_original: bool = False  # The message is its first answer, and not a follow-up.


class Request(NamedTuple):
    method: Method
    channel_id: int
    message_id: int = 0
    nonce: str = ""  # Discord makes a post only once, however often it is sent with one nonce.
    token: Token | None = None  # With none, the request goes to the channel.


@dataclass(slots=True)
class _Refusals:
    """One channel's refusals of one method."""

    until: float = 0
    latest: float = 0
    retries: int = -1
    # Every post has the id 0, so one refused post holds back all the others.
    message_ids: set[int] = field(default_factory=set)
    is_archived: bool = False

    def covers(self, request: Request) -> bool:
        refused = self.message_ids
        return request.message_id in refused or len(refused) >= REFUSALS_PER_CHANNEL


def is_visiting(interaction: discord.Interaction) -> bool:
    """Whether the bot is here only because someone has added it to their own account."""
    if not interaction.guild_id:
        return interaction.context.private_channel
    is_member = interaction.client.get_guild(interaction.guild_id) is not None
    return not is_member and not interaction.is_guild_integration()


def answers_privately(interaction: discord.Interaction) -> bool:
    """Whether Discord will hide even a public answer from everyone else."""
    in_a_server = interaction.guild_id is not None
    return (
        in_a_server and is_visiting(interaction) and not interaction.permissions.use_external_apps
    )


def may_post(interaction: discord.Interaction) -> bool:
    """Whether the bot can post in this channel unasked. It can always answer an interaction."""
    mine, channel = interaction.app_permissions, interaction.channel
    if isinstance(channel, discord.Thread):
        return mine.view_channel and mine.send_messages_in_threads
    needs_connect = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return mine.view_channel and mine.send_messages and (mine.connect or not needs_connect)


def _shows_access(interaction: discord.Interaction, method: Method) -> bool:
    if not interaction.guild_id:
        return True
    if getattr(interaction.channel, "locked", False):
        return False
    if method is Method.POST:
        return may_post(interaction)
    return interaction.app_permissions.view_channel


class ChannelAccess:
    def __init__(self, presence: Presence) -> None:
        self.is_absent = presence.is_absent
        self.gone: set[int] = set()  # deleted channels
        self._refusals: dict[tuple[int, Method], _Refusals] = {}
        self._frozen: dict[Request, float] = {}  # Each must wait until this time.
        self._resting: dict[int, float] = {}  # Until this time, a channel gets only `Urgency.NEWS`.

    def opens_at(self, request: Request) -> float:
        """Return the time from which this request is worth making."""
        thaws = self._frozen.get(request._replace(token=None), 0)
        if request.token:
            thaws = max(thaws, self._frozen.get(request, 0))
            return math.inf if request.token.interaction.is_expired() else thaws
        if self.is_absent(request.channel_id):
            return math.inf
        refusals = self._refusals.get((request.channel_id, request.method))
        return max(thaws, refusals.until) if refusals and refusals.covers(request) else thaws

    def rests_until(self, channel_id: int) -> float:
        return self._resting.get(channel_id, 0)

    def is_archived(self, channel_id: int) -> bool:
        refusals = self._refusals.get((channel_id, Method.EDIT))
        return refusals is not None and refusals.is_archived

    def can_only_answer(self, interaction: discord.Interaction) -> bool:
        """Whether the bot seems unable to edit its messages here, except through a token."""
        channel_id = interaction.channel_id or 0
        is_hidden = bool(interaction.guild_id) and not interaction.app_permissions.view_channel
        return (
            is_hidden or self.is_absent(channel_id) or (channel_id, Method.EDIT) in self._refusals
        )

    def note_refusal(self, request: Request, failure: Failure) -> None:
        """Unless an interaction shows access sooner, each wait is twice as long as the last."""
        first_wait = _BETWEEN_RETRIES if failure is Failure.BLOCKED else BACK_OFF
        now = asyncio.get_running_loop().time()
        refusals = self._refusals.setdefault((request.channel_id, request.method), _Refusals())
        if now >= refusals.until:
            refusals.retries += 1
            refusals.until = now + min(first_wait << refusals.retries, DAY)
            refusals.message_ids.clear()
        refusals.message_ids.add(request.message_id)
        refusals.latest, refusals.is_archived = now, failure is Failure.ARCHIVED

    def note_success(self, request: Request) -> None:
        now = asyncio.get_running_loop().time()
        for method in Method:
            refusals = self._refusals.get((request.channel_id, method))
            has_relented = refusals and method is request.method and refusals.until <= now
            has_reopened = refusals and refusals.is_archived and request.method is Method.POST
            if has_relented or has_reopened:
                del self._refusals[request.channel_id, method]

    def note_interaction(self, interaction: discord.Interaction) -> None:
        """Bring forward the next try of whatever the interaction's permissions allow."""
        now, channel_id = asyncio.get_running_loop().time(), interaction.channel_id or 0
        self.gone.discard(channel_id)
        for method in Method:
            refusals = self._refusals.get((channel_id, method))
            if refusals and now > refusals.until + BACK_OFF:  # Nothing has been refused since.
                del self._refusals[channel_id, method]
            elif refusals and _shows_access(interaction, method):
                # If a retry has failed already, a busy channel must not try at every click.
                soonest = refusals.latest + (_BETWEEN_RETRIES if refusals.retries else 0)
                refusals.until = min(refusals.until, max(now + _AFTER_INTERACTION, soonest))

    def freeze(self, request: Request, seconds: float) -> None:
        """Delay one request. Once several in a channel are delayed, the channel rests too."""
        _hold(self._frozen, request, seconds)
        neighbours = sum(each.channel_id == request.channel_id for each in self._frozen)
        if neighbours >= REFUSALS_PER_CHANNEL:
            self.rest(request.channel_id, min(seconds, _OLD_MESSAGE_WINDOW))

    def rest(self, channel_id: int, seconds: float) -> None:
        _hold(self._resting, channel_id, seconds)


def _hold(waits: dict[_Key, float], key: _Key, seconds: float) -> None:
    """Note when a wait ends, and remove the note then, unless a later one has replaced it."""
    loop = asyncio.get_running_loop()
    waits[key] = ends = loop.time() + seconds
    loop.call_later(seconds, lambda: waits.get(key) == ends and waits.pop(key))
