"""Sharing the processor, so that neither one person nor a crowd can keep the others waiting.

Work that would hold up the event loop runs in one of three lanes, chosen by its size. Each lane is
one thread, so work only waits for work of about its own size, and at most three jobs hold memory
at once. Nothing slow may use `asyncio.to_thread`, whose pool also looks up Discord's address.

A size is an estimate made before the work starts. Judging one move of a game counts as 1.
"""

import asyncio
import sys
from bisect import bisect_left
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import copy_context
from typing import TypeVar

from bot.engine.game import Game
from bot.policy.refusals import Cause, Refusal

_Result = TypeVar("_Result")

QUICK, MEDIUM = 100, 500  # The largest sizes that the first two lanes take.
_LANES = [ThreadPoolExecutor(1, f"{name} lane") for name in ("quick", "medium", "slow")]
_MOVES_PER_HEAP = 5  # Drawing one heap costs about as much as judging this many moves.
_STONES_PER_MOVE = 50  # Working out a heap's value costs about one move for each of these.
_MOST_WAITING = 2
# These are the seconds for which Python lets one thread run before it switches to another. A short
# interval keeps the event loop responsive beside a busy lane, but it slows every move. So it is
# used only while a lane has work.
_BUSY_INTERVAL, _USUAL_INTERVAL = 0.0005, sys.getswitchinterval()


def size_of(game: Game) -> int:
    """Estimate the size of solving and drawing a game's start, and judging its moves."""
    heaps = game.start.heaps
    return len(heaps) * _MOVES_PER_HEAP + max(heaps) // _STONES_PER_MOVE + len(game.moves)


async def in_lane(size: int, work: Callable[[], _Result]) -> _Result:
    """Run `work` in the lane for its size, and in the language that the caller is speaking."""
    lane = _LANES[bisect_left((QUICK, MEDIUM), size)]
    return await asyncio.get_running_loop().run_in_executor(lane, copy_context().run, work)


class Turns:
    """Gives each person one request running and two waiting, so that nobody can fill a lane.

    Quick requests are counted apart, so that they do not wait for the same person's heavy ones.
    """

    def __init__(self) -> None:
        self._asked = Counter[tuple[int, bool]]()
        self._locks: dict[tuple[int, bool], asyncio.Lock] = {}

    @asynccontextmanager
    async def of(self, user_id: int, *, is_quick: bool) -> AsyncIterator[None]:
        """Wait for this person's earlier requests, or refuse if there are too many of them."""
        queue = user_id, is_quick
        if self._asked[queue] > _MOST_WAITING:
            raise Refusal(Cause.TOO_MUCH_AT_ONCE)
        self._asked[queue] += 1
        sys.setswitchinterval(_BUSY_INTERVAL)
        try:
            async with self._locks.setdefault(queue, asyncio.Lock()):
                yield
        finally:
            self._asked[queue] -= 1
            if not self._asked[queue]:
                del self._asked[queue], self._locks[queue]
            if not self._asked:
                sys.setswitchinterval(_USUAL_INTERVAL)
