"""What is owed to public messages, in what order, and when to try again.

Each commit leaves a debt to every row that it changed. The answer to the interaction usually pays
it. Whatever is left goes to the channel's worker, which takes one step at a time, most urgent
first. The `changes` table remembers the debts, so they outlive a restart.
"""

import asyncio
import logging
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial

import discord

from bot.policy.days import DAY
from bot.publishing.channel_access import ChannelAccess, Request
from bot.publishing.failures import is_temporary
from bot.publishing.sender import Refused, Sender, Urgency
from bot.publishing.sync import Step, Sync
from bot.storage import changes
from bot.storage.database import Database, Statement
from bot.storage.errors import StorageError
from bot.storage.models import Change, Kind, Subject
from bot.ui.sending import DISCORD_FAILURES

log = logging.getLogger(__name__)

_ANSWER_TIME = 3  # seconds that Discord allows for an answer, after which it is not waited for
_LONGEST_WAIT = 30  # seconds between tries while Discord or the database is failing
_CLEARING_INTERVAL = 2  # least seconds between clearings of the changes that have been paid
# After a restart, planning thousands of lesser debts at once would delay the players' own reads.
_PLANNED_AT_ONCE = 8


@dataclass(slots=True, eq=False)
class _Debt:
    subject: Subject
    urgency: Urgency = Urgency.TIDYING  # The highest among its changes.
    # If either of these counts grows while a plan is being made, the plan is out of date.
    changes: int = 0
    requests: int = 0
    # The answers in flight, by interaction, each with the time at which to stop waiting for it.
    answers: dict[int, float] = field(default_factory=dict)
    answered: discord.Interaction | None = None  # The latest one, which a ping can follow up.
    unsaved: list[Statement] = field(default_factory=list)  # These record finished requests.
    failures: int = 0
    retry_at: float = 0
    # A plan finds a step to take, or else requests to wait for. A change discards all three.
    step: Step | None = None
    waiting_for: list[Request] | None = None
    done: set[Request] = field(default_factory=set)

    @property
    def priority(self) -> Urgency:
        """A move is news. But once its board is drawn, deleting the old board is only tidying."""
        return min(self.urgency, self.step.urgency) if self.step else self.urgency


def _urgency(subject: Subject, event: str | None = None) -> Urgency:
    if event in ("erased", "closed"):
        return Urgency.TIDYING
    is_tally = subject.kind in (Kind.PUZZLE, Kind.CLASS) or event == "deadline"
    return Urgency.TALLY if is_tally else Urgency.NEWS


class Outbox:
    def __init__(
        self,
        db: Database,
        now: Callable[[], float],
        access: ChannelAccess,
        sender: Sender,
        sync: Sync,
    ) -> None:
        self._db = db
        self._now = now
        self._access = access
        self._sender = sender
        self._sync = sync
        self._debts: dict[int, dict[Subject, _Debt]] = {}  # by channel, the oldest first
        # While a channel has no worker, it may be in the sender's line or have an alarm set.
        self._workers: dict[int, asyncio.Task[None]] = {}
        self._alarms: dict[int, asyncio.TimerHandle] = {}
        self._planning = asyncio.Semaphore(_PLANNED_AT_ONCE)
        self._clearing: asyncio.Task[None] | None = None
        self._cleared_at = 0.0
        self._paid: set[Subject] = set()  # Their rows of `changes` have yet to be cleared.
        self._unreachable: dict[int, Subject] = {}  # by each message that is being waited for
        self._is_stopped = False
        changes.watch(db, self._committed)

    # What the publisher reports.

    def owe(self, subject: Subject, *unsaved: Statement) -> None:
        """Have a subject's messages checked, once `unsaved` has been stored."""
        debt = self._changed(subject, _urgency(subject))
        debt.unsaved += [statement for statement in unsaved if statement not in debt.unsaved]

    def resume(self, message_id: int) -> None:
        """Take up whatever a message is owed, now that there is a token with which to reach it."""
        if message_id in self._unreachable:
            self.owe(self._unreachable.pop(message_id))

    @contextmanager
    def answering(self, subject: Subject, interaction: discord.Interaction) -> Iterator[None]:
        """Keep the worker off a subject during an answer, and have it checked afterwards."""
        debt = self._debt(subject)
        debt.requests += 1
        debt.step = debt.waiting_for = None
        debt.answers[interaction.id] = asyncio.get_running_loop().time() + _ANSWER_TIME
        try:
            yield
        finally:
            del debt.answers[interaction.id]
            if self._is_owed(debt):
                if interaction.response.is_done() and interaction.channel_id == subject.channel_id:
                    debt.answered = interaction
                self.owe(subject)

    def paid_by_answer(self, subject: Subject) -> None:
        """Mark a debt as paid, if it had just one change and this answer was its only request."""
        debt = self._debt(subject)
        if debt.changes == debt.requests == 1:
            self._drop(debt, is_paid=True)
            self.wake(subject.channel_id)  # This cancels the alarm for the answer being late.

    async def save(self, subject: Subject) -> None:
        """Store what Discord has done. If that fails, it is tried again before anything else."""
        debt = self._debt(subject)
        saving = list(debt.unsaved)
        if saving:
            await self._db.write(*saving)
            debt.unsaved = [statement for statement in debt.unsaved if statement not in saving]

    async def finish(self) -> None:
        """Wait until no debt can be worked on now. Retries are not waited for."""
        await self._clear_paid()  # A shutdown may cut the wait short.
        while not self._is_stopped and (self._workers or any(map(self._next_debt, self._debts))):
            await asyncio.sleep(0.05)
        await self._clear_paid()

    def stop(self) -> None:
        """Make no more requests. What is still owed waits in the database for the next run."""
        self._is_stopped = True
        changes.stop_watching(self._db)
        for work in filter(None, (self._clearing, *self._workers.values(), *self._alarms.values())):
            work.cancel()

    # Debts.

    def _committed(self, committed: list[Change]) -> None:
        for subject, event in committed:
            self._changed(subject, _urgency(subject, event))
        if self._paid and abs(self._now() - self._cleared_at) >= _CLEARING_INTERVAL:
            self._cleared_at = self._now()
            self._clearing = asyncio.create_task(self._clear_paid())

    def _debt(self, subject: Subject) -> _Debt:
        debts = self._debts.setdefault(subject.channel_id, {})
        if subject not in debts:
            debts[subject] = _Debt(subject)
        return debts[subject]

    def _is_owed(self, debt: _Debt) -> bool:
        return self._debts.get(debt.subject.channel_id, {}).get(debt.subject) is debt

    def _changed(self, subject: Subject, urgency: Urgency) -> _Debt:
        debt = self._debt(subject)
        self._paid.discard(subject)
        debt.changes += 1
        debt.urgency = max(debt.urgency, urgency)
        debt.step, debt.waiting_for, debt.done = None, None, set()
        # The delay lets the handler that made the change begin its answer before a worker starts.
        asyncio.get_running_loop().call_soon(self.wake, subject.channel_id)
        return debt

    def _drop(self, debt: _Debt, *, is_paid: bool) -> None:
        debts = self._debts[debt.subject.channel_id]
        del debts[debt.subject]
        if not debts:
            del self._debts[debt.subject.channel_id]
        if is_paid:
            self._paid.add(debt.subject)

    async def _clear_paid(self) -> None:
        paid, self._paid = self._paid, set()
        if paid and not self._is_stopped:
            try:
                await changes.clear(self._db, paid)
            except StorageError:
                self._paid |= {
                    each for each in paid if each not in self._debts.get(each.channel_id, ())
                }

    # Whose turn it is.

    def wake(self, channel_id: int, has_turn: bool = False) -> None:
        """Start the channel's worker if a debt is ready, or else set an alarm for when one is."""
        if channel_id in self._alarms:
            self._alarms.pop(channel_id).cancel()
        if channel_id not in self._debts or channel_id in self._workers or self._is_stopped:
            return
        loop = asyncio.get_running_loop()
        ready_at = min(map(self._ready_at, self._debts[channel_id].values()))
        if ready_at <= loop.time():
            self._workers[channel_id] = loop.create_task(self._work(channel_id, has_turn))
        elif ready_at < math.inf:
            self._alarms[channel_id] = loop.call_at(ready_at, self.wake, channel_id)

    def _ready_at(self, debt: _Debt) -> float:
        times = [debt.retry_at, *debt.answers.values()]
        if debt.waiting_for is not None:
            times.append(min(map(self._access.opens_at, debt.waiting_for), default=math.inf))
        if debt.priority < Urgency.NEWS:
            times.append(self._access.rests_until(debt.subject.channel_id))
        return max(times)

    def _next_debt(self, channel_id: int) -> _Debt | None:
        now = asyncio.get_running_loop().time()
        ready = (d for d in self._debts.get(channel_id, {}).values() if self._ready_at(d) <= now)
        return max(ready, key=lambda debt: debt.priority, default=None)

    # Paying.

    async def _work(self, channel_id: int, has_turn: bool) -> None:
        """Pay a channel's debts, one request at a time, so that no two overlap on a message."""
        later = partial(self.wake, channel_id, has_turn=True)
        while debt := self._next_debt(channel_id):
            step = debt.step if debt.step and self._is_allowed(debt.step) else None
            if step and not step.request.token and not has_turn:
                has_turn = self._sender.take_turn(channel_id, debt.priority, later)
                if not has_turn:
                    del self._workers[channel_id]
                    return
            try:
                if step:
                    has_turn = False
                    await self._take(debt, step)
                else:
                    await self._plan(debt)
            except Exception as error:
                self._put_off(debt, error)
        del self._workers[channel_id]
        self.wake(channel_id)

    def _is_allowed(self, step: Step) -> bool:
        return self._access.opens_at(step.request) <= asyncio.get_running_loop().time()

    async def _plan(self, debt: _Debt) -> None:
        """Find the debt's next step. With none left, it is paid."""
        await self.save(debt.subject)
        planned_at = debt.changes, debt.requests
        async with self._planning if debt.urgency < Urgency.NEWS else nullcontext():
            plan = await self._sync.plan(debt.subject, debt.answered)
        # The writes wait for any late answer, which could still change a message that they drop.
        if plan.writes and not debt.answers and planned_at == (debt.changes, debt.requests):
            await self._db.write(*plan.writes)
        if planned_at != (debt.changes, debt.requests) or not self._is_owed(debt):
            return
        left = [step for step in plan.steps if step.request not in debt.done]
        debt.step = next(filter(self._is_allowed, left), None)
        debt.waiting_for = None if debt.step else [step.request for step in left]
        self._unreachable |= {
            request.message_id: debt.subject for request in debt.waiting_for or ()
        }
        if self._ready_at(debt) == math.inf and not debt.answers:
            # Any steps that are left are in a channel where the bot is absent. Their debt stays
            # in the database, until someone presses its message or the bot is added again.
            self._drop(debt, is_paid=not left)

    async def _take(self, debt: _Debt, step: Step) -> None:
        channel_id, changes_before = debt.subject.channel_id, debt.changes
        debt.requests += 1
        debt.step = None
        self._unreachable.pop(step.request.message_id, None)
        try:
            noted = await self._sync.take(step, is_retry=debt.failures > 0)
        except Refused:
            return
        except discord.HTTPException as error:
            if is_temporary(error):
                raise
            # Discord objects to this request alone, so the debt's other steps carry on.
            self._access.freeze(step.request, min(2**debt.failures, DAY))
            debt.failures += 1
            return
        debt.failures = 0
        debt.unsaved += noted
        if debt.changes == changes_before:
            debt.done.add(step.request)
        else:  # It goes to the back, so that a row which keeps changing starves no other.
            self._debts[channel_id][debt.subject] = self._debts[channel_id].pop(debt.subject)
        await self.save(debt.subject)

    def _put_off(self, debt: _Debt, error: Exception) -> None:
        subject, wait = debt.subject, min(2**debt.failures, _LONGEST_WAIT)
        debt.failures += 1
        debt.retry_at = asyncio.get_running_loop().time() + wait
        if isinstance(error, (*DISCORD_FAILURES, StorageError)):
            log.info("Will update %s %d in %d s: %.200s", subject.kind, subject.id, wait, error)
        else:  # This is a bug, so it would only fail again until the row changes.
            log.error("Cannot draw %s %d", subject.kind, subject.id, exc_info=error)
            debt.waiting_for = []
