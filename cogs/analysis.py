"""Solving any position, or reviewing a typed game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from discord import Interaction, app_commands

from bot.app import options
from bot.app.bad_input import note_on, note_on_heaps
from bot.app.cog import NimCog, command, control
from bot.engine.game import Game
from bot.engine.position import Position
from bot.engine.reading.move_lists import read_moves
from bot.engine.reading.notation import parse_analysed
from bot.features.analysis.ui import analysis, typed_game
from bot.policy.turns import size_of
from bot.ui.controls import Action, chosen_number
from bot.ui.screen import Screen
from bot.ui.sending import public_source

_SHORTEST_MOVE = len("A1,")


def _size(game: Game) -> int:
    return size_of(game.start, len(game.moves))


class AnalysisCog(NimCog):
    """Heaps can hold thousands here, so screens are built on a worker thread."""

    @command
    @app_commands.describe(
        heaps="The stones in each heap, like 3 4 5",
        moves="A game to review from there, like 3 from C, 1 from A",
    )
    @options.of_rules
    async def analyze(
        self,
        interaction: Interaction,
        heaps: str,
        ending: str | None = None,
        takes: str | None = None,
        moves: str | None = None,
        variant: str | None = None,
    ) -> None:
        """Solve any position, or review a game that you type in"""
        start = parse_analysed(heaps, ending, takes, variant)
        if moves is None:
            make = partial(analysis.solved, start, shareable=True)
        else:
            make = partial(self._typed_game, start, moves)
        size = size_of(start, len(moves or "") // _SHORTEST_MOVE)
        screen = await self.worked_out(interaction, make, size)
        await self.send(interaction, replace(screen, parts=[note_on_heaps(start), *screen.parts]))

    def _typed_game(self, start: Position, moves: str) -> Screen:
        typed = read_moves(start, moves)
        game = Game(start, tuple(each.move for each in typed))
        note = note_on(typed)
        del typed  # This frees memory: it holds every position, and the review builds its own.
        return typed_game.typed_game(game, shareable=True, note=note)

    @control(Action.BACK_TO_TYPED, Game)
    async def went_back(self, interaction: Interaction, game: Game) -> None:
        await self._turn(interaction, game, partial(typed_game.typed_game, game, shareable=True))

    @control(Action.TYPED_PAGE, Game)
    async def page_turned(self, interaction: Interaction, game: Game, page: int) -> None:
        await self._turn(interaction, game, partial(typed_game.moves_page, game, page))

    @control(Action.PICK_TYPED_PAGE, Game)
    async def page_picked(self, interaction: Interaction, game: Game) -> None:
        await self.page_turned(interaction, game, chosen_number(interaction))

    @control(Action.PICK_TYPED_MOVE, Game)
    async def move_picked(self, interaction: Interaction, game: Game) -> None:
        make = partial(typed_game.move_explained, game, chosen_number(interaction), shareable=True)
        await self.send(interaction, await self.worked_out(interaction, make, _size(game)))

    @control(Action.EXPLAIN_TYPED, Game)
    async def move_stepped(self, interaction: Interaction, game: Game, number: int) -> None:
        make = partial(typed_game.move_explained, game, number, shareable=True)
        await self._turn(interaction, game, make)

    @control(Action.SHARE_TYPED_MOVE, Game)
    async def share_move(self, interaction: Interaction, game: Game, number: int) -> None:
        make = partial(typed_game.move_explained, game, number, shareable=False)
        await self._share(interaction, game, make)

    @control(Action.WORKING, Game)
    async def working(self, interaction: Interaction, game: Game) -> None:
        make = partial(analysis.working_of, game)
        await self.send(interaction, await self.worked_out(interaction, make, size_of(game.start)))

    @control(Action.SHARE, Game)
    async def share(self, interaction: Interaction, game: Game) -> None:
        if game.moves:
            make = partial(typed_game.typed_game, game, shareable=False)
        else:
            make = partial(analysis.solved, game.start, shareable=False)
        await self._share(interaction, game, make)

    async def _share(
        self, interaction: Interaction, game: Game, make: Callable[[], Screen]
    ) -> None:
        screen = await self.worked_out(interaction, make, _size(game), is_new=False)
        await self.share_screen(interaction, screen)

    async def _turn(self, interaction: Interaction, game: Game, make: Callable[[], Screen]) -> None:
        """Show a screen in place of a private one. A shared card is left as it is."""
        is_new = bool(public_source(interaction))
        screen = await self.worked_out(interaction, make, _size(game), is_new=is_new)
        await self.open_or_turn(interaction, screen)


setup = AnalysisCog.install
