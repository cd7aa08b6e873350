"""Running against Discord until told to stop, and checking that it would work."""

import asyncio
import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.client import NimBot, invite_link
from bot.settings import Settings, SettingsError
from bot.storage import maintenance
from bot.storage.database import Database
from bot.ui.screen import DISCORD_FAILURES

log = logging.getLogger(__name__)

_AUTHENTICATION_FAILED = 4004
_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Reset it on the Bot page of the Developer Portal, "
    "and put the new one in .env."
)


class Unreachable(Exception):
    """Discord could not be reached at start."""


def stop_requested() -> asyncio.Task[bool]:
    """A task that ends on SIGTERM or Ctrl-C."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        # Not loop.add_signal_handler, which Windows lacks.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return asyncio.create_task(stop.wait())


@contextmanager
def _explained(settings: Settings) -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise SettingsError(_REJECTED) from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise SettingsError(_REJECTED) from None
        raise Unreachable(f"Discord closed the connection with code {error.code}.") from None
    except DISCORD_FAILURES as error:
        if settings.nim_guild_id and isinstance(error, discord.Forbidden | discord.NotFound):
            raise SettingsError(
                "The bot is not in the server that NIM_GUILD_ID names. Add it there, "
                "or leave NIM_GUILD_ID empty."
            ) from None
        raise Unreachable(f"Cannot reach Discord: {error}") from None


async def run(settings: Settings) -> None:
    token, stop = settings.token(), stop_requested()
    async with (
        Database.open(settings.nim_database) as database,
        NimBot(database, guild_id=settings.nim_guild_id) as bot,
    ):
        serving = asyncio.create_task(bot.start(token))
        await asyncio.wait([serving, stop], return_when=asyncio.FIRST_COMPLETED)
        if serving.done():
            with _explained(settings):
                serving.result()
        else:
            log.info("Stopping")
            serving.cancel()
            await bot.wind_down()


async def check(settings: Settings) -> None:
    """Print each thing that works, and raise at the first that does not."""
    print("The settings are valid.")
    state = await maintenance.check(settings.nim_database)
    print(f"The database {settings.nim_database} {state}.", flush=True)
    token = settings.token()
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with _explained(settings):
            await client.login(token)
            if settings.nim_guild_id:
                await client.fetch_guild(settings.nim_guild_id)
        print(f"Discord accepts the token, for {client.user}.")
        print(f"Add the bot to a server: {invite_link(client)}")
