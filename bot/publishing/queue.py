"""Work queued by subject: many requests for one subject are one job, and channels take turns."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.storage.models import Subject


class Queue:
    """One job at a time in each channel, and so one request at a time for each message."""

    def __init__(self, job: Callable[[Subject], Awaitable[None]], on_idle: Callable[[], None]):
        self._job = job
        self._on_idle = on_idle
        self._waiting: dict[int, dict[Subject, None]] = {}  # by channel, oldest first
        self.workers: dict[int, asyncio.Task[None]] = {}

    def add(self, subject: Subject) -> None:
        self._waiting.setdefault(subject.channel_id, {})[subject] = None
        if subject.channel_id not in self.workers:
            self.workers[subject.channel_id] = asyncio.create_task(self._work(subject.channel_id))

    def has_waiting(self, channel_id: int) -> bool:
        return bool(self._waiting.get(channel_id))

    async def _work(self, channel_id: int) -> None:
        waiting = self._waiting[channel_id]
        while waiting:
            del waiting[subject := next(iter(waiting))]
            await self._job(subject)
        del self._waiting[channel_id], self.workers[channel_id]
        if not self.workers:
            self._on_idle()
