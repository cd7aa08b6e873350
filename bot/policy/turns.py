"""Sharing the processor, so that one person who asks for a lot keeps nobody else waiting."""

import asyncio
import sys
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.policy.refusals import Cause, Refusal

_MOST_WAITING = 2
# While a thread is busy, each step of everyone else's answers waits this long for the processor.
# So short an interval would slow every move, and is kept for when there is heavy work.
_BUSY_INTERVAL, _USUAL_INTERVAL = 0.0005, sys.getswitchinterval()


class Turns:
    def __init__(self) -> None:
        self._asked = Counter[int]()
        self._locks: dict[int, asyncio.Lock] = {}

    @asynccontextmanager
    async def of(self, user_id: int) -> AsyncIterator[None]:
        """Run one of a person's heavy requests at a time. Refuses one with too many ahead."""
        if self._asked[user_id] > _MOST_WAITING:
            raise Refusal(Cause.TOO_MUCH_AT_ONCE)
        self._asked[user_id] += 1
        sys.setswitchinterval(_BUSY_INTERVAL)
        try:
            async with self._locks.setdefault(user_id, asyncio.Lock()):
                yield
        finally:
            self._asked[user_id] -= 1
            if not self._asked[user_id]:
                del self._asked[user_id], self._locks[user_id]
            if not self._asked:
                sys.setswitchinterval(_USUAL_INTERVAL)
