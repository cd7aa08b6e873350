"""Staying connected to Discord, and waiting when it cannot be reached.

discord.py resumes a dropped connection well, but not through an outage: it gives up on a failed
login, retries a first connection every 5 s until its stack overflows, and retries a gateway that
hangs up with no pause at all. So an outage ends the client, and a new one starts after a wait.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import discord

from bot.app.client import NimBot
from bot.publishing.failures import cause, may_pass, wait_asked
from bot.ui.sending import DISCORD_FAILURES

log = logging.getLogger(__name__)

_FIRST_WAIT, _LONGEST_WAIT = 1, 300  # seconds; the longest keeps to Discord's 1,000 logins a day
_MOST_DROPS, _DROP_WINDOW = 2, 30  # a refused resume, which is routine, makes two drops


def _may_pass(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return may_pass(error)
    return isinstance(error, (*DISCORD_FAILURES, discord.GatewayNotFound))


class _GatewayWatch(logging.Filter):
    """Gives `outage` its cause once the gateway fails."""

    def __init__(self) -> None:
        self.outage: asyncio.Future[str] = asyncio.Future()
        self._drops: defaultdict[int, list[float]] = defaultdict(list)

    def filter(self, record: logging.LogRecord) -> bool:
        # A logged traceback is the only sign that discord.py gives of a failed connection.
        if error := record.exc_info and record.exc_info[1]:
            self._report(cause(error))
        return not error

    async def on_shard_disconnect(self, shard_id: int) -> None:
        now, drops = time.monotonic(), self._drops[shard_id]
        drops[:] = [*(drop for drop in drops if now - drop < _DROP_WINDOW), now]
        if len(drops) > _MOST_DROPS:
            self._report("its gateway keeps hanging up")

    def _report(self, why: str) -> None:
        if not self.outage.done():
            self.outage.set_result(why)


async def _serve(bot: NimBot, token: str, stop: asyncio.Task[bool]) -> tuple[str, float] | None:
    """Run the bot until `stop`, or give an outage's cause and the wait that Discord asks for."""
    watch, shard_log = _GatewayWatch(), logging.getLogger("discord.shard")
    bot.add_listener(watch.on_shard_disconnect)
    shard_log.addFilter(watch)
    async with bot:
        serving = asyncio.create_task(bot.start(token))
        given_up = asyncio.create_task(bot.has_given_up.wait())
        endings: list[asyncio.Future[Any]] = [serving, watch.outage, stop, given_up]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        given_up.cancel()
        if bot.fatal_error:
            bot.redraws.ledger.stop()
        why = watch.outage.result() if watch.outage.done() else None
        if stop.done():
            log.info("Stopping")
        if serving.cancel():
            await bot.wind_down()
    serving.cancel()  # discord.py swallows a cancellation that finds it reconnecting
    (error,) = await asyncio.gather(serving, return_exceptions=True)
    shard_log.removeFilter(watch)
    if stop.done():
        return None
    if bot.fatal_error:
        raise bot.fatal_error
    if why or not isinstance(error, Exception):
        return why or "its gateway hung up", 0
    if _may_pass(error):
        return cause(error), wait_asked(error)
    raise error


async def stay_connected(
    new_bot: Callable[[], NimBot], token: str, stop: asyncio.Task[bool]
) -> None:
    """Serve until `stop` ends. Raises any failure that waiting cannot mend."""
    wait = _FIRST_WAIT
    while not stop.done():
        started = time.monotonic()
        if outage := await _serve(new_bot(), token, stop):
            why, asked = outage
            if time.monotonic() - started > _LONGEST_WAIT:
                wait = _FIRST_WAIT
            log.warning("Cannot reach Discord: %s. Trying again in %d s", why, max(wait, asked))
            await asyncio.wait([stop], timeout=max(wait, asked))
            wait = min(2 * wait, _LONGEST_WAIT)
