"""Telling Discord the commands, for as long as that takes."""

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands

from bot.publishing.failures import Failure, cause, failure_of, wait_asked
from bot.ui.sending import DISCORD_FAILURES

log = logging.getLogger(__name__)

ENTRY_POINT_IN_THE_WAY = 50240
_LONGEST_WAIT = 300  # seconds


def _is_for_the_host_to_mend(error: Exception, in_one_server: bool) -> bool:
    if not isinstance(error, discord.HTTPException):
        return False
    failure = failure_of(error.status, error.code)
    not_in_it = failure in (Failure.NO_ACCESS, Failure.CHANNEL_GONE) or error.status == 404
    return (
        failure is Failure.TOKEN_REJECTED
        or error.code == ENTRY_POINT_IN_THE_WAY
        or (in_one_server and not_in_it)
    )


async def register(tree: app_commands.CommandTree[Any], guild: discord.Object | None) -> None:
    """Raises a failure that no waiting can mend."""
    wait = 1
    while True:
        try:
            await tree.sync(guild=guild)
            return
        except KeyError as missing:  # they were accepted, and nothing here needs the reply
            log.debug("The registered commands came back without %s", missing)
            return
        except DISCORD_FAILURES as error:
            if _is_for_the_host_to_mend(error, in_one_server=bool(guild)):
                raise
            pause = max(wait, wait_asked(error))
            log.warning("Cannot register /nim: %s. Trying again in %d s", cause(error), pause)
        await asyncio.sleep(pause)
        wait = min(2 * wait, _LONGEST_WAIT)
