"""Finding out whether the bot can hear Discord, and which servers it is in.

A dead link can stay open, and discord.py takes a minute to notice. Meanwhile nobody's press
arrives, so no clock may run out.
"""

import asyncio
import math
import random
import time

import aiohttp
import discord

from bot.ui.failures import DISCORD_FAILURES

_PATIENCE = 5  # seconds
_FAILURE_LASTS = 60  # seconds. While an outage goes on, the outbox's retries renew it.
HEARTBEAT_GAP = 60  # Discord's heartbeats come about 41 seconds apart.


class Link:
    def __init__(self, client: discord.AutoShardedClient, trace: aiohttp.TraceConfig) -> None:
        """`trace` sees the outbox's requests, which follow any answer that Discord fails."""
        self._client = client
        self._latencies: dict[int, float] = {}  # by shard, as they last were
        self._failed_at = -math.inf  # When a request last failed, if none has worked since.
        self._before_session: dict[int, list[discord.Guild]] = {}  # by shard
        self._left: dict[int, discord.Guild] = {}
        trace.on_request_end.append(self._note_response)
        trace.on_request_exception.append(self._note_exception)

    @property
    def servers(self) -> list[discord.Guild]:
        """The servers that the bot is in, including any that are in an outage."""
        return [guild for guild in self._client.guilds if self._left.get(guild.id) is not guild]

    def note_disconnect(self, shard_id: int) -> None:
        self._before_session[shard_id] = [g for g in self.servers if g.shard_id == shard_id]

    def note_new_session(self, shard_id: int) -> None:
        """Find the servers that removed the bot while it had no session.

        discord.py makes a new object for each server that the session lists, and keeps the others.
        """
        for guild in self._before_session.pop(shard_id, ()):
            if self._client.get_guild(guild.id) is guild:
                self._left[guild.id] = guild

    @property
    def is_failing(self) -> bool:
        """Whether Discord is failing the bot's requests, so that players see no new boards."""
        return time.monotonic() - self._failed_at < _FAILURE_LASTS

    @property
    def can_ask(self) -> bool:
        """Whether every shard has a server in which to look up a member, which tests the link."""
        return len(self._server_by_shard()) == len(self._client.shards)

    async def is_heard(self) -> bool:
        """Return whether Discord answers on every shard, and is taking requests."""
        shards, servers = self._client.shards.values(), self._server_by_shard()
        answers = (self._answers(shard, servers.get(shard.id)) for shard in shards)
        return all(await asyncio.gather(*answers)) and not self.is_failing

    async def _note_response(
        self, _session: object, _context: object, end: aiohttp.TraceRequestEndParams
    ) -> None:
        self._failed_at = time.monotonic() if end.response.status >= 500 else -math.inf

    async def _note_exception(
        self, _session: object, _context: object, end: aiohttp.TraceRequestExceptionParams
    ) -> None:
        if isinstance(end.exception, DISCORD_FAILURES):
            self._failed_at = time.monotonic()

    def _server_by_shard(self) -> dict[int, discord.Guild]:
        """Choose a server on each shard: an available one, if there is one."""
        # The choice is random, so that one server in trouble does not stop every clock for long.
        guilds = sorted(self.servers, key=lambda g: (not g.unavailable, random.random()))
        return {guild.shard_id: guild for guild in guilds}

    async def _answers(self, shard: discord.ShardInfo, server: discord.Guild | None) -> bool:
        if shard.is_closed() or (server and server.unavailable):
            return False
        if not server:
            # Each heartbeat that Discord answers gives the shard a new latency.
            earlier, self._latencies[shard.id] = self._latencies.get(shard.id), shard.latency
            return shard.latency != earlier
        assert self._client.user
        try:
            # Looking a member up is the one question that discord.py can ask over the gateway.
            async with asyncio.timeout(_PATIENCE):
                await server.query_members(user_ids=[self._client.user.id], cache=False)
        # OSError covers the timeout and a broken socket, and RuntimeError a socket that is closing.
        except (discord.DiscordException, OSError, RuntimeError):
            return False
        return True
