"""What every cog builds on. It is not in cogs/, as discord.py runs those modules afresh."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import replace
from functools import partial, wraps
from typing import Any, TypeVar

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
from bot.ui.screen import Screen
from bot.ui.sending import in_time, public_source

Callback = Callable[..., Coroutine[Any, Any, None]]
Handler = TypeVar("Handler", bound=Callback)

_Result = TypeVar("_Result")


def caller(interaction: discord.Interaction) -> Caller:
    assert interaction.channel_id is not None
    where = interaction.channel_id, interaction.guild_id
    return Caller(interaction.user.id, *where, current_language())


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
            if hasattr(method, "action"):
                bot.controls.routes[vars(method)["action"]] = Route(method, vars(method)["row"])

    async def send(
        self, interaction: discord.Interaction, screen: Screen, *, public: bool = False
    ) -> None:
        """Answer with a new message, if the spoiler gate allows it."""
        screen = await self._ready(interaction, screen, public, thinking=True, ephemeral=not public)
        await sending.send(interaction, screen, public=public)

    async def replace(self, interaction: discord.Interaction, screen: Screen) -> None:
        """Answer by redrawing the pressed message, if the spoiler gate allows it."""
        screen = await self._ready(interaction, screen, bool(public_source(interaction)))
        await sending.replace(interaction, screen)

    async def open_or_turn(self, interaction: discord.Interaction, screen: Screen) -> None:
        """Replace the pressed message if it is private. Otherwise send a new private one."""
        from_private = interaction.message and interaction.message.flags.ephemeral
        await (self.replace if from_private else self.send)(interaction, screen)

    async def _ready(
        self, interaction: discord.Interaction, screen: Screen, public: bool, **deferral: bool
    ) -> Screen:
        """Ask the spoiler gate about a screen, and store any game too long for its custom_ids.

        The gate may raise Refusal. If it marks the viewer as assisted, the screen gains a note.
        """
        helped: Sequence[int] = ()
        if screen.spoiler:
            check = self.services.gate.check(caller(interaction), screen.spoiler, public=public)
            helped = await in_time(interaction, check, **deferral)
        games = games_to_keep(screen)
        if games:
            keeping = kept_games.keep(self.services.db, games, self.services.clocks.now())
            await in_time(interaction, keeping, **deferral)
        if not helped:
            return screen
        note = (
            _("-# This helps with your game {number}, so you are marked as assisted there.")
            if len(helped) == 1
            else _("-# This helps with your games by these rules, so you are marked as assisted.")
        )
        return replace(screen, parts=[*screen.parts, note.format(number=helped[0])])

    async def current_match(
        self, interaction: discord.Interaction, match_id: int, revision: int
    ) -> Match:
        """Return the match as it stands. If an outdated board was pressed, have it redrawn."""
        match = await self.services.matches.get(match_id)
        if revision != match.revision and public_source(interaction):
            self.publisher.catch_up(interaction, match)
        return match

    async def start_game(
        self, interaction: discord.Interaction, terms: Terms, level: Level
    ) -> None:
        match = await self.services.matches.play_bot(caller(interaction), terms, level)
        await self.publisher.post(interaction, match)

    async def in_turn(
        self,
        interaction: discord.Interaction,
        work: Callable[[], Awaitable[_Result]],
        *,
        is_quick: bool,
        is_new: bool = True,
    ) -> _Result:
        """Run `work` after this person's earlier requests, and defer the interaction if it is slow.

        `is_new` says that the answer will be a new private message, so a deferral shows "thinking".
        """

        async def waited_for() -> _Result:
            async with self.services.turns.of(interaction.user.id, is_quick=is_quick):
                return await work()

        return await in_time(interaction, waited_for(), thinking=is_new, ephemeral=is_new)

    async def worked_out(
        self,
        interaction: discord.Interaction,
        make: Callable[[], Screen],
        size: int,
        *,
        is_new: bool = True,
    ) -> Screen:
        """Build a screen and its picture on a worker thread, which `size` chooses.

        `bot.policy.turns` says what a size is, and its `size_of` estimates one.
        """
        made = partial(in_lane, size, lambda: make().drawn())
        return await self.in_turn(interaction, made, is_quick=size <= QUICK, is_new=is_new)

    async def share_screen(self, interaction: discord.Interaction, screen: Screen) -> None:
        """Post what a Share button offers, once however often it is pressed."""
        assert interaction.message
        db, button = self.services.db, (interaction.message.id, payload(interaction)["custom_id"])
        is_first = await in_time(interaction, shares.claim(db, button, self.services.clocks.now()))
        if not is_first:
            raise Refusal(Cause.ALREADY_SHARED)
        try:
            await self.send(interaction, screen, public=True)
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
        async with cog.bot.answering(interaction):
            await callback(cog, interaction, **options)

    return app_commands.command(name=callback.__name__.removesuffix("_"))(answered)


def control(action: Action, row: Kind | type[Game] | None = None) -> Callable[[Handler], Handler]:
    """Make a method handle an action. It is called with the custom_id's arguments.

    If the first of those is a stored row, `row` says which kind, and the method is given its id.
    If it is a game packed into the custom_id, `row` is `Game`, and the method is given that game.
    """

    def mark(method: Handler) -> Handler:
        vars(method).update(action=action, row=row)
        return method

    return mark
