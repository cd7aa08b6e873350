"""Sending the pings that a row owes, and taking back those that are no longer true."""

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
from bot.ui.screen import DISCORD_FAILURES, pinging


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
            if sent := sent or await self._post(debt.subject, ping):
                debt.unnoted_pings[ping.id] = sent  # so that a failed write is all that is retried
            if sent and not news.is_last:
                await posts.set_ping_message(self._db, ping, sent)
            else:
                await posts.drop_ping(self._db, ping)
        return bool(known)

    async def withdraw(self, debt: Debt) -> None:
        channel_id = debt.subject.channel_id
        for ping in await posts.pings(self._db, debt.subject):
            if await self._news(debt.subject, ping):
                continue
            sent = ping.message_id or debt.unnoted_pings.get(ping.id)
            if sent and self._courier.may_edit(channel_id, sent):
                await self._courier.turn()
                await self._courier.delete(channel_id, sent)
            await posts.drop_ping(self._db, ping)

    async def _news(self, subject: Subject, ping: Ping) -> pings.News | None:
        row, newest = await read(self._db, subject), (await posts.pings(self._db, subject))[-1]
        with speaking(language_of(row)):
            return pings.news(row, ping) if ping.revision == newest.revision else None

    async def _follow_up(self, debt: Debt, news: pings.News) -> int | None:
        """A follow-up needs no permission, and is outside the rate limits."""
        if debt.interaction and not debt.interaction.is_expired():
            with suppress(*DISCORD_FAILURES):
                return int((await debt.interaction.followup.send(wait=True, **_message(news))).id)
        return None

    async def _post(self, subject: Subject, ping: Ping) -> int | None:
        if not self._courier.may_send(subject.channel_id):
            return None
        await self._courier.turn()
        if not (news := await self._news(subject, ping)):
            return None
        return await self._courier.send(subject.channel_id, f"ping{ping.id}", **_message(news))
