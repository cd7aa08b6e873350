"""The Discord client: it loads the cogs, routes controls and answers for their errors."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from random import Random
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.nim.notation import NotationError
from bot.nim.position import IllegalMove
from bot.services import Services
from bot.services.refusals import Refusal, Why
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.ui.board import board
from bot.ui.controls import read_custom_id
from bot.ui.errors import apology
from bot.ui.invitation import invitation_card
from bot.ui.screen import Screen, public_source, replace, send

log = logging.getLogger(__name__)

EXTENSIONS = (
    "play",
    "invitations",
    "coaching",
    "review",
    "analysis",
    "puzzles",
    "lessons",
    "records",
    "moderation",
    "help",
    "clocks",
)
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


def invite_link(client: discord.Client) -> str:
    assert client.application_id, "log in first"
    return discord.utils.oauth_url(client.application_id, permissions=PERMISSIONS)


class NimBot(commands.AutoShardedBot):
    def __init__(
        self, database: Database, *, guild_id: int | None = None, rng: Random | None = None
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            # An app installed by a user cannot edit its boards after 15 minutes.
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.services = Services(
            database, lambda: discord.utils.utcnow().timestamp(), rng or Random(), watcher=self
        )
        self.nim = app_commands.Group(name="nim", description="Play Nim and learn how to win it")
        self.controls: dict[str, Callable[..., Awaitable[None]]] = {}
        self._guild = discord.Object(guild_id) if guild_id else None
        self._under_way: set[asyncio.Task[Any]] = set()
        self._unreachable: deque[int] = deque(maxlen=1000)

    async def setup_hook(self) -> None:
        for name in EXTENSIONS:
            await self.load_extension(f"cogs.{name}")
        self.tree.add_command(self.nim, guild=self._guild)
        self.tree.error(self._on_tree_error)
        log.info("Add the bot to a server: %s", invite_link(self))
        await self.tree.sync(guild=self._guild)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type.name in ("component", "modal_submit"):
            async with self.answering(interaction):
                action, arguments = read_custom_id(interaction)
                if action not in self.controls:
                    raise Refusal(Why.UNKNOWN_CONTROL)
                await self.controls[action](interaction, *arguments)

    def match_changed(self, match_id: int) -> None:
        self.dispatch("match_changed", match_id)

    def invitation_changed(self, invitation_id: int) -> None:
        self.dispatch("invitation_changed", invitation_id)

    async def edit_posted(self, channel_id: int, message_id: int | None, screen: Screen) -> None:
        """Redraw a public message if Discord allows. If not, its next click catches it up."""
        if message_id is None or message_id in self._unreachable:
            return
        message = self.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            await message.edit(view=screen.view(), allowed_mentions=discord.AllowedMentions.none())
        except DISCORD_FAILURES as error:
            log.info("Could not edit message %d in channel %d: %s", message_id, channel_id, error)
            if isinstance(error, discord.Forbidden | discord.NotFound):
                self._unreachable.append(message_id)  # Discord bans addresses that keep trying

    def finish_before_closing(self) -> None:
        """Make `wind_down` wait for the current task."""
        if task := asyncio.current_task():
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)

    async def wind_down(self) -> None:
        """Stop taking interactions, and finish the answers under way."""
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        with suppress(TimeoutError):
            async with asyncio.timeout(5):
                while self._under_way:  # an answer may start a redraw
                    await asyncio.wait(self._under_way)

    @asynccontextmanager
    async def answering(self, interaction: discord.Interaction) -> AsyncIterator[None]:
        """Whatever goes wrong inside, the person gets a private reply."""
        self.finish_before_closing()
        try:
            yield
        except Exception as error:
            await self._answer_error(interaction, error)

    async def _on_tree_error(self, interaction: discord.Interaction, error: Exception) -> None:
        await self._answer_error(interaction, error)

    async def _answer_error(self, interaction: discord.Interaction, error: Exception) -> None:
        if isinstance(error, discord.Forbidden | discord.NotFound):
            log.warning("Discord refused an answer: %s", error)
            return
        if isinstance(error, StorageError):
            log.error("The database failed: %s", error)
        elif not isinstance(error, Refusal | NotationError | IllegalMove):
            log.error("Unexpected error", exc_info=error)
        outdated, current = public_source(interaction), _true_state(error)
        try:
            if outdated and current and isinstance(error, Refusal) and error.why is Why.MOVED_ON:
                await replace(interaction, current)
                outdated = None
            await send(interaction, apology(error))
        except DISCORD_FAILURES as failure:
            log.warning("Discord refused an answer: %s", failure)
        if current and interaction.channel_id:
            await self.edit_posted(interaction.channel_id, outdated, current)


def _true_state(error: Exception) -> Screen | None:
    """What the pressed message should show, if the refusal proves it out of date."""
    match error:
        case Refusal(Why.MOVED_ON | Why.GAME_OVER | Why.INVITATION_CLOSED, match) if match:
            return board(match)
        case Refusal(Why.INVITATION_CLOSED, invitation=invitation) if invitation:
            return invitation_card(invitation)
    return None
