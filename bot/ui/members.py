"""Asking Discord who is in a server. Asking by id needs no privileged intent.

Each look-up is an event on the gateway, and all the servers of a shard share 120 events a minute.
So answers are remembered for a short while, and no server may take more than its share.
"""

import asyncio
import logging
from collections import Counter, defaultdict
from collections.abc import Sequence
from weakref import WeakValueDictionary

import discord

from bot.ui.words import one_line

log = logging.getLogger(__name__)

REMEMBERED_FOR = 30  # seconds
_IDS_PER_LOOK_UP = 100
_PATIENCE = 4  # seconds
# A shard may make this many look-ups in this many seconds, which leaves room for other events.
_BUDGET, _BUDGET_PERIOD = 100, 60
_SHARE = 4  # A server may use a quarter of what is left, so that some is always left for others.


class Members:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # Both are keyed by server. A name is None for someone who is not a member.
        self._known: dict[int, dict[int, str | None]] = {}
        self._asking = WeakValueDictionary[int, asyncio.Lock]()
        # For each shard, how many look-ups each of its servers has made in the last minute.
        self._spent = defaultdict[int, Counter[int]](Counter)

    async def names(
        self, guild_id: int | None, user_ids: Sequence[int], *, fresh: bool = False
    ) -> dict[int, str] | None:
        """The names of those who are still members, or None if that cannot be found out now.

        With `fresh`, nothing remembered is used, so someone who has only just left is noticed.
        """
        # An interaction's own guild will not do: it is a stub where the bot is not a member.
        guild = self._client.get_guild(guild_id) if guild_id else None
        if guild is None:
            return None
        try:
            # A server's requests go one at a time, so that later ones use the first one's answer.
            async with asyncio.timeout(_PATIENCE):
                async with self._asking.setdefault(guild.id, asyncio.Lock()):
                    return await self._look_up(guild, user_ids, fresh)
        # OSError covers the timeout and a broken socket, and RuntimeError a socket that is closing.
        except (discord.DiscordException, OSError, RuntimeError) as error:
            log.warning("Could not look up a server's members: %r", error)
            return None

    async def _look_up(
        self, guild: discord.Guild, user_ids: Sequence[int], fresh: bool
    ) -> dict[int, str] | None:
        if guild.id not in self._known:
            self._known[guild.id] = {}
            asyncio.get_running_loop().call_later(REMEMBERED_FOR, self._known.pop, guild.id)
        known = self._known[guild.id]
        wanted = [user_id for user_id in user_ids if fresh or user_id not in known]
        batches = list(discord.utils.as_chunks(wanted, _IDS_PER_LOOK_UP))
        if batches and not self._spend(guild, len(batches)):
            return None
        for batch in batches:
            members = await guild.query_members(user_ids=batch, limit=len(batch), cache=False)
            known |= dict.fromkeys(batch)
            known |= {member.id: one_line(member.display_name) for member in members}
        names = {user_id: known[user_id] for user_id in user_ids}
        return {user_id: name for user_id, name in names.items() if name}

    def _spend(self, guild: discord.Guild, look_ups: int) -> bool:
        """Take look-ups from the shard's budget, unless that would be more than a fair share."""
        spent, cost = self._spent[guild.shard_id], Counter({guild.id: look_ups})
        if (spent[guild.id] + look_ups) * _SHARE > _BUDGET - spent.total():
            return False
        spent += cost
        asyncio.get_running_loop().call_later(_BUDGET_PERIOD, self._refund, guild.shard_id, cost)
        return True

    def _refund(self, shard_id: int, cost: Counter[int]) -> None:
        self._spent[shard_id] -= cost
