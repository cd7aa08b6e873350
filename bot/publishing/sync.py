"""Comparing one row with its messages, and listing the steps that would make them match.

The outbox takes one step of a plan, and then asks for a new plan.
"""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import discord

from bot.features.play.ui.pings import News
from bot.publishing.channel_access import ChannelAccess, Method, Request, Token
from bot.publishing.rendering import Rendering, news_of, own_message, read, render, subject_of
from bot.publishing.sender import MessageGone, Sender, Urgency
from bot.publishing.shown import GONE, Shown
from bot.storage import posts
from bot.storage.database import Database, Statement
from bot.storage.models import Kind, Ping, Public, Puzzle, Subject

_Noting = Callable[[int], list[Statement]]


class Step(NamedTuple):
    request: Request
    content: Rendering | News | None  # None deletes the message.
    urgency: Urgency
    noting: _Noting | None = None  # Given the message's id, it returns what to store afterwards.


@dataclass(slots=True)
class Plan:
    """Steps in order of preference. A fallback comes after the step that it stands in for."""

    steps: list[Step] = field(default_factory=list)
    writes: list[Statement] = field(default_factory=list)  # Bookkeeping that needs no request.


class Sync:
    def __init__(
        self,
        db: Database,
        now: Callable[[], float],
        access: ChannelAccess,
        sender: Sender,
        shown: Shown,
    ) -> None:
        self._db = db
        self._now = now
        self._access = access
        self._sender = sender
        self._shown = shown

    def noting(self, subject: Subject, language: str | None, message_id: int) -> list[Statement]:
        return posts.adding(subject, message_id, self._now(), language)

    async def plan(self, subject: Subject, answered: discord.Interaction | None) -> Plan:
        """`answered` is the latest interaction about the subject, which a ping can follow up."""
        if subject.channel_id in self._access.gone:
            return Plan(writes=posts.abandoning(subject))
        plan, row = Plan(), await read(self._db, subject)
        copies = await posts.copies(self._db, subject)
        heir = subject_of(row, subject.channel_id) if row else subject
        if heir != subject:
            # An accepted invitation's message becomes the game's board, so only the game edits it.
            for message_id in filter(None, [own_message(row), *copies]):
                plan.writes += self.noting(heir, None, message_id)
                plan.writes.append(posts.dropping_copy(subject, message_id))
            return plan
        if subject.kind is Kind.PUZZLE:
            await self._plan_wanted_card(plan, subject, row, copies)
        elif row:
            plan.steps += self._own_message_steps(subject, row)
        self._plan_pings(plan, subject, row, await posts.pings(self._db, subject), answered)
        self._plan_copies(plan, subject, row, copies)
        plan.steps.sort(key=lambda step: step.urgency, reverse=True)
        return plan

    async def take(self, step: Step, is_retry: bool) -> list[Statement]:
        """Make a step's request, and return what to store. Raises what `Sender.send` does."""
        message_id = step.request.message_id
        sending = self._sender.send(step.request, step.content.message() if step.content else {})
        try:
            if message_id:
                await self._shown.edit(message_id, step.content or GONE, sending)
            else:
                message_id = await sending
                # On a retry, Discord may return an earlier try's message, which could be outdated.
                if not is_retry:
                    self._shown.set(message_id, step.content)
        except MessageGone:
            self._shown.set(message_id, GONE)
            return []
        return step.noting(message_id) if step.noting else []

    def _requests(self, method: Method, subject: Subject, message_id: int) -> Iterator[Request]:
        """Yield the ways to reach a message: by its channel, and then by any token."""
        yield Request(method, subject.channel_id, message_id)
        if message_id in self._shown.tokens:
            yield Request(
                method, subject.channel_id, message_id, "", self._shown.tokens[message_id]
            )

    def _own_message_steps(self, subject: Subject, row: Public) -> Iterator[Step]:
        message_id, wanted = own_message(row), render(row)
        if not message_id:
            # It has no message yet, because its first answer was lost or it is a class's game.
            if not wanted.is_final:
                nonce = f"{subject.kind[0]}{subject.id}.{row.stamp:x}"
                post = Request(Method.POST, subject.channel_id, nonce=nonce)
                yield Step(post, wanted, Urgency.NEWS, partial(self.noting, subject, None))
        elif self._shown.get(message_id) is not GONE and not self._shown.matches(
            message_id, wanted
        ):
            for edit in self._requests(Method.EDIT, subject, message_id):
                yield Step(edit, wanted, Urgency.NEWS)

    async def _plan_wanted_card(
        self, plan: Plan, subject: Subject, row: Public | None, copies: dict[int, str | None]
    ) -> None:
        """See that a channel which asked for a puzzle has a card of it."""
        wanted = await posts.wanted_card(self._db, subject)
        if not wanted:
            return
        cards = [each for each in copies if self._shown.get(each) is not GONE]
        if not isinstance(row, Puzzle) or row.is_closed:
            plan.writes.append(posts.dropping_wanted_card(subject))
        elif cards:
            # The bot cannot read a channel, so it edits the card to see whether it still exists.
            card, noting = max(cards), partial(self.noting, subject, None)
            for edit in self._requests(Method.EDIT, subject, card):
                plan.steps.append(
                    Step(edit, render(row, card, copies[card]), Urgency.TALLY, noting)
                )
        else:
            post = Request(Method.POST, subject.channel_id, nonce=wanted.nonce)
            noting = partial(self.noting, subject, wanted.language)
            plan.steps.append(Step(post, render(row, 0, wanted.language), Urgency.TALLY, noting))

    def _plan_pings(
        self,
        plan: Plan,
        subject: Subject,
        row: Public | None,
        pings: list[Ping],
        answered: discord.Interaction | None,
    ) -> None:
        """Send the newest ping, keep its link pointing at the board, and delete outdated ones."""
        channel_id = subject.channel_id
        for ping in pings:
            news = news_of(row, ping) if ping.revision == pings[-1].revision else None
            noting = partial(_noting_ping, ping, news)
            if ping.message_id and self._shown.get(ping.message_id) is not GONE:
                if not news or news.board_id != ping.board_id:
                    method = Method.EDIT if news else Method.DELETE
                    request = Request(method, channel_id, ping.message_id)
                    plan.steps.append(Step(request, news, Urgency.TIDYING, noting))
            elif row and news and not ping.message_id and not self._access.is_absent(channel_id):
                post = Request(Method.POST, channel_id, nonce=f"ping{ping.id}.{row.stamp:x}")
                # A follow-up uses up no limit, but only a post is sure to reopen a thread.
                if answered and not self._access.is_archived(channel_id):
                    follow_up = post._replace(token=Token(answered))
                    plan.steps.append(Step(follow_up, news, Urgency.NEWS, noting))
                plan.steps.append(Step(post, news, Urgency.NEWS, noting))
            else:
                plan.writes.append(posts.dropping_ping(ping))

    def _plan_copies(
        self, plan: Plan, subject: Subject, row: Public | None, copies: dict[int, str | None]
    ) -> None:
        """Delete the messages that newer ones have replaced, and keep any others true."""
        is_puzzle, now = subject.kind is Kind.PUZZLE, asyncio.get_running_loop().time()
        urgency = Urgency.TALLY if is_puzzle else Urgency.TIDYING
        newest = max((each for each in copies if self._shown.get(each) is not GONE), default=0)
        for message_id in sorted(copies, reverse=True):
            wanted = render(row, message_id, copies[message_id])
            is_true = self._shown.matches(message_id, wanted)
            if self._shown.get(message_id) is GONE or (is_true and wanted.is_final):
                plan.writes.append(posts.dropping_copy(subject, message_id))
                continue
            if wanted.is_replaced or (is_puzzle and message_id < newest):
                for deletion in self._requests(Method.DELETE, subject, message_id):
                    if self._access.opens_at(deletion) <= now:  # Otherwise an edit will do.
                        plan.steps.append(Step(deletion, None, urgency))
            if not is_true:
                edits = self._requests(Method.EDIT, subject, message_id)
                plan.steps += [Step(edit, wanted, urgency) for edit in edits]


def _noting_ping(ping: Ping, news: News | None, message_id: int) -> list[Statement]:
    """A ping is stored only for as long as it may have to be changed."""
    if news and not news.is_final:
        return [posts.noting_ping(ping, message_id, news.board_id)]
    return [posts.dropping_ping(ping)]
