"""The real bot and a throwaway database, in a simulated server in the browser."""

import asyncio
import time
import webbrowser
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from bot.client import NimBot
from bot.hosting import stop_requested
from bot.storage.database import Database
from bot.ui.help import demo_welcome


async def demo(port: int, open_browser: bool) -> None:
    stop = stop_requested()
    # SimCord's ids repeat from run to run, so an old database would hold games it never saw.
    with TemporaryDirectory(prefix="nimbot-demo-") as folder:
        async with Database.open(Path(folder, "demo.db")) as database:
            bot = NimBot(database)
            async with (
                simcord.run(bot, shard_count=1, check_errors=False) as env,
                await _classroom(env, bot, port) as preview,
            ):
                print(f"The demo is at {preview.url}\nPress Ctrl-C to stop it.", flush=True)
                if open_browser:
                    # A thread, because a text browser does not return until it is closed.
                    asyncio.get_running_loop().run_in_executor(None, webbrowser.open, preview.url)
                ticking = asyncio.create_task(_keep_time(env, preview))
                closed = asyncio.create_task(preview.wait_closed())
                done, _ = await asyncio.wait(
                    [stop, closed, ticking], return_when=asyncio.FIRST_COMPLETED
                )
                ticking.cancel()
                await asyncio.wait([ticking])
                done.pop().result()


async def _classroom(env: simcord.Env, bot: NimBot, port: int) -> "simcord.Preview":
    assert bot.user
    await bot.user.edit(username="nimbot")
    guild = env.create_guild("Maths Club")
    channel = guild.create_text_channel("nim")
    teacher = guild.create_role("Teacher", permissions=discord.Permissions(manage_messages=True))
    players = [
        guild.add_member(env.create_user("Player 1"), roles=[teacher]),
        guild.add_member(env.create_user("Player 2")),
    ]
    await env.settle()
    await bot.get_partial_messageable(channel.id).send(view=demo_welcome().view())
    return env.preview(channel, viewers=players, layout="channel", port=port)


def _queue_clicks(preview: "simcord.Preview") -> asyncio.Lock:
    """A lock that the page's actions wait for.

    SimCord fails an action that arrives while its clock is moving, which freezes the page. It has
    no public hook for this, so pyproject.toml pins its minor version.
    """
    turn, handle = asyncio.Lock(), preview._action

    async def queued(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with turn:
            return await handle(context_id, body)

    preview._action = queued  # type: ignore[method-assign]
    return turn


async def _keep_time(env: simcord.Env, preview: "simcord.Preview") -> None:
    """Move SimCord's frozen clock along with the real one, so that clocks run out."""
    turn, last = _queue_clicks(preview), time.monotonic()
    while True:
        await asyncio.sleep(1)
        async with turn:
            now, requests = time.monotonic(), len(env.http_requests)
            await env.advance_time(min(now - last, 60))  # a long jump times out
            last = now
            # A refresh voids a click in flight, so it is kept for when there is news.
            if len(env.http_requests) > requests:
                await preview.refresh()
