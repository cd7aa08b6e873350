"""Seeing a response before discord.py does, since it sleeps through a 429 inside the call."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import aiohttp

_Reader = Callable[[aiohttp.ClientResponse], Awaitable[None]]
_reader = ContextVar[_Reader | None]("reader", default=None)


def tracing() -> aiohttp.TraceConfig:
    """For the client's `http_trace`."""

    async def ended(_session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
        if read := _reader.get():
            await read(end.response)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(ended)
    return trace


@contextmanager
def reading_responses(read: _Reader) -> Iterator[None]:
    """Show `read` this task's responses. Whatever it raises ends the call."""
    token = _reader.set(read)
    try:
        yield
    finally:
        _reader.reset(token)
