"""Asking Discord who is in a server. Asking by id needs no privileged intent."""

import asyncio
import logging

import discord

log = logging.getLogger(__name__)

_IDS_PER_QUERY = 100
_PATIENCE = 4  # seconds


async def display_names(guild: discord.Guild | None, user_ids: list[int]) -> dict[int, str] | None:
    """The names of those who are still members, or None if Discord does not say."""
    if guild is None:
        return None
    names: dict[int, str] = {}
    try:
        async with asyncio.timeout(_PATIENCE):
            for batch in discord.utils.as_chunks(user_ids, _IDS_PER_QUERY):
                members = await guild.query_members(user_ids=batch, limit=len(batch), cache=False)
                names |= {member.id: member.display_name for member in members}
    # OSError covers the timeout and a broken socket, and RuntimeError a socket that is closing.
    except (discord.DiscordException, OSError, RuntimeError) as error:
        log.warning("Could not look up a server's members: %r", error)
        return None
    return names
