"""Taking a press to its handler, provided that the row which it names is still the same row."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord

from bot.features.services import Services
from bot.policy.refusals import Cause, Refusal
from bot.storage import stamps
from bot.storage.models import Kind
from bot.ui.controls import payload, read_row


class Route(NamedTuple):
    handle: Callable[..., Awaitable[None]]
    row: Kind | None  # what the first argument names, if it is a stored row


class Controls:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.routes: dict[str, Route] = {}  # by action

    async def press(self, interaction: discord.Interaction) -> None:
        """Call the handler that a custom_id names, with its arguments as numbers."""
        _bot, _colon, name = payload(interaction)["custom_id"].partition(":")
        action, *arguments = name.split(":")
        route = self.routes.get(action)
        if not route:
            raise Refusal(Cause.OUT_OF_DATE)
        row = [await self.row_id(route.row, arguments.pop(0))] if route.row and arguments else []
        await route.handle(interaction, *row, *(int(argument, 0) for argument in arguments))

    async def row_id(self, kind: Kind, text: str) -> int:
        """The id of the row that a control was made for. Raises Refusal if that row is gone."""
        row_id, stamp = read_row(text)
        if kind is Kind.GAME:  # A game that is being played is in memory, so a move needs no read.
            match = await self._services.matches.recent.get(row_id)
            stored = match.stamp if match else None
        else:
            stored = await stamps.of(self._services.db, kind, row_id)
        if stored != stamp:
            raise Refusal(Cause.OUT_OF_DATE)
        return row_id
