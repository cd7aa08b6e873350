"""What every cog builds on. It is not in cogs/, as discord.py runs those modules afresh."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import replace
from functools import partial, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.client import NimBot
from bot.app.controls import Route
from bot.engine.game import Game
from bot.engine.levels import Level
from bot.engine.reading.notation import parse_start
from bot.engine.rules import Rules
from bot.language import _, current_language
from bot.policy.refusals import Cause, Refusal
from bot.policy.turns import QUICK, in_lane
from bot.storage import kept_games, shares
from bot.storage.models import Caller, First, Kind, Match, Terms
from bot.ui import sending
from bot.ui.controls import Action, games_to_keep, payload
from bot.ui.screen import PNG, Screen, without_repeats
from bot.ui.sending import in_time, public_source

Callback = Callable[..., Coroutine[Any, Any, None]]
Handler = TypeVar("Handler", bound=Callback)

_Arguments = ParamSpec("_Arguments")
_drawing_for = WeakValueDictionary[int, asyncio.Lock]()


class Slow(NamedTuple):
    """A screen that takes a while to make, so it waits for the same person's earlier ones."""

    make: Callable[[], Awaitable[Screen]]
    is_quick: bool = False


def slowly(
    size: int,
    make: Callable[_Arguments, Screen],
    *args: _Arguments.args,
    **kwargs: _Arguments.kwargs,
) -> Slow:
    """A screen to be made and drawn in the lane for its size, which `size_of` estimates."""
    return Slow(partial(in_lane, size, lambda: make(*args, **kwargs).drawn()), size <= QUICK)


def caller(interaction: discord.Interaction) -> Caller:
    assert interaction.channel_id is not None
    where = interaction.channel_id, interaction.guild_id
    is_moderator = interaction.permissions.manage_messages
    return Caller(interaction.user.id, *where, current_language(), is_moderator)


class NimCog(commands.Cog):
    """A cog whose commands join the `/nim` group and whose `@control` methods get their presses."""

    def __init__(self, bot: NimBot) -> None:
        self.bot = bot
        self.services = bot.services
        self.publisher = bot.publisher

    @classmethod
    async def install(cls, bot: NimBot) -> None:
        cog = cls(bot)
        await bot.add_cog(cog)
        for subcommand in cog.get_app_commands():
            bot.tree.remove_command(subcommand.name)
            bot.nim.add_command(subcommand)
        for _name, method in inspect.getmembers(cog, inspect.ismethod):
            for action, row in getattr(method, "controls", {}).items():
                bot.controls.routes[action] = Route(method, row)

    async def send(
        self, interaction: discord.Interaction, screen: Screen | Slow, *, public: bool = False
    ) -> None:
        """Answer with a new message, if the spoiler gate allows it."""
        making = self._ready(caller(interaction), screen, public)
        ready = await in_time(interaction, making, thinking=True, ephemeral=not public)
        await sending.send(interaction, ready, public=public)

    async def replace(self, interaction: discord.Interaction, screen: Screen | Slow) -> None:
        """Answer by redrawing the pressed message, if the spoiler gate allows it."""
        making = self._ready(caller(interaction), screen, bool(public_source(interaction)))
        await sending.replace(interaction, await in_time(interaction, making))

    async def open_or_turn(self, interaction: discord.Interaction, screen: Screen | Slow) -> None:
        """Replace the pressed message if it is private. Otherwise send a new private one."""
        from_private = interaction.message and interaction.message.flags.ephemeral
        await (self.replace if from_private else self.send)(interaction, screen)

    async def _ready(self, viewer: Caller, screen: Screen | Slow, public: bool) -> Screen:
        """Make a screen, ask the spoiler gate, store any game too long for a custom_id, and draw.

        The gate may raise Refusal. If it marks the viewer as assisted, the screen gains a note.
        """
        services = self.services
        if isinstance(screen, Slow):
            async with services.turns.of(viewer.user_id, is_quick=screen.is_quick):
                screen = await screen.make()
        screen = replace(screen, parts=[*without_repeats(screen.parts)])
        helped = screen.spoiler and await services.gate.check(viewer, screen.spoiler, public=public)
        if helped:
            note = (
                _("-# This helps with your game {number}, so you are marked as assisted there.")
                if len(helped) == 1
                else _(
                    "-# This helps with your games by these rules, so you are marked as assisted."
                )
            )
            screen = replace(screen, parts=[*screen.parts, note.format(number=helped[0])])
        await kept_games.keep(services.db, games_to_keep(screen), services.clocks.now())
        if not screen.picture or PNG in screen.files:
            return screen
        # A picture that `slowly` has not drawn is a small one. Each person has one in the lane at
        # a time, so nobody can fill it.
        async with _drawing_for.setdefault(viewer.user_id, asyncio.Lock()):
            return await in_lane(QUICK, screen.drawn)

    def mend_board(self, interaction: discord.Interaction, match: Match, revision: int) -> None:
        """If the board that was pressed was drawn for an earlier revision, have it redrawn."""
        if revision != match.revision and public_source(interaction):
            self.publisher.redraw_pressed(interaction, match)

    async def start_game(
        self, interaction: discord.Interaction, terms: Terms, level: Level
    ) -> None:
        match = await self.services.matches.play_bot(caller(interaction), terms, level)
        await self.publisher.post(interaction, match)

    async def share_screen(self, interaction: discord.Interaction, screen: Screen | Slow) -> None:
        """Post what a Share button offers, once however often it is pressed."""
        assert interaction.message
        ready = await in_time(interaction, self._ready(caller(interaction), screen, public=True))
        db, button = self.services.db, (interaction.message.id, payload(interaction)["custom_id"])
        is_first = await in_time(interaction, shares.claim(db, button, self.services.clocks.now()))
        if not is_first:
            raise Refusal(Cause.ALREADY_SHARED)
        try:
            await sending.send(interaction, ready, public=True)
        except Exception:
            await shares.release(db, button)
            raise


def terms_of(
    rules: Rules, heaps: str | None, first: First, clock: int | None = None, hints: bool = True
) -> Terms:
    """The game that a command's options ask for."""
    return Terms(
        rules, None if heaps is None else parse_start(heaps, rules).heaps, first, clock, hints
    )


def command(callback: Callback) -> app_commands.Command[Any, ..., None]:
    """Make a method a subcommand of `/nim`, whose errors become private replies."""

    @wraps(callback)
    async def answered(cog: NimCog, interaction: discord.Interaction, **options: Any) -> None:
        await cog.bot.answer(interaction, callback(cog, interaction, **options))

    return app_commands.command(name=callback.__name__.removesuffix("_"))(answered)


def control(action: Action, row: Kind | type[Game] | None = None) -> Callable[[Handler], Handler]:
    """Make a method handle an action. It is called with the custom_id's arguments.

    If the first of those is a stored row or a packed `Game`, `row` says which. The method is then
    given that row or game, as it stands.
    """

    def mark(method: Handler) -> Handler:
        vars(method).setdefault("controls", {})[action] = row
        return method

    return mark
