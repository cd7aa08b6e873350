"""What every cog builds on. It lives here because loading a cog module re-executes it."""

import asyncio
import inspect
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.client import NimBot
from bot.engine.levels import Level
from bot.engine.notation import parse_start
from bot.engine.rules import Rules
from bot.policy.refusals import Refusal, Why
from bot.storage.models import First, Match, Terms
from bot.ui.controls import Action, payload
from bot.ui.screen import Screen, in_time, public_source, send
from bot.ui.spoilers import caller as caller

Callback = Callable[..., Coroutine[Any, Any, None]]
Handler = TypeVar("Handler", bound=Callback)

_SHARES_REMEMBERED = 4096

_Result = TypeVar("_Result")


class Feature(commands.Cog):
    """A cog whose commands join the `/nim` group and whose `@control` methods get their presses."""

    def __init__(self, bot: NimBot) -> None:
        self.bot = bot
        self.services = bot.services
        self.redraws = bot.redraws
        self._shared: deque[tuple[int, str]] = deque(maxlen=_SHARES_REMEMBERED)

    @classmethod
    async def install(cls, bot: NimBot) -> None:
        cog = cls(bot)
        await bot.add_cog(cog)
        for subcommand in cog.get_app_commands():
            bot.tree.remove_command(subcommand.name)
            bot.nim.add_command(subcommand)
        for _, method in inspect.getmembers(cog, inspect.ismethod):
            if action := getattr(method, "action", None):
                bot.controls[action] = method

    async def current_match(
        self, interaction: discord.Interaction, match_id: int, revision: int
    ) -> Match:
        """The match as it stands, catching its board up if an outdated one was pressed."""
        match = await self.services.matches.get(match_id)
        if revision != match.revision and (pressed := public_source(interaction)):
            await self.redraws.match(match_id, pressed)
        return match

    async def start_game(
        self, interaction: discord.Interaction, terms: Terms, level: Level
    ) -> None:
        match = await self.services.matches.play_bot(caller(interaction), terms, level)
        await self.post_board(interaction, match)

    async def post_board(self, interaction: discord.Interaction, match: Match) -> None:
        """Answer with a new board, which retires the old one."""
        await self.redraws.post(interaction, match)

    async def in_turn(
        self,
        interaction: discord.Interaction,
        work: Callable[[], Awaitable[_Result]],
        *,
        is_new: bool = True,
    ) -> _Result:
        """Do work that may be slow, in its asker's turn.

        `is_new` says that the answer is a new private message, and so can say that it is coming.
        """

        async def waited_for() -> _Result:
            async with self.services.turns.of(interaction.user.id):
                return await work()

        return await in_time(interaction, waited_for(), thinking=is_new, ephemeral=is_new)

    async def worked_out(
        self, interaction: discord.Interaction, make: Callable[[], Screen], *, is_new: bool = True
    ) -> Screen:
        """Make a screen `in_turn`, and off the event loop."""

        async def made() -> Screen:
            screen = await asyncio.to_thread(make)
            await screen.attachments(interaction.user.id)  # which keeps its picture at hand
            return screen

        return await self.in_turn(interaction, made, is_new=is_new)

    async def share_screen(self, interaction: discord.Interaction, screen: Screen) -> None:
        """Post what a Share button offers, once however often it is pressed."""
        assert interaction.message
        if (pressed := (interaction.message.id, payload(interaction)["custom_id"])) in self._shared:
            raise Refusal(Why.ALREADY_SHARED)
        self._shared.append(pressed)
        try:
            await send(interaction, screen, public=True)
        except Exception:
            self._shared.remove(pressed)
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
    async def answered(cog: Feature, interaction: discord.Interaction, **options: Any) -> None:
        async with cog.bot.answering(interaction):
            await callback(cog, interaction, **options)

    return app_commands.command(name=callback.__name__.removesuffix("_"))(answered)


def control(action: Action) -> Callable[[Handler], Handler]:
    """Make a method handle an action. It is called with the custom_id's arguments."""

    def mark(method: Handler) -> Handler:
        vars(method)["action"] = action
        return method

    return mark
