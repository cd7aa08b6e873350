"""What is owed to public messages, in what order, and when to try again.

Each commit leaves a debt to every row that it changed. The answer to the interaction usually pays
it. One loop pays whatever is left: it takes the most urgent debt, plans its requests, and starts
the first of them. The `changes` table remembers the debts, so they outlive a restart.
"""

import asyncio
import logging
import math
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import discord

from bot.policy.days import DAY
from bot.publishing.channel_access import ChannelAccess
from bot.publishing.request import Key, Request, Token, Urgency
from bot.publishing.sender import Sender
from bot.publishing.sync import Sync
from bot.storage import changes
from bot.storage.database import Database, Statement
from bot.storage.errors import StorageError
from bot.storage.models import Change, Kind, Subject
from bot.ui.failures import DISCORD_FAILURES, is_temporary

log = logging.getLogger(__name__)

_ONE_CHANGE_AND_ITS_ANSWER = 2  # events

# These times are in seconds.
_ANSWER_TIME = 3  # Discord allows this long for an answer, so a later one is not waited for.
_LONGEST_WAIT = 30  # between tries while Discord or the database is failing
_CLEARING_INTERVAL = 2  # The changes that have been paid are cleared at most this often.


@dataclass(slots=True, eq=False)
class _Debt:
    subject: Subject
    urgency: Urgency = Urgency.TIDYING  # The highest among its changes.
    # This goes up with each change, answer and turn. A plan made at a lower count is outdated.
    events: int = 0
    answers: int = 0  # How many answers that show it are in flight.
    answer_due: float = 0  # After this time, they are no longer waited for.
    retry_at: float = 0
    plan: list[Request] | None = None  # The requests that it needs, or None if that is not known.
    token: Token | None = None  # Its latest answered interaction, which a ping can follow up.
    # The requests made since its last change. Over a long queue, `Shown` would forget them.
    done: set[Key] = field(default_factory=set)
    unsaved: list[Statement] = field(default_factory=list)  # These record finished requests.
    failures: dict[Key | None, int] = field(default_factory=dict)  # None counts failed plans.
    alarm: asyncio.TimerHandle | None = None  # A debt that is in no queue waits for this.

    def note_event(self) -> None:
        self.events += 1
        self.plan = None


def _urgency(subject: Subject, event: str | None) -> Urgency:
    if event in ("erased", "closed"):
        return Urgency.TIDYING
    is_tally = subject.kind in (Kind.PUZZLE, Kind.CLASS) or event == "deadline"
    return Urgency.TALLY if is_tally else Urgency.NEWS


class Outbox:
    def __init__(self, db: Database, access: ChannelAccess, sender: Sender, sync: Sync) -> None:
        self._db = db
        self._access = access
        self._sender = sender
        self._sync = sync
        self._loop = asyncio.get_running_loop()
        self._debts: dict[int, dict[Subject, _Debt]] = {}  # by channel
        # The debts that can be worked on now. Each queue is the keys of a dict.
        self._queues = {urgency: OrderedDict[_Debt, None]() for urgency in reversed(Urgency)}
        self._paying: asyncio.Task[None] | None = None
        # A channel has one task at most, to send and store, so no two requests overlap there.
        self._busy: dict[int, asyncio.Task[None]] = {}
        self._paid: set[Subject] = set()  # Their rows of `changes` have yet to be cleared.
        self._clearing: asyncio.Task[None] | None = None
        self._cleared_at = -math.inf
        self._is_stopped = False
        changes.watch(db, self._committed)

    # What the publisher reports.

    def owe(
        self,
        subject: Subject,
        *unsaved: Statement,
        event: str | None = None,
        answer: discord.Interaction | None = None,
    ) -> None:
        """Have a subject's messages checked, once `unsaved` has been stored."""
        debt = self._debt(subject)
        debt.note_event()
        debt.done = set()
        debt.urgency = max(debt.urgency, _urgency(subject, event))
        if answer and answer.response.is_done() and answer.channel_id == subject.channel_id:
            debt.token = Token(answer)
        debt.unsaved += [statement for statement in unsaved if statement not in debt.unsaved]
        self._paid.discard(subject)
        # The delay lets the handler that made a change begin its answer first.
        self._loop.call_soon(self._schedule, debt)

    @contextmanager
    def answering(self, subject: Subject, answer: discord.Interaction) -> Iterator[None]:
        """Leave a subject alone while an answer shows it, and have it checked afterwards."""
        debt = self._debt(subject)
        debt.note_event()
        debt.answers += 1
        debt.answer_due = self._loop.time() + _ANSWER_TIME
        try:
            yield
        finally:
            debt.answers -= 1
            if self._is_owed(debt):
                self.owe(subject, answer=answer)

    def paid_by_answer(self, subject: Subject) -> None:
        """Mark a debt as paid, if nothing has happened to it but one change and this answer."""
        debt = self._debt(subject)
        if debt.events == _ONE_CHANGE_AND_ITS_ANSWER and debt.answers == 1:
            self._drop(debt, is_paid=True)

    async def save(self, subject: Subject) -> None:
        """Store what Discord has done. If that fails, it is tried again before anything else."""
        debt = self._debt(subject)
        saving = list(debt.unsaved)
        if saving:
            await self._db.write(*saving)
            debt.unsaved = [statement for statement in debt.unsaved if statement not in saving]

    def wake(self, channel_id: int) -> None:
        """Look again at the requests that are waiting in a channel, which may now take them."""
        for debt in self._debts.get(channel_id, {}).values():
            if debt.plan:
                self._schedule(debt)

    async def finish(self) -> None:
        """Wait until no debt can be worked on now. Retries are not waited for."""
        await self._clear_paid()  # A shutdown may cut the wait short.
        while not self._is_stopped and (self._busy or self._paying):
            await asyncio.sleep(0.05)
        await self._clear_paid()

    def stop(self) -> None:
        """Make no more requests. What is still owed waits in the database for the next run."""
        self._is_stopped = True
        changes.stop_watching(self._db)
        for task in filter(None, (self._paying, self._clearing, *self._busy.values())):
            task.cancel()

    # Debts.

    def _committed(self, committed: list[Change]) -> None:
        for subject, event in committed:
            self.owe(subject, event=event)
        if self._paid and self._loop.time() >= self._cleared_at + _CLEARING_INTERVAL:
            self._cleared_at = self._loop.time()
            self._clearing = asyncio.create_task(self._clear_paid())

    def _debt(self, subject: Subject) -> _Debt:
        debts = self._debts.setdefault(subject.channel_id, {})
        return debts.get(subject) or debts.setdefault(subject, _Debt(subject))

    def _is_owed(self, debt: _Debt) -> bool:
        return self._debts.get(debt.subject.channel_id, {}).get(debt.subject) is debt

    def _drop(self, debt: _Debt, is_paid: bool = False) -> None:
        debts = self._debts[debt.subject.channel_id]
        del debts[debt.subject]
        if not debts:
            del self._debts[debt.subject.channel_id]
        if is_paid:
            self._paid.add(debt.subject)
        debt.note_event()
        self._schedule(debt)  # This cancels its alarm.

    async def _clear_paid(self) -> None:
        paid, self._paid = self._paid, set()
        if paid and not self._is_stopped:
            try:
                await changes.clear(self._db, paid)
            except StorageError:
                self._paid |= {s for s in paid if s not in self._debts.get(s.channel_id, ())}

    # Whose turn it is.

    def _next_request(self, debt: _Debt) -> tuple[float, Request | None]:
        """Return how long the debt must wait, and the planned request that can go then."""
        now = self._loop.time()
        waits = ((max(self._access.opens_at(r) - now, 0), r) for r in debt.plan or ())
        wait, request = min(waits, key=lambda each: each[0], default=(math.inf, None))
        not_before = max(debt.retry_at, debt.answer_due if debt.answers else 0)
        return max(0 if debt.plan is None else wait, not_before - now), request

    def _schedule(self, debt: _Debt, keeps_its_turn: bool = False) -> None:
        """Put a debt in the queue for its urgency or, if it must wait, set its alarm."""
        if debt.alarm:
            debt.alarm.cancel()
        if self._is_stopped or not self._is_owed(debt):
            return
        wait, request = self._next_request(debt)
        if wait == math.inf:
            # Only a press can reach its message. If none comes, the database alone remembers it.
            debt.alarm = self._loop.call_later(DAY, self._drop, debt)
        elif wait:
            debt.alarm = self._loop.call_later(wait, self._schedule, debt)
        else:
            urgency = (request or debt).urgency
            self._queues[urgency][debt] = None
            is_watched = debt.token and urgency is Urgency.NEWS  # Somebody has just acted on it.
            if is_watched or keeps_its_turn:
                self._queues[urgency].move_to_end(debt, last=False)
            self._start_paying()

    def _start_paying(self) -> None:
        self._paying = self._paying or asyncio.create_task(self._pay_queued())

    async def _pay_queued(self) -> None:
        """Pay the queued debts, most urgent first, until none is left in a channel that is free."""
        while True:
            await self._sender.wait_for_turn()
            queued = ((urgency, debt) for urgency, queue in self._queues.items() for debt in queue)
            first = next((q for q in queued if q[1].subject.channel_id not in self._busy), None)
            if not first:
                self._paying = None
                return
            urgency, debt = first
            del self._queues[urgency][debt]
            await self._take_up(debt, urgency)

    # Paying.

    async def _take_up(self, debt: _Debt, urgency: Urgency) -> None:
        """Plan a debt afresh. Unless it must wait, start a task for its writes or first request."""
        wait, request = self._next_request(debt)
        if self._is_owed(debt) and not wait:
            with self._put_off_if_it_fails(debt):
                await self._plan(debt, may_write=False)
            wait, request = self._next_request(debt)
        # A request that is less urgent than its queue is queued again lower down, if others wait.
        is_outranked = request and request.urgency < urgency and any(self._queues.values())
        if wait or is_outranked or not self._is_owed(debt):
            self._schedule(debt)
            return
        if request:
            self._sender.spend_turn()
        debt.note_event()
        making = self._make(debt, request, debt.done)
        self._busy[debt.subject.channel_id] = asyncio.create_task(making)

    async def _plan(self, debt: _Debt, may_write: bool) -> None:
        """Find the requests that a debt needs. If it needs none, it is paid.

        The loop may not write, since a locked database would then hold up every channel. It leaves
        such a debt unplanned, for the channel's own task.
        """
        debt.plan = None
        if may_write:
            await self.save(debt.subject)
        events, steps = debt.events, await self._sync.plan(debt.subject, debt.token)
        # A late answer could still change a message, so the writes and the payment wait for it.
        writes = [step for step in steps if not isinstance(step, Request) and not debt.answers]
        if (writes or debt.unsaved) and not may_write:
            return
        if writes and debt.events == events:
            await self._db.write(*writes)
        if debt.events != events:
            return  # The plan is out of date already.
        requests = (s for s in steps if isinstance(s, Request) and s.key not in debt.done)
        # No request is more urgent than the change that calls for it.
        debt.plan = [
            request._replace(urgency=min(request.urgency, debt.urgency))
            for request in sorted(requests, key=lambda request: -request.urgency)
        ]
        if not debt.plan and not debt.answers:
            self._drop(debt, is_paid=True)

    async def _make(self, debt: _Debt, request: Request | None, done: set[Key]) -> None:
        """Make the request, if there is one, and then store and plan whatever comes next.

        `done` is the debt's set as it was at the plan. Any change since has given it another.
        """
        with self._put_off_if_it_fails(debt, request):
            noted = request and await self._sender.send(request, request.key in debt.failures)
            if request and noted is not None:
                done.add(request.key)
                debt.failures.pop(request.key, None)
                debt.unsaved += noted
            await self._plan(debt, may_write=True)
        del self._busy[debt.subject.channel_id]
        # A debt that has only stored something has not used its turn, so it goes to the front.
        self._schedule(debt, keeps_its_turn=not request)
        self.wake(debt.subject.channel_id)  # A post may have reopened a thread.
        self._start_paying()

    @contextmanager
    def _put_off_if_it_fails(self, debt: _Debt, request: Request | None = None) -> Iterator[None]:
        """Each failure of the same request doubles the wait before its next try."""
        subject, key = debt.subject, request.key if request else None
        failures = debt.failures.get(key, 0)
        try:
            yield
        except (*DISCORD_FAILURES, StorageError) as error:
            log.info("Will try %s %d again: %.200s", subject.kind, subject.id, error)
            debt.failures[key] = failures + 1
            if request and isinstance(error, discord.HTTPException) and not is_temporary(error):
                # Discord objects to this request alone, so the debt's others carry on.
                self._access.freeze(request, min(2**failures, DAY))
            else:
                debt.retry_at = self._loop.time() + min(2**failures, _LONGEST_WAIT)
        except Exception:  # This is a bug, so it would only fail again until the row changes.
            log.exception("Cannot draw %s %d", subject.kind, subject.id)
            debt.plan = []  # With no request to wait for, it waits for the next change.
