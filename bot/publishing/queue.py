"""Work queued by subject: many requests for one subject are one job, and chores come last."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable

from bot.storage.models import Subject

# Enough to use up Discord's overall limit, and few enough that news soon gets its turn.
_CHANNELS_AT_CHORES = 64


class Queue:
    """One job at a time in each channel, and so one request at a time for each message."""

    def __init__(self, job: Callable[[Subject], Awaitable[None]]) -> None:
        self._job = job
        # By channel, oldest first.
        self._urgent: dict[int, dict[Subject, None]] = defaultdict(dict)
        self._chores: dict[int, dict[Subject, None]] = defaultdict(dict)
        self.workers: dict[int, asyncio.Task[None]] = {}

    def add(self, subject: Subject, urgent: bool) -> None:
        (self._urgent if urgent else self._chores)[subject.channel_id][subject] = None
        if urgent or len(self.workers) < _CHANNELS_AT_CHORES:
            self._start(subject.channel_id)

    def has_urgent(self, channel_id: int) -> bool:
        return bool(self._urgent.get(channel_id))

    def _start(self, channel_id: int) -> None:
        if channel_id not in self.workers:
            self.workers[channel_id] = asyncio.create_task(self._work(channel_id))

    async def _work(self, channel_id: int) -> None:
        while waiting := self._urgent.get(channel_id) or self._chores.get(channel_id):
            del waiting[subject := next(iter(waiting))]
            await self._job(subject)
        self._urgent.pop(channel_id, None)
        self._chores.pop(channel_id, None)
        del self.workers[channel_id]
        for neglected in self._chores:
            if len(self.workers) >= _CHANNELS_AT_CHORES:
                break
            self._start(neglected)
