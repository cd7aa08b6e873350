"""What each channel has refused, and when it is worth asking again."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

import discord

from bot.policy.days import DAY

BACK_OFF = 600  # seconds: Discord bans an address for too many refusals within ten minutes
REFUSALS_PER_CHANNEL = 3
_ANSWER_TIME = 1  # seconds for an answer to land, which may be what reopens a thread
_DOUBT = 8  # seconds between tries where interactions show access and Discord refuses
_GONE_REMEMBERED = 4096


def may_post(interaction: discord.Interaction) -> bool:
    """Whether the bot can post in this channel unasked. It can always answer."""
    mine, in_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
    may_send = mine.send_messages_in_threads if in_thread else mine.send_messages
    return mine.view_channel and may_send


def _shown_by(interaction: discord.Interaction) -> tuple[bool, bool]:
    """Whether the bot can edit there, and whether it can post."""
    if not interaction.guild_id:
        return True, True
    if getattr(interaction.channel, "locked", False):
        return False, False
    may_send = may_post(interaction)
    return may_send or interaction.app_permissions.view_channel, may_send


@dataclass(slots=True)
class _Refusals:
    timer: asyncio.TimerHandle  # to try again or, once that has worked, to forget them
    edits: set[int] = field(default_factory=set)  # by message
    posts: bool = False
    is_archived: bool = False
    latest: float = 0
    tries: int = 0

    def __bool__(self) -> bool:
        return bool(self.edits or self.posts)


class Access:
    """`reopened` is told of a channel whenever something that it refused may be tried again."""

    def __init__(self) -> None:
        self.reopened: Callable[[int], None] = lambda channel_id: None
        self._refusals: dict[int, _Refusals] = {}
        self._frozen: dict[int, dict[int, float]] = {}  # by channel and message: until when
        # Oldest first. An id alone would not do: a thread has the id of the message that began it.
        self._gone: dict[tuple[int, int | None], None] = {}
        self._lacking: dict[int, tuple[bool, bool]] = {}  # as the last interaction there showed

    def is_gone(self, channel_id: int, message_id: int | None = None) -> bool:
        return (channel_id, None) in self._gone or (channel_id, message_id) in self._gone

    def refuses_edits(self, channel_id: int, message_id: int) -> bool:
        if not (refusals := self._refusals.get(channel_id)):
            return False
        enough = 1 if refusals.tries else REFUSALS_PER_CHANNEL
        return message_id in refusals.edits or len(refusals.edits) >= enough

    def refuses_posts(self, channel_id: int) -> bool:
        return channel_id in self._refusals and self._refusals[channel_id].posts

    def is_archived(self, channel_id: int) -> bool:
        return channel_id in self._refusals and self._refusals[channel_id].is_archived

    def frozen(self, channel_id: int) -> dict[int, float]:
        return self._frozen.get(channel_id, {})

    def note_gone(self, channel_id: int, message_id: int | None = None) -> None:
        self._gone[channel_id, message_id] = None
        if len(self._gone) > _GONE_REMEMBERED:
            del self._gone[next(iter(self._gone))]

    def note_refusal(self, channel_id: int, message_id: int | None, is_archived: bool) -> None:
        """With no word from anyone, it is tried again after ten minutes, then twenty…"""
        loop, refusals = asyncio.get_running_loop(), self._refusals.get(channel_id)
        if not refusals:
            tries = 0
            if refusals is not None:
                refusals.timer.cancel()
                tries = refusals.tries + 1
            wait = min(BACK_OFF << min(tries, 10), DAY)
            timer = loop.call_later(wait, self._reopen, channel_id)
            refusals = self._refusals[channel_id] = _Refusals(timer, tries=tries)
        if message_id:
            refusals.edits.add(message_id)
        refusals.posts |= not message_id
        refusals.is_archived |= is_archived
        refusals.latest = loop.time()

    def note_post(self, channel_id: int) -> None:
        """A post reopens an archived thread."""
        if self.is_archived(channel_id):
            self._reopen(channel_id)

    def freeze(self, channel_id: int, message_id: int, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        self._frozen.setdefault(channel_id, {})[message_id] = loop.time() + seconds
        loop.call_later(seconds, self._thaw, channel_id, message_id)

    def note_interaction(self, interaction: discord.Interaction) -> None:
        if not (channel_id := interaction.channel_id):
            return
        self._gone.pop((channel_id, None), None)
        may_edit, may_send = shown = _shown_by(interaction)
        has_changed = self._lacking.pop(channel_id, shown) != shown
        if not may_send:
            self._lacking[channel_id] = shown
        refusals = self._refusals.get(channel_id)
        if not refusals or not ((refusals.edits and may_edit) or (refusals.posts and may_send)):
            return
        if has_changed:
            self._reopen(channel_id)
            return
        # Its permissions look as they did, so a busy channel must not try at every click.
        loop = asyncio.get_running_loop()
        doubt = _DOUBT if refusals.tries else 0
        due = max(loop.time() + _ANSWER_TIME, refusals.latest + doubt)
        if due < refusals.timer.when():
            refusals.timer.cancel()
            refusals.timer = loop.call_at(due, self._reopen, channel_id)

    def _reopen(self, channel_id: int) -> None:
        earlier = self._refusals[channel_id]
        earlier.timer.cancel()
        forget = asyncio.get_running_loop().call_later(BACK_OFF, self._refusals.pop, channel_id)
        self._refusals[channel_id] = _Refusals(forget, tries=earlier.tries)
        self.reopened(channel_id)

    def _thaw(self, channel_id: int, message_id: int) -> None:
        self.frozen(channel_id).pop(message_id, None)
        if not self.frozen(channel_id):
            self._frozen.pop(channel_id, None)
        self.reopened(channel_id)
