"""Going round again after losing a race."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from bot.storage.errors import Conflict

Result = TypeVar("Result")
_RETRIES = 10


async def retrying(attempt: Callable[[], Awaitable[Result]]) -> Result:
    """Repeat an attempt whose write was refused, so that its checks can say what changed."""
    for _ in range(_RETRIES):
        with suppress(Conflict):
            return await attempt()
    return await attempt()
