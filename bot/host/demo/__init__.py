"""The real bot and a throwaway database, in a simulated server in the browser."""

import asyncio
import webbrowser
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.app.client import NimBot
from bot.app.help import demo_welcome
from bot.host.demo.page import keep_live, send_on_enter
from bot.host.demo.typed import complete_commands, run_typed
from bot.host.running import stop_requested
from bot.language import speak
from bot.storage.database import Database


async def demo(port: int, open_browser: bool, language: str) -> None:
    speak(language)
    stop = stop_requested()
    # SimCord's ids repeat from run to run, so an old database would hold games it never saw.
    with TemporaryDirectory(prefix="nimbot-demo-") as folder:
        async with Database.open(Path(folder, "demo.db")) as database:
            bot = NimBot(database, language=language)
            async with simcord.run(bot, shard_count=1, check_errors=False) as env:
                channel, players = await _classroom(env, bot)
                page = env.preview(channel, viewers=players, layout="channel", port=port)
                send_on_enter(page, complete_commands(bot))
                async with page as preview:
                    on_chat = partial(run_typed, bot, channel, players)
                    live = asyncio.create_task(keep_live(env, preview, on_chat))
                    _announce(preview.url, open_browser)
                    closed = asyncio.create_task(preview.wait_closed())
                    done, _ = await asyncio.wait(
                        [stop, closed, live], return_when=asyncio.FIRST_COMPLETED
                    )
                    live.cancel()
                    await asyncio.wait([live])
                    done.pop().result()


def _announce(url: str, open_browser: bool) -> None:
    print(f"The demo is at {url}\nPress Ctrl-C to stop it.", flush=True)
    if open_browser:
        # This runs in a thread, because opening a text browser blocks until the browser is closed.
        asyncio.get_running_loop().run_in_executor(None, webbrowser.open, url)


async def _classroom(
    env: simcord.Env, bot: NimBot
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    assert bot.user
    await bot.user.edit(username="nimbot")
    guild = env.create_guild("Maths Club")
    channel = guild.create_text_channel("nim")
    teacher = guild.create_role("Teacher", permissions=discord.Permissions(manage_messages=True))
    players = [
        guild.add_member(env.create_user(f"Player {n}"), roles=[teacher] if n == 1 else [])
        for n in range(1, 6)
    ]
    await env.settle()
    await bot.get_partial_messageable(channel.id).send(view=demo_welcome().view())
    return channel, players
