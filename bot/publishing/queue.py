"""Work queued by subject: many requests for one subject are one job, and chores come last."""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import chain

from bot.publishing.debt import Urgency
from bot.storage.models import Subject

_CHANNELS_AT_CHORES = 64  # enough to use up Discord's overall limit


class Queue:
    """One job at a time in each channel, and so one request at a time for each message.

    `rest` gives the seconds for which a channel should do no chores, which is all but news.
    """

    def __init__(
        self,
        job: Callable[[Subject], Awaitable[None]],
        rest: Callable[[int], float] = lambda channel_id: 0,
    ) -> None:
        self._job = job
        self._rest = rest
        # The most urgent first, then by channel, then the oldest first.
        self._waiting: dict[int, dict[int, dict[Subject, None]]] = {
            urgency: {} for urgency in sorted(Urgency, reverse=True)
        }
        self._resting: set[int] = set()
        self.workers: dict[int, asyncio.Task[None]] = {}

    def add(self, subject: Subject, urgent: int) -> None:
        """`urgent` is an Urgency, and takes the place of any that the subject had."""
        for urgency in self._waiting.keys() - {urgent}:
            self._remove(subject, urgency)
        self._waiting[urgent].setdefault(subject.channel_id, {})[subject] = None
        if urgent > Urgency.TALLY or len(self.workers) < _CHANNELS_AT_CHORES:
            self._start(subject.channel_id)

    def has_urgent(self, channel_id: int, least: int = Urgency.NEWS) -> bool:
        return any(
            channel_id in each for urgency, each in self._waiting.items() if urgency >= least
        )

    def _remove(self, subject: Subject, urgency: int) -> None:
        if subjects := self._waiting[urgency].get(subject.channel_id):
            subjects.pop(subject, None)
            if not subjects:
                del self._waiting[urgency][subject.channel_id]

    def _start(self, channel_id: int) -> None:
        if channel_id not in self.workers:
            self.workers[channel_id] = asyncio.create_task(self._work(channel_id))

    def _next(self, channel_id: int) -> Subject | None:
        urgency = next((u for u, each in self._waiting.items() if channel_id in each), None)
        if urgency is None:
            return None
        if urgency < Urgency.NEWS and (seconds := self._rest(channel_id)):
            if channel_id not in self._resting:
                self._resting.add(channel_id)
                asyncio.get_running_loop().call_later(seconds, self._wake, channel_id)
            return None
        self._remove(subject := next(iter(self._waiting[urgency][channel_id])), urgency)
        return subject

    async def _work(self, channel_id: int) -> None:
        while subject := self._next(channel_id):
            await self._job(subject)
        del self.workers[channel_id]
        self._start_neglected()

    def _wake(self, channel_id: int) -> None:
        self._resting.remove(channel_id)
        self._start_neglected()

    def _start_neglected(self) -> None:
        for channel_id in chain(*self._waiting.values()):
            if len(self.workers) >= _CHANNELS_AT_CHORES:
                break
            if channel_id not in self._resting:
                self._start(channel_id)
