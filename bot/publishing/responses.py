"""Reading Discord's responses before discord.py does.

discord.py sleeps through a 429 inside the call. A wait that concerns one message can last 20
minutes, and would hold up all the others in its channel.
"""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import aiohttp

_Reader = Callable[[aiohttp.ClientResponse], Awaitable[None]]
_reader = ContextVar[_Reader | None]("reader", default=None)


class Responses:
    """Give `trace` to the client as its `http_trace`.

    Tracing every request would add a twentieth to the cost of a move. So the trace is taken out of
    its session's list whenever nobody is reading.
    """

    def __init__(self) -> None:
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._ended)
        self._sessions_traces: list[aiohttp.TraceConfig] = []
        self._readers = 0

    @contextmanager
    def read_by(self, read: _Reader) -> Iterator[None]:
        """Pass this task's responses to `read`. Whatever that raises ends the request."""
        earlier = _reader.set(read)
        self._count_readers(1)
        try:
            yield
        finally:
            self._count_readers(-1)
            _reader.reset(earlier)

    async def _ended(
        self, session: aiohttp.ClientSession, _context: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        self._sessions_traces = session.trace_configs  # The login's response finds the list.
        self._count_readers(0)
        read = _reader.get()
        if read:
            await read(end.response)

    def _count_readers(self, change: int) -> None:
        self._readers += change
        self._sessions_traces[:] = [self.trace] if self._readers else []
