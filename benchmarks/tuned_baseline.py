"""The baseline with nimbot's event loop and collector settings, to compare like with like."""

import os

import discord

from benchmarks.baseline import Baseline
from bot.host.runtime import run_fast


def main() -> None:
    client = Baseline(intents=discord.Intents(guilds=True), max_messages=None)
    run_fast(client.start(os.environ["DISCORD_TOKEN"]))
