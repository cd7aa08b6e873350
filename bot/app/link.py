"""Finding out whether the bot can hear Discord.

A dead link can stay open, and discord.py takes a minute to notice. Meanwhile nobody's press
arrives, so no clock may run out.
"""

import asyncio
import random

import discord

_PATIENCE = 5  # seconds
HEARTBEAT_GAP = 60  # Discord's heartbeats come about 41 seconds apart.


class Link:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._latencies: dict[int, float] = {}  # by shard, as they last were

    @property
    def can_ask(self) -> bool:
        """Whether every shard has a server to ask about. One with none must await a heartbeat."""
        return len(self._servers()) == len(self._client.shards)

    async def is_heard(self) -> bool:
        """Return whether Discord answers on every shard."""
        shards, servers = self._client.shards.values(), self._servers()
        answers = (self._answers(shard, servers.get(shard.id)) for shard in shards)
        return all(await asyncio.gather(*answers))

    def _servers(self) -> dict[int, discord.Guild]:
        """Choose a server on each shard: an available one, if there is one."""
        # The choice is random, so that one server in trouble does not stop every clock for long.
        guilds = sorted(self._client.guilds, key=lambda g: (not g.unavailable, random.random()))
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
