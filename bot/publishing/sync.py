"""Comparing one row with its messages, and listing the steps that would make them match.

A step is a request to Discord, or a write that needs none. A fallback follows the request that it
stands in for. The outbox makes one request of a plan, and then asks for a new plan.
"""

from collections.abc import Callable, Iterator
from functools import partial

from bot.features.play.ui.pings import News
from bot.publishing.channel_access import ChannelAccess
from bot.publishing.rendering import news_of, own_message, render, subject_of
from bot.publishing.request import Request, Token, Urgency
from bot.publishing.shown import Shown
from bot.storage import posts, subjects
from bot.storage.database import Database, Statement
from bot.storage.models import Kind, Ping, Public, Puzzle, Subject

Step = Request | Statement
_Copies = dict[int, str | None]  # Each message's id, and its language if it has one of its own.


class Sync:
    def __init__(
        self, db: Database, now: Callable[[], float], access: ChannelAccess, shown: Shown
    ) -> None:
        self._db = db
        self._now = now
        self._access = access
        self._shown = shown

    def noting(self, subject: Subject, language: str | None, message_id: int) -> list[Statement]:
        return posts.adding(subject, message_id, self._now(), language)

    async def plan(self, subject: Subject, token: Token | None) -> list[Step]:
        """`token` is the latest answer about the subject, which a ping can follow up."""
        if subject.channel_id in self._access.gone:
            return [*posts.abandoning(subject)]
        row = await subjects.read(self._db, subject.kind, subject.id)
        copies = await posts.copies(self._db, subject)
        heir = subject_of(row, subject.channel_id) if row else subject
        steps: list[Step] = []
        if heir != subject:
            # An accepted invitation's message becomes the game's board, so only the game edits it.
            for message_id in filter(None, [own_message(row), *copies]):
                steps += [
                    *self.noting(heir, None, message_id),
                    posts.dropping_copy(subject, message_id),
                ]
            return steps
        if subject.kind is Kind.PUZZLE:
            steps += await self._wanted_card(subject, row, copies)
        elif row:
            steps += self._own_message(subject, row)
        steps += self._pings(subject, row, await posts.pings(self._db, subject), token)
        return [*steps, *self._copies(subject, row, copies)]

    def _own_message(self, subject: Subject, row: Public) -> Iterator[Step]:
        message_id, wanted = own_message(row), render(row)
        if message_id and self._shown.is_behind(message_id, wanted):
            yield Request(Urgency.NEWS, subject.channel_id, message_id, wanted)
        elif not message_id and not wanted.is_final:
            # It has no message yet, because its first answer was lost or it is a class's game.
            nonce = f"{subject.kind[0]}{subject.id}.{row.stamp:x}"
            noting = partial(self.noting, subject, None)
            yield Request(Urgency.NEWS, subject.channel_id, 0, wanted, noting, nonce)

    async def _wanted_card(
        self, subject: Subject, row: Public | None, copies: _Copies
    ) -> list[Step]:
        """See that a channel which asked for a puzzle has a card of it."""
        wanted = await posts.wanted_card(self._db, subject)
        if not wanted:
            return []
        if not isinstance(row, Puzzle) or row.is_closed:
            return [posts.dropping_wanted_card(subject)]
        # The bot cannot read a channel, so it edits any card there to see whether it still exists.
        card = self._newest(copies)
        language = copies.get(card, wanted.language)
        content, noting = render(row, card, language), partial(self.noting, subject, language)
        return [Request(Urgency.TALLY, subject.channel_id, card, content, noting, wanted.nonce)]

    def _pings(
        self, subject: Subject, row: Public | None, pings: list[Ping], token: Token | None
    ) -> Iterator[Step]:
        """Send the newest ping, keep its link pointing at the board, and delete outdated ones."""
        channel_id = subject.channel_id
        for ping in pings:
            news = news_of(row, ping) if ping.revision == pings[-1].revision else None
            noting = partial(_noting_ping, ping, news)
            if ping.message_id and not self._shown.is_gone(ping.message_id):
                if not news or news.board_id != ping.board_id:
                    yield Request(Urgency.TIDYING, channel_id, ping.message_id, news, noting)
            elif row and news and not ping.message_id and not self._access.is_absent(channel_id):
                nonce = f"ping{ping.id}.{row.stamp:x}"
                yield Request(Urgency.NEWS, channel_id, 0, news, noting, nonce, token)
            else:
                yield posts.dropping_ping(ping)

    def _copies(self, subject: Subject, row: Public | None, copies: _Copies) -> Iterator[Step]:
        """Delete the messages that newer ones have replaced, and keep any others true."""
        is_puzzle, newest = subject.kind is Kind.PUZZLE, self._newest(copies)
        urgency = Urgency.TALLY if is_puzzle else Urgency.TIDYING
        for message_id in sorted(copies, reverse=True):
            wanted = render(row, message_id, copies[message_id])
            is_behind = self._shown.is_behind(message_id, wanted)
            if self._shown.is_gone(message_id) or (wanted.is_final and not is_behind):
                yield posts.dropping_copy(subject, message_id)
                continue
            deletion = Request(urgency, subject.channel_id, message_id, None)
            can_delete = self._access.token_for(deletion) or not self._access.is_shut_to(deletion)
            if can_delete and (wanted.is_replaced or (is_puzzle and message_id < newest)):
                yield deletion
            if is_behind:
                yield Request(urgency, subject.channel_id, message_id, wanted)

    def _newest(self, copies: _Copies) -> int:
        return max((each for each in copies if not self._shown.is_gone(each)), default=0)


def _noting_ping(ping: Ping, news: News | None, message_id: int) -> list[Statement]:
    """A ping is stored only for as long as it may have to be changed."""
    if news and not news.is_final:
        return [posts.noting_ping(ping, message_id, news.board_id)]
    return [posts.dropping_ping(ping)]
