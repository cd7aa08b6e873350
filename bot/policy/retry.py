"""Trying again when another request changed the same row first."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from bot.storage.errors import Conflict

Result = TypeVar("Result")
_RETRIES = 10


async def retrying(attempt: Callable[[], Awaitable[Result]]) -> Result:
    """Repeat an attempt after a Conflict.

    The next attempt reads afresh, so it either succeeds or raises the Refusal that now applies.
    """
    for _ in range(_RETRIES):
        with suppress(Conflict):
            return await attempt()
    return await attempt()
