"""Trying again when another request changed the same row first."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import wraps
from typing import ParamSpec, TypeVar

from bot.storage.errors import Conflict

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_RETRIES = 10


def retrying(
    attempt: Callable[_Arguments, Awaitable[_Result]],
) -> Callable[_Arguments, Awaitable[_Result]]:
    """Have a method run again after a Conflict.

    The next attempt reads afresh, so it either succeeds or raises the Refusal that now applies.
    """

    @wraps(attempt)
    async def retried(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        for _ in range(_RETRIES):
            with suppress(Conflict):
                return await attempt(*args, **kwargs)
        return await attempt(*args, **kwargs)

    return retried
