"""Seeing a response before discord.py does, since it sleeps through a 429 inside the call."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import aiohttp

_Reader = Callable[[aiohttp.ClientResponse], Awaitable[None]]
_reader = ContextVar[_Reader | None]("reader", default=None)


class Responses:
    """Give `trace` to the client as its `http_trace`.

    aiohttp makes every request pay for a trace, each move's answer too. So this one leaves its
    session's list whenever nobody is reading.
    """

    def __init__(self) -> None:
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._ended)
        self._traces_in_use: list[aiohttp.TraceConfig] = []
        self._readers = 0

    @contextmanager
    def read_by(self, read: _Reader) -> Iterator[None]:
        """Show `read` this task's responses. Whatever it raises ends the call."""
        token = _reader.set(read)
        self._count(1)
        try:
            yield
        finally:
            self._count(-1)
            _reader.reset(token)

    async def _ended(
        self, session: aiohttp.ClientSession, _context: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        self._traces_in_use = session.trace_configs  # each login makes a new session
        self._count(0)
        if read := _reader.get():
            await read(end.response)

    def _count(self, readers: int) -> None:
        self._readers += readers
        self._traces_in_use[:] = [self.trace] if self._readers else []
