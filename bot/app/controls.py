"""Routing each press to its handler, after checking that it is about the row it was made for."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord

from bot.engine.game import Game
from bot.features.services import Services
from bot.policy.refusals import Cause, Refusal
from bot.storage import kept_games, subjects
from bot.storage.models import Classroom, Kind, Public, Puzzle
from bot.ui.controls import KEY_MARK, payload, read_row
from bot.ui.packing import unpack


class Route(NamedTuple):
    handle: Callable[..., Awaitable[None]]
    row: Kind | type[Game] | None  # What the first argument is, unless it is a plain number.


class Controls:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.routes: dict[str, Route] = {}  # The keys are the names of actions.

    async def press(self, interaction: discord.Interaction) -> None:
        """Call the handler that a custom_id names, with its arguments and any menu's choice."""
        data = payload(interaction)
        name = ":".join([data["custom_id"].removeprefix("nim:"), *data.get("values", ())])
        action, *arguments = name.split(":")
        route = self.routes.get(action)
        if not route:
            raise Refusal(Cause.OUT_OF_DATE)
        first: list[Public | Game] = []
        if route.row is Game:
            first = [await self._take_game(arguments)]
        elif isinstance(route.row, Kind) and arguments:
            first = [await self.row(route.row, arguments.pop(0))]
        await route.handle(interaction, *first, *(int(argument, 0) for argument in arguments))

    async def _take_game(self, arguments: list[str]) -> Game:
        """Remove a game from the front of the arguments. Raises Refusal if it is no longer kept."""
        if not arguments[0].startswith(KEY_MARK):
            return unpack(*(int(arguments.pop(0), 0) for _number in range(3)))
        game = await kept_games.by_key(self._services.db, arguments.pop(0).removeprefix(KEY_MARK))
        if not game:
            raise Refusal(Cause.ANALYSIS_GONE)
        return game

    async def row(self, kind: Kind, text: str) -> Public:
        """The row that a control was made for, as it stands. Raises Refusal if that row is gone."""
        row_id, stamp = read_row(text)
        if kind is Kind.GAME:  # A game that is being played is in memory, so a move needs no read.
            row: Public | None = await self._services.matches.recent.get(row_id)
        else:
            row = await subjects.read(self._services.db, kind, row_id)
        if not row or row.stamp != stamp:
            raise Refusal(Cause.OUT_OF_DATE)
        if isinstance(row, Classroom | Puzzle):
            return row
        return await self._services.clocks.settle(row)
