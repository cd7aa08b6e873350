"""What is owed to public messages, and seeing that it gets paid.

A commit leaves a debt to each row that it changed. The interaction's own answer usually pays it,
in its one request. Whatever that leaves unpaid is queued, until it is paid or its message
or channel is gone. What a channel refuses is set aside until it may be tried again.
The database remembers the debts, so they outlive a restart.
"""

import asyncio
import logging

import discord

from bot.features.services import Services
from bot.publishing.courier import Courier
from bot.publishing.dailies import Dailies
from bot.publishing.debt import Debt, Urgency
from bot.publishing.painter import Painter
from bot.publishing.pinger import Pinger
from bot.publishing.queue import Queue
from bot.publishing.views import Shown
from bot.storage import changes, posts
from bot.storage.errors import StorageError
from bot.storage.models import Change, Kind, Subject
from bot.ui.sending import DISCORD_FAILURES

log = logging.getLogger(__name__)

_ANSWER_TIME = 3  # seconds that Discord allows, after which an answer is not waited for
_LONGEST_WAIT = 30  # seconds between tries while Discord is failing
_CLEARING_INTERVAL = 2  # least seconds between clearings. A commit prompts each, if only a sweep's


def _urgency(subject: Subject, event: str | None) -> Urgency:
    if event in ("erased", "closed"):
        return Urgency.TIDYING
    is_news = subject.kind in (Kind.GAME, Kind.INVITATION) and event != "deadline"
    return Urgency.NEWS if is_news else Urgency.TALLY


class Ledger:
    def __init__(
        self, services: Services, courier: Courier, shown: Shown, painter: Painter
    ) -> None:
        self._db = services.db
        self._now = services.clocks.now
        self._shown = shown
        self._courier = courier
        self._painter = painter
        self._pinger = Pinger(self._db, courier)
        self._dailies = Dailies(services, courier, shown)
        self._queue = Queue(self._pay, courier.rest_from_chores)
        self._set_aside: dict[int, dict[Subject, Urgency]] = {}  # by channel
        self._reopened: set[int] = set()  # channels, since their latest job began
        self._debts: dict[Subject, Debt] = {}
        self._retries: dict[Subject, asyncio.TimerHandle] = {}
        self._clearing: asyncio.Task[None] | None = None
        self._paid = self._stopped = False
        self._cleared_at = 0.0
        courier.is_waiting = self._queue.has_urgent
        courier.access.reopened = self._take_up_again
        changes.watch(self._db, self._committed)

    async def finish(self) -> None:
        """Wait for the work that is queued, but not for failures to pass."""
        await asyncio.sleep(0)  # for the last commit's debts to be queued
        await self._clear_paid()  # now as well, in case a shutdown cuts the wait short
        while self._queue.workers and not self._stopped:
            await asyncio.wait(self._queue.workers.values())
        await self._clear_paid()

    def stop(self) -> None:
        """What is still owed waits in the database, for the next client."""
        self._stopped = True
        changes.stop_watching(self._db)
        for task in filter(None, (self._clearing, *self._queue.workers.values())):
            task.cancel()
        for retry in self._retries.values():
            retry.cancel()

    def await_answer(self, debt: Debt, interaction: discord.Interaction) -> None:
        """Keep the painter off the subject until `answered`, or until that is overdue."""
        loop = asyncio.get_running_loop()
        debt.answers += 1
        debt.awaited[interaction.id] = loop.call_later(
            _ANSWER_TIME, self._overdue, debt, interaction.id
        )

    def _overdue(self, debt: Debt, interaction_id: int) -> None:
        del debt.awaited[interaction_id]
        self.suspect(debt.subject)

    def answered(self, debt: Debt, interaction: discord.Interaction, paid: bool) -> None:
        if timer := debt.awaited.pop(interaction.id, None):
            timer.cancel()
        debt.answers -= 1
        if paid and not debt.is_taken_up:
            self._settle(debt)
            return
        if interaction.response.is_done():
            debt.interaction = interaction
        self.suspect(debt.subject)

    def _committed(self, committed: list[Change]) -> None:
        for subject, event in committed:
            self._owe(subject, _urgency(subject, event))
            # The writers carry on first, and begin their answers.
            asyncio.get_running_loop().call_soon(self.enqueue, subject)
        if self._paid and abs(self._now() - self._cleared_at) >= _CLEARING_INTERVAL:
            self._cleared_at = self._now()
            self._clearing = asyncio.create_task(self._clear_paid())

    def debt(self, subject: Subject) -> Debt:
        return self._debts.get(subject) or self._debts.setdefault(subject, Debt(subject))

    def owe(self, subject: Subject) -> Debt:
        return self._owe(subject, _urgency(subject, None))

    def _owe(self, subject: Subject, urgency: Urgency) -> Debt:
        debt = self.debt(subject)
        debt.changes += 1
        debt.hasten(urgency)
        return debt

    def suspect(self, subject: Subject, outdated: int | None = None) -> None:
        debt = self.owe(subject)
        if outdated:
            self._shown.forget(outdated)
            debt.unnoted.setdefault(outdated)
        self.enqueue(subject)

    def enqueue(self, subject: Subject) -> None:
        if debt := self._payable(subject):
            self._queue.add(subject, debt.urgency)

    def _payable(self, subject: Subject) -> Debt | None:
        debt = self._debts.get(subject)
        held_up = not debt or debt.awaited or subject in self._retries or self._stopped
        return None if held_up else debt

    async def _pay(self, subject: Subject) -> None:
        if not (debt := self._payable(subject)):
            return
        changes_seen, debt.paying = debt.changes, debt.urgency
        debt.is_taken_up, debt.reading = True, None
        debt.is_urgent = debt.is_behind = debt.is_refused = False  # until a later change
        self._reopened.discard(subject.channel_id)
        try:
            is_done = await (self._tidy if debt.paying is Urgency.TIDYING else self._update)(debt)
        except (*DISCORD_FAILURES, StorageError) as error:
            wait, debt.failures = min(2**debt.failures, _LONGEST_WAIT), debt.failures + 1
            log.info("Will update %s %d in %d s: %.200s", subject.kind, subject.id, wait, error)
            debt.hasten(debt.paying)
            loop = asyncio.get_running_loop()
            self._retries[subject] = loop.call_later(wait, self._retry, subject)
            return
        except Exception:
            log.exception("Cannot draw %s %d", subject.kind, subject.id)
            is_done = True
        if debt.is_refused:
            aside = self._set_aside.setdefault(subject.channel_id, {})
            aside[subject] = max(debt.paying, aside.get(subject, debt.paying))
            if subject.channel_id in self._reopened:  # its own ping may have reopened a thread
                self._take_up_again(subject.channel_id)
        if is_done and debt.changes == changes_seen and not debt.answers:
            self._settle(debt)

    async def _update(self, debt: Debt) -> bool:
        """Do all but the tidying, and queue that. Says whether nothing is left."""
        subject = debt.subject
        if subject.kind is Kind.SCHEDULE:
            await self._dailies.post(subject.channel_id)
            debt.is_refused = await self._dailies.is_owed(subject.channel_id)
            return True
        changes_seen = debt.changes
        await self._painter.paint_own(debt)
        if subject.kind is Kind.PUZZLE:  # whose copies are its tallies
            return await self._paint_copies(debt)
        if debt.awaited or debt.changes != changes_seen:
            debt.hasten(debt.paying)  # the board may have been passed over; its ping follows it
            self.enqueue(subject)
            return False
        if await self._pinger.send(debt) or await posts.copies(self._db, subject):
            self.enqueue(subject)
            return False
        return True

    async def _tidy(self, debt: Debt) -> bool:
        if is_done := await self._paint_copies(debt):
            await self._pinger.withdraw(debt)
        return is_done

    async def _paint_copies(self, debt: Debt) -> bool:
        channel_id = debt.subject.channel_id

        def should_give_way() -> bool:
            waiting = self._queue.has_urgent(channel_id, least=debt.paying + 1)
            return waiting or bool(self._courier.rest_from_chores(channel_id))

        if not (is_done := await self._painter.paint_copies(debt, should_give_way)):
            debt.hasten(min(debt.paying, Urgency.TALLY))
            self.enqueue(debt.subject)
        return is_done

    def _take_up_again(self, channel_id: int) -> None:
        if channel_id in self._queue.workers:
            self._reopened.add(channel_id)
        for subject, urgency in self._set_aside.pop(channel_id, {}).items():
            self._owe(subject, urgency)
            self.enqueue(subject)

    def _retry(self, subject: Subject) -> None:
        del self._retries[subject]
        self.enqueue(subject)

    def _settle(self, debt: Debt) -> None:
        is_set_aside = debt.subject in self._set_aside.get(debt.subject.channel_id, ())
        if self._debts.get(debt.subject) is debt and not is_set_aside:
            del self._debts[debt.subject]
            self._paid = True

    async def _clear_paid(self) -> None:
        if self._paid and not self._stopped:
            self._paid = False
            try:
                await changes.clear(self._db, but=self._debts)
            except StorageError:
                self._paid = True
