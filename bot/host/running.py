"""Running against Discord until told to stop, and checking that it would work."""

import asyncio
import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

import discord

from bot.app.registering import ENTRY_POINT_IN_THE_WAY
from bot.host.application import findings
from bot.host.outages import stay_connected
from bot.host.settings import Settings, SettingsError, token_is_from_environment
from bot.storage import maintenance
from bot.storage.database import Database
from bot.storage.files import sole_use
from bot.ui.failures import DISCORD_FAILURES, cause

log = logging.getLogger(__name__)

_AUTHENTICATION_FAILED = 4004


class Unreachable(Exception):
    """Discord could not be reached at start."""


def stop_requested() -> asyncio.Task[bool]:
    """Return a task that ends on SIGTERM or Ctrl-C."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        # Windows has no loop.add_signal_handler.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return asyncio.create_task(stop.wait())


def _rejected() -> SettingsError:
    source = "the environment, which wins over .env" if token_is_from_environment() else ".env"
    return SettingsError(
        f"Discord rejected DISCORD_TOKEN, which came from {source}. Put a working token there: "
        "the Bot page of the Developer Portal can reset it."
    )


@contextmanager
def _explained(settings: Settings) -> Iterator[None]:
    """Turn a failure of Discord's into one plain message that says what to do."""
    try:
        yield
    except discord.LoginFailure:
        raise _rejected() from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise _rejected() from None
        raise Unreachable(f"Discord closed the connection with code {error.code}.") from None
    except DISCORD_FAILURES as error:
        if isinstance(error, discord.HTTPException) and error.status == HTTPStatus.UNAUTHORIZED:
            raise _rejected() from None
        if isinstance(error, discord.HTTPException) and error.code == ENTRY_POINT_IN_THE_WAY:
            raise SettingsError(
                "Discord will not register /nim, as this application has an Activity's entry "
                "point command (error 50240). Turn Activities off in the Developer Portal and "
                "delete that command, or give nimbot an application of its own."
            ) from None
        if settings.nim_guild_id and isinstance(error, discord.Forbidden | discord.NotFound):
            raise SettingsError(
                "The bot is not in the server that NIM_GUILD_ID names. Add it there, "
                "or leave NIM_GUILD_ID empty."
            ) from None
        raise Unreachable(f"Cannot reach Discord: {cause(error)}.") from None


async def run(settings: Settings) -> None:
    token, stop, path = settings.token(), stop_requested(), settings.nim_database
    with sole_use(path):
        age = "existing" if path.exists() else "new, empty"
        async with Database.open(path) as database:
            database.gathering_time = 0.01
            log.info("Using the %s database %s", age, path.resolve())
            with _explained(settings):
                await stay_connected(database, settings.nim_guild_id, token, stop)


async def check(settings: Settings) -> None:
    """Print each thing that works, and raise at the first that does not."""
    print("The settings are valid.")
    state = await maintenance.check(settings.nim_database)
    print(f"The database {settings.nim_database.absolute()} {state}.")
    token = settings.token()
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with _explained(settings):
            await client.login(token)
            if settings.nim_guild_id:
                await client.fetch_guild(settings.nim_guild_id)
        print(f"Discord accepts the token, for {client.user}.")
        assert client.application, "discord.py fetches it at login"
        found = list(findings(client.application, in_one_server=bool(settings.nim_guild_id)))
    print(*(line for level, line in found if level < logging.ERROR), sep="\n")
    faults = [line for level, line in found if level == logging.ERROR]
    if faults:
        raise SettingsError("\n".join(faults))
