"""Registering the commands with Discord, and trying again until it takes them."""

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands

from bot.ui.failures import DISCORD_FAILURES, Failure, cause, failure_of, wait_asked

log = logging.getLogger(__name__)

ENTRY_POINT_IN_THE_WAY = 50240
_LONGEST_WAIT = 300  # This is in seconds.


def installs_allowed(application: discord.AppInfo) -> app_commands.AppInstallationType:
    """Say who may add the application: servers, people's own accounts, or both."""
    by_users = application.user_integration_config is not None
    # Discord may list neither kind, and then only servers can add it.
    by_servers = application.guild_integration_config is not None or not by_users
    return app_commands.AppInstallationType(guild=by_servers, user=by_users)


def choose_places(
    tree: app_commands.CommandTree[Any], application: discord.AppInfo, in_one_server: bool
) -> None:
    """Offer the commands only for the kinds of install that the application allows.

    Discord refuses to register them for any other kind.
    """
    if in_one_server:
        tree.allowed_installs = app_commands.AppInstallationType(guild=True)
    else:
        tree.allowed_installs = installs_allowed(application)
    # A "private channel" is a DM between friends, or a group DM.
    tree.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=tree.allowed_installs.user
    )


def _is_for_the_host_to_mend(error: Exception, in_one_server: bool) -> bool:
    if not isinstance(error, discord.HTTPException):
        return False
    failure = failure_of(error)
    not_in_it = failure in (Failure.NO_ACCESS, Failure.CHANNEL_GONE) or error.status == 404
    return (
        failure is Failure.TOKEN_REJECTED
        or error.code == ENTRY_POINT_IN_THE_WAY
        or (in_one_server and not_in_it)
    )


async def register(tree: app_commands.CommandTree[Any], guild: discord.Object | None) -> None:
    """Keep trying until the commands are registered. Raises a failure that waiting cannot mend."""
    wait = 1
    while True:
        try:
            await tree.sync(guild=guild)
            return
        except KeyError as missing:
            # Discord took the commands, and discord.py could not read a reply that we do not need.
            log.debug("The registered commands came back without %s", missing)
            return
        except DISCORD_FAILURES as error:
            if _is_for_the_host_to_mend(error, in_one_server=bool(guild)):
                raise
            pause = max(wait, wait_asked(error))
            log.warning("Cannot register /nim: %s. Trying again in %d s", cause(error), pause)
        await asyncio.sleep(pause)
        wait = min(2 * wait, _LONGEST_WAIT)
