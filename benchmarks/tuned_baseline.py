"""The baseline bot with nimbot's event loop and garbage collector settings, for a fair match."""

import os

import discord

from benchmarks.baseline import Baseline
from bot.host.runtime import run_fast


def main() -> None:
    client = Baseline(intents=discord.Intents(guilds=True), max_messages=None)
    run_fast(client.start(os.environ["DISCORD_TOKEN"]))
