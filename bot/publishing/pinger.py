"""Sending the pings that a row owes, and keeping those that stand true."""

from contextlib import suppress
from typing import Any

from bot.features.play.ui import pings
from bot.publishing.courier import Courier
from bot.publishing.debt import Debt
from bot.publishing.views import language_of, read
from bot.storage import posts
from bot.storage.database import Database
from bot.storage.models import Ping, Subject
from bot.ui.language import speaking
from bot.ui.screen import pinging
from bot.ui.sending import DISCORD_FAILURES


def _message(news: pings.News) -> dict[str, Any]:
    return {"content": news.text, "allowed_mentions": pinging(news.user_id)}


class Pinger:
    def __init__(self, db: Database, courier: Courier) -> None:
        self._db = db
        self._courier = courier

    async def send(self, debt: Debt) -> bool:
        """Says whether the subject had any pings, sent or not."""
        for ping in (known := await posts.pings(self._db, debt.subject)):
            if (
                ping.message_id
                or debt.awaited
                or not (news := await self._news(debt.subject, ping))
            ):
                continue
            sent = debt.unnoted_pings.get(ping.id) or await self._follow_up(debt, news)
            if sent := sent or await self._post(debt, ping):
                debt.unnoted_pings[ping.id] = sent  # so that a failed write is all that is retried
            if sent and not news.is_last:
                await posts.set_ping_message(self._db, ping, sent, news.board_id)
            elif not sent and self._courier.must_wait(debt.subject.channel_id):
                debt.is_refused = True
            else:
                await posts.drop_ping(self._db, ping)
        return bool(known)

    async def withdraw(self, debt: Debt) -> None:
        """Delete those that have stopped being true, and point the rest at the current board."""
        channel_id = debt.subject.channel_id
        for ping in await posts.pings(self._db, debt.subject):
            news = await self._news(debt.subject, ping)
            sent = ping.message_id or debt.unnoted_pings.get(ping.id)
            if news and (not sent or news.board_id == ping.board_id):
                continue
            if sent and self._courier.may_edit(channel_id, sent):
                await self._courier.turn_for(debt.paying, debt.subject.channel_id)
                if news:
                    await self._courier.rewrite(channel_id, sent, **_message(news))
                else:
                    await self._courier.delete(channel_id, sent)
            if sent and self._courier.must_wait(channel_id, sent):
                debt.is_refused = True
            elif news and sent:
                await posts.set_ping_message(self._db, ping, sent, news.board_id)
            else:
                await posts.drop_ping(self._db, ping)

    async def _news(self, subject: Subject, ping: Ping) -> pings.News | None:
        row, newest = await read(self._db, subject), (await posts.pings(self._db, subject))[-1]
        with speaking(language_of(row)):
            return pings.news(row, ping) if ping.revision == newest.revision else None

    async def _follow_up(self, debt: Debt, news: pings.News) -> int | None:
        """A follow-up needs no permission, and is outside the rate limits."""
        if self._courier.access.is_archived(debt.subject.channel_id):
            return None  # a post is what reopens it
        if debt.interaction and not debt.interaction.is_expired():
            with suppress(*DISCORD_FAILURES):
                return int((await debt.interaction.followup.send(wait=True, **_message(news))).id)
        return None

    async def _post(self, debt: Debt, ping: Ping) -> int | None:
        subject = debt.subject
        if not self._courier.may_send(subject.channel_id):
            return None
        await self._courier.turn_for(debt.paying, debt.subject.channel_id)
        if not (news := await self._news(subject, ping)):
            return None
        return await self._courier.send(subject.channel_id, f"ping{ping.id}", **_message(news))
