"""Reading one row afresh, and making a channel match it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import discord

from bot.publishing.courier import Courier
from bot.publishing.setters import Setters
from bot.publishing.views import Shown, View, own_message, read, view_of
from bot.storage import matches, posts
from bot.storage.database import Database
from bot.storage.models import Invitation, Kind, Match, Ping, Subject
from bot.ui import pings
from bot.ui.screen import DISCORD_FAILURES, pinging

_Request = Callable[[], Awaitable[None]]


@dataclass(slots=True)
class Debt:
    """What is owed to the messages that show one subject."""

    subject: Subject
    changes: int = 0
    answers: int = 0  # to interactions, under way and showing the subject
    awaited: int = 0  # those of them that are not yet overdue
    failures: int = 0
    gave_way: bool = False  # to the channel's other debts, before withdrawing its pings
    unnoted: set[int] = field(default_factory=set)  # messages not yet in the database
    interaction: discord.Interaction | None = None  # the last that showed the subject


class Painter:
    """Each request is planned from a reading made after the wait for its turn."""

    def __init__(self, db: Database, courier: Courier, shown: Shown, setters: Setters) -> None:
        self._db = db
        self._courier = courier
        self._shown = shown
        self._setters = setters

    async def note_messages(self, debt: Debt) -> None:
        for message_id in list(debt.unnoted):
            await posts.add(self._db, debt.subject, message_id)
            debt.unnoted.discard(message_id)

    async def pay(self, debt: Debt) -> None:
        """Raises a failure that may pass. Does nothing while an answer is awaited."""
        subject = debt.subject
        await self.note_messages(debt)
        if own := own_message(await read(self._db, subject)):
            await self._request(debt, partial(self._plan_edit, subject, own))
        else:
            await self._request(debt, partial(self._plan_first_post, debt))
        for ping in await posts.pings(self._db, subject):
            await self._request(debt, partial(self._plan_ping, debt, ping))
        for copy in await posts.copies(self._db, subject):
            await self._request(debt, partial(self._plan_edit, subject, copy))
            await self._let_go_if_done(debt, copy)

    async def withdraw_pings(self, debt: Debt) -> None:
        """Take back those that are no longer true."""
        for ping in await posts.pings(self._db, debt.subject):
            if await self._news(debt.subject, ping):
                continue
            if ping.message_id and self._courier.may_edit(debt.subject.channel_id, ping.message_id):
                await self._courier.turn()
                await self._courier.delete(debt.subject.channel_id, ping.message_id)
            await posts.drop_ping(self._db, ping)

    async def _request(self, debt: Debt, plan: Callable[[], Awaitable[_Request | None]]) -> None:
        if not debt.awaited and await plan():
            await self._courier.turn()
            if (request := await plan()) and not debt.awaited:
                await request()

    async def _view(self, subject: Subject, message_id: int) -> View:
        row = await read(self._db, subject)
        if isinstance(row, Invitation) and row.game_id:
            row = await matches.by_id(self._db, row.game_id)
        return view_of(row, message_id)

    def _needs_edit(self, subject: Subject, message_id: int, view: View) -> bool:
        shown = self._shown.get(message_id)
        if shown and shown.will_do_for(view):
            return False
        became_a_board = subject.kind is Kind.INVITATION and isinstance(view.row, Match)
        if became_a_board and self._shown.is_being_edited(message_id):
            return False  # by an answer, which its game's debt will see through
        return self._courier.may_edit(subject.channel_id, message_id)

    async def _plan_edit(self, subject: Subject, message_id: int) -> _Request | None:
        view = await self._view(subject, message_id)

        async def edit() -> None:
            request = self._courier.edit(subject.channel_id, message_id, view.screen().view())
            await self._shown.edit(message_id, view, request)

        return edit if self._needs_edit(subject, message_id, view) else None

    async def _let_go_if_done(self, debt: Debt, message_id: int) -> None:
        subject, view = debt.subject, await self._view(debt.subject, message_id)
        refused = not self._courier.may_edit(subject.channel_id, message_id)
        finished = view.is_last and not self._needs_edit(subject, message_id, view)
        if refused and not self._courier.may_send(subject.channel_id):  # and not merely deleted
            await self._setters.warn(message_id)
        if (refused or finished) and not debt.answers:  # one of those may yet land on it
            await posts.drop_copy(self._db, subject, message_id)

    async def _plan_first_post(self, debt: Debt) -> _Request | None:
        """For a game or invitation whose own answer was lost."""
        subject, row = debt.subject, await read(self._db, debt.subject)
        view = view_of(row)

        async def post() -> None:
            screen, nonce = view.screen(), f"{subject.kind}{subject.id}"
            message = {"view": screen.view(), "allowed_mentions": screen.mentions()}
            if message_id := await self._courier.send(subject.channel_id, nonce, **message):
                self._shown.set(message_id, view)
                debt.unnoted.add(message_id)
                await self.note_messages(debt)

        unposted = isinstance(row, Match | Invitation) and not (row.message_id or debt.unnoted)
        needed = unposted and not view.is_last and self._courier.may_send(subject.channel_id)
        return post if needed else None

    async def _news(self, subject: Subject, ping: Ping) -> pings.News | None:
        row, newest = await read(self._db, subject), (await posts.pings(self._db, subject))[-1]
        return pings.news(row, ping) if ping.revision == newest.revision else None

    async def _plan_ping(self, debt: Debt, ping: Ping) -> _Request | None:
        news = None if ping.message_id else await self._news(debt.subject, ping)
        return partial(self._send_ping, debt, ping, news) if news else None

    async def _send_ping(self, debt: Debt, ping: Ping, news: pings.News) -> None:
        channel_id, message_id = debt.subject.channel_id, None
        message: dict[str, Any] = {"content": news.text, "allowed_mentions": pinging(news.user_id)}
        if debt.interaction and not debt.interaction.is_expired():
            # A follow-up needs no permission, and is outside the channel's limit.
            with suppress(*DISCORD_FAILURES):
                message_id = (await debt.interaction.followup.send(wait=True, **message)).id
        if not message_id and self._courier.may_send(channel_id):
            message_id = await self._courier.send(channel_id, f"ping{ping.id}", **message)
        if message_id and not news.is_last:
            await posts.set_ping_message(self._db, ping, message_id)
        else:
            await posts.drop_ping(self._db, ping)
