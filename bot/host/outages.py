"""Staying connected to Discord, and waiting when it cannot be reached.

discord.py resumes a dropped connection well, but not through an outage: it gives up on a failed
login, retries a first connection every 5 s until its stack overflows, and retries a gateway that
hangs up with no pause at all. So an outage ends the client, and a new one starts after a wait.
"""

import asyncio
import logging
import time
from collections import defaultdict
from typing import Any

import discord

from bot.app.client import NimBot
from bot.host.application import findings
from bot.host.logins import Logins
from bot.storage.database import Database
from bot.ui.failures import DISCORD_FAILURES, cause, is_temporary, wait_asked

log = logging.getLogger(__name__)

_FIRST_WAIT, _LONGEST_WAIT = 1, 300  # seconds
# A shard may drop this often in this many seconds. One refused resume is routine, and drops twice.
_MOST_DROPS, _DROP_WINDOW = 2, 30


def _may_pass(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return is_temporary(error)
    return isinstance(error, (*DISCORD_FAILURES, discord.GatewayNotFound))


class _HostedBot(NimBot):
    """The bot on a real connection. When the gateway fails, `outage` is given the cause."""

    def __init__(self, database: Database, guild_id: int | None, logins: Logins) -> None:
        super().__init__(database, guild_id=guild_id)
        self.outage: asyncio.Future[str] = asyncio.Future()
        self._logins = logins
        self._drops: defaultdict[int, list[float]] = defaultdict(list)
        self._is_closing = False

    async def setup_hook(self) -> None:
        assert self.application, "discord.py fetches it at login"
        for level, line in findings(self.application, in_one_server=bool(self._guild)):
            log.log(level, "%s", line)
        await super().setup_hook()

    async def on_ready(self) -> None:
        servers = len(self.guilds)
        log.info("Ready as %s, in %d server%s", self.user, servers, "" if servers == 1 else "s")

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if not self._logins.spend(time.monotonic()):
            # discord.py allows this hook only 60 s, so the waiting is done between clients.
            self._report("the bot has had to log in too often, and must keep to the daily limit")
            await asyncio.Future()  # Ending the client cancels this.
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        now = time.monotonic()
        recent = [drop for drop in self._drops[shard_id] if now - drop < _DROP_WINDOW]
        self._drops[shard_id] = [*recent, now]
        if len(recent) >= _MOST_DROPS:
            self._report("its gateway keeps hanging up")

    def watch_log(self, record: logging.LogRecord) -> bool:
        """Filter discord.py's log, where a traceback is the only sign of a failed connection."""
        error = record.exc_info and record.exc_info[1]
        if error:
            self._report(cause(error))
        return not error

    def _report(self, why: str) -> None:
        if not self.outage.done() and not self._is_closing:
            self.outage.set_result(why)

    async def close(self) -> None:
        """Finish the answers under way first, as they need the session that this closes.

        discord.py also calls this by itself, when the gateway rejects the token.
        """
        self._is_closing = True
        await self.wind_down()
        await super().close()

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        # A listener that outlives the client fails at its next request, which is no fault.
        if not self.is_closed():
            await super().on_error(event_method, *args, **kwargs)


async def _serve(bot: _HostedBot, token: str, stop: asyncio.Task[bool]) -> tuple[str, float] | None:
    """Run the bot until `stop`, or return an outage's cause and the wait that Discord asks for."""
    shard_log = logging.getLogger("discord.shard")
    shard_log.addFilter(bot.watch_log)
    async with bot:
        serving = asyncio.create_task(bot.start(token))
        given_up = asyncio.create_task(bot.has_given_up.wait())
        endings: list[asyncio.Future[Any]] = [serving, bot.outage, stop, given_up]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        given_up.cancel()
        if bot.fatal_error:
            bot.publisher.outbox.stop()
        if stop.done():
            log.info("Stopping")
        serving.cancel()
    serving.cancel()  # discord.py ignores the first cancellation if it was reconnecting.
    (error,) = await asyncio.gather(serving, return_exceptions=True)
    shard_log.removeFilter(bot.watch_log)
    if stop.done():
        return None
    if bot.fatal_error:
        raise bot.fatal_error
    if bot.outage.done():
        return bot.outage.result(), 0
    if not isinstance(error, Exception):
        return "its gateway hung up", 0
    if _may_pass(error):
        return cause(error), wait_asked(error)
    raise error


async def stay_connected(
    database: Database, guild_id: int | None, token: str, stop: asyncio.Task[bool]
) -> None:
    """Serve until `stop` ends. Raises any failure that waiting cannot mend."""
    wait, logins = _FIRST_WAIT, Logins(time.monotonic())
    while not stop.done():
        bot, started = _HostedBot(database, guild_id, logins), time.monotonic()
        outage = await _serve(bot, token, stop)
        if not outage:
            return
        (why, asked), now = outage, time.monotonic()
        if now - started > _LONGEST_WAIT:
            wait = _FIRST_WAIT
        pause = max(wait, asked, logins.wait_for(bot.shard_count or 1, now))
        log.warning("Cannot reach Discord: %s. Trying again in %d s", why, pause)
        await asyncio.wait([stop], timeout=pause)
        wait = min(2 * wait, _LONGEST_WAIT)
