"""Solving any position, or reviewing a typed game."""

import asyncio

from discord import Interaction, app_commands

from bot.feature import Feature, caller, command, control
from bot.nim.notation import ANALYZE, parse_game, parse_heaps, parse_rules
from bot.nim.position import Position
from bot.ui import analysis, options
from bot.ui.controls import Action
from bot.ui.screen import send


class Analysis(Feature):
    @command
    @app_commands.describe(
        heaps="The stones in each heap, like 3 4 5",
        ending=options.ENDING,
        takes=options.TAKES,
        moves="A game to review from there, like 3 from C, 1 from A",
    )
    @app_commands.choices(ending=options.ENDINGS)
    async def analyze(
        self,
        interaction: Interaction,
        heaps: str,
        ending: str | None = None,
        takes: str | None = None,
        moves: str | None = None,
    ) -> None:
        """Solve any position, or review a game that you type in"""
        start = Position(parse_heaps(heaps, ANALYZE), parse_rules(ending, takes))
        game = None if moves is None else parse_game(start, moves)
        shown = game.positions() if game else [start]
        shareable = await self.services.coach.can_share(caller(interaction), shown)
        if game:
            screen = await asyncio.to_thread(analysis.typed_game, game, shareable)
        else:
            screen = analysis.solved(start, shareable)
        await send(interaction, screen)

    @control(Action.SHARE_POSITION)
    async def share_position(self, interaction: Interaction, misere: int, takes: int) -> None:
        _, (position, *_) = await self._to_share(interaction, misere, takes)
        await send(interaction, analysis.solved(position, shareable=False), public=True)

    @control(Action.SHARE_TYPED_GAME)
    async def share_game(self, interaction: Interaction, misere: int, takes: int) -> None:
        text, _ = await self._to_share(interaction, misere, takes)
        await send(interaction, analysis.shared_typed_game(text), public=True)

    async def _to_share(
        self, interaction: Interaction, misere: int, takes: int
    ) -> tuple[str, list[Position]]:
        assert interaction.message
        text = analysis.opening_text(interaction.message)
        positions = analysis.positions_in(text, misere, takes)
        await self.services.coach.check_shareable(caller(interaction), positions)
        return text, positions


setup = Analysis.install
