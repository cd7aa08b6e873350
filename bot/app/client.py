"""The Discord client: it loads the cogs, routes controls, and tracks the answers under way."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from random import Random
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.controls import Controls
from bot.app.link import Link
from bot.app.recovery import recover
from bot.app.registering import choose_places, register
from bot.features.services import Services
from bot.language import N_, language_for, speak
from bot.publishing.publisher import Publisher
from bot.publishing.responses import Responses
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.ui.members import Members
from bot.ui.places import is_visiting
from bot.ui.translator import Translator
from bot.ui.vocabulary import learn_typed_words

_DESCRIPTION = N_("Play Nim and learn how to win it")

_PRESSES = discord.InteractionType.component, discord.InteractionType.modal_submit
_REGISTERING_TIME = 2  # seconds
EXTENSIONS = (
    "play",
    "invitations",
    "duels",
    "classes",
    "coaching",
    "review",
    "analysis",
    "what_if",
    "tables",
    "puzzles",
    "lessons",
    "records",
    "moderation",
    "help",
    "clocks",
    "registration",
)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    connect=True,  # for the chat of a voice channel
)


class _Tree(app_commands.CommandTree["NimBot"]):
    async def interaction_check(self, interaction: discord.Interaction["NimBot"], /) -> bool:
        """Runs before each command and autocomplete, in its own task."""
        self.client.speak_to(interaction)
        self.client.finish_before_closing()
        return True


class NimBot(commands.AutoShardedBot):
    def __init__(
        self,
        database: Database,
        *,
        guild_id: int | None = None,
        rng: Random | None = None,
        language: str | None = None,
    ) -> None:
        """With `language`, everyone is taken to speak it, whatever their Discord says."""
        responses = Responses()
        self.link = Link(self, responses.trace)
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            http_trace=responses.trace,
            allowed_mentions=discord.AllowedMentions.none(),
        )
        self.services = Services(
            database, lambda: discord.utils.utcnow().timestamp(), rng or Random()
        )
        self.publisher = Publisher(self, self.services, responses, self.give_up)
        self.nim = app_commands.Group(name="nim", description=_DESCRIPTION)
        self.language = language
        self.controls = Controls(self.services)
        self.members = Members(self)
        self._guild = discord.Object(guild_id) if guild_id else None
        self.fatal_error: Exception | None = None
        self.has_given_up = asyncio.Event()
        self._registering: asyncio.Task[None] | None = None
        self._answer_name = f"answer of bot {id(self)}"

    async def setup_hook(self) -> None:
        await self.services.presence.load()
        for name in EXTENSIONS:
            await self.load_extension(f"cogs.{name}")
        self.tree.add_command(self.nim, guild=self._guild)
        self.tree.error(self._recover)
        assert self.application, "discord.py fetches it at login"
        choose_places(self.tree, self.application, in_one_server=bool(self._guild))
        learn_typed_words()
        await self.tree.set_translator(Translator())
        self._registering = asyncio.create_task(self._register())
        # The commands of an earlier run still work, so a slow or failing attempt holds nothing up.
        await asyncio.wait([self._registering], timeout=_REGISTERING_TIME)
        if self.fatal_error:
            raise self.fatal_error

    def add_menu(self, entry: app_commands.ContextMenu) -> None:
        """Put an entry in the Apps menu, wherever `/nim` is registered."""
        self.tree.add_command(entry, guild=self._guild, override=True)

    async def _register(self) -> None:
        try:
            await register(self.tree, self._guild)
        except Exception as error:
            self.give_up(error)

    def give_up(self, error: Exception) -> None:
        """Note a failure that no waiting can mend, for whoever runs the bot to stop it."""
        self.fatal_error = self.fatal_error or error
        self.has_given_up.set()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Called for every interaction. A command is also given to the tree, in another task."""
        self.finish_before_closing()
        if is_visiting(interaction) and interaction.channel_id:
            noting = self.services.presence.note_visit(interaction.channel_id, interaction.guild_id)
            with suppress(StorageError):  # The handler will meet the same failure, and apologise.
                await noting
        with self.publisher.during(interaction):
            if interaction.type in _PRESSES:
                self.speak_to(interaction)
                await self.answer(interaction, self.controls.press(interaction))
            elif interaction.type is discord.InteractionType.application_command:
                # Only commands get this event, as a listener would cost every press a task.
                self.dispatch("slash_command", interaction)

    def speak_to(self, interaction: discord.Interaction) -> None:
        speak(self.language or language_for(interaction.locale.value))

    def finish_before_closing(self) -> None:
        """Name the current task as an answer, so that `wind_down` will wait for it."""
        task = asyncio.current_task()
        assert task
        task.set_name(self._answer_name)

    def _under_way(self) -> list[asyncio.Task[Any]]:
        return [task for task in asyncio.all_tasks() if task.get_name() == self._answer_name]

    async def wind_down(self) -> None:
        """Stop taking interactions, and finish the answers and redraws under way."""
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        with suppress(TimeoutError):
            async with asyncio.timeout(5):
                while self._under_way():
                    await asyncio.wait(self._under_way())
                await self.publisher.outbox.finish()

    async def close(self) -> None:
        self.publisher.outbox.stop()
        if self._registering:
            self._registering.cancel()
        for task in self._under_way():
            task.cancel()  # its next request would find the session closed
        await super().close()

    async def answer(self, interaction: discord.Interaction, handling: Awaitable[None]) -> None:
        """Run a handler. An exception becomes a private reply, unless Discord itself failed."""
        try:
            await handling
        except Exception as error:
            await self._recover(interaction, error)

    async def _recover(self, interaction: discord.Interaction, error: Exception) -> None:
        if isinstance(error, StorageError):
            self.services.clocks.pause()
        await recover(interaction, error, self.publisher)
