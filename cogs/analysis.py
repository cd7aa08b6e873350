"""Solving any position, or reviewing a typed game."""

from dataclasses import replace

from discord import Interaction, app_commands

from bot.app import options
from bot.app.bad_input import note_on, note_on_heaps
from bot.app.cog import NimCog, command, control, slowly
from bot.engine.game import Game
from bot.engine.position import Position
from bot.engine.reading.move_lists import read_moves
from bot.engine.reading.notation import parse_analysed
from bot.features.analysis.ui import analysis, typed_game
from bot.policy.turns import size_of
from bot.ui.controls import Action
from bot.ui.screen import Screen

_SHORTEST_MOVE = len("A1,")


def _analysis_of(start: Position, moves: str | None) -> Screen:
    if moves is None:
        screen = analysis.solved(Game(start))
    else:
        typed = read_moves(start, moves)
        game, note = Game(start, tuple(each.move for each in typed)), note_on(typed)
        del typed  # This frees memory: it holds every position, and the review builds its own.
        screen = typed_game.typed_game(game, note=note)
    return replace(screen, parts=[note_on_heaps(start), *screen.parts])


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
        size = size_of(Game(start)) + len(moves or "") // _SHORTEST_MOVE
        await self.send(interaction, slowly(size, _analysis_of, start, moves))

    @control(Action.BACK_TO_TYPED, Game)
    async def went_back(self, interaction: Interaction, game: Game) -> None:
        await self.open_or_turn(interaction, slowly(size_of(game), typed_game.typed_game, game))

    @control(Action.TYPED_PAGE, Game)
    async def page_turned(self, interaction: Interaction, game: Game, page: int) -> None:
        await self.open_or_turn(
            interaction, slowly(size_of(game), typed_game.moves_page, game, page)
        )

    @control(Action.PICK_TYPED_MOVE, Game)
    async def move_picked(self, interaction: Interaction, game: Game, number: int) -> None:
        await self.send(interaction, slowly(size_of(game), typed_game.move_explained, game, number))

    @control(Action.EXPLAIN_TYPED, Game)
    async def move_stepped(self, interaction: Interaction, game: Game, number: int) -> None:
        await self.open_or_turn(
            interaction, slowly(size_of(game), typed_game.move_explained, game, number)
        )

    @control(Action.SHARE_TYPED_MOVE, Game)
    async def share_move(self, interaction: Interaction, game: Game, number: int) -> None:
        await self.share_screen(
            interaction, slowly(size_of(game), typed_game.move_explained, game, number, shared=True)
        )

    @control(Action.WORKING, Game)
    async def working(self, interaction: Interaction, game: Game) -> None:
        await self.send(interaction, slowly(size_of(game), analysis.working_of, game))

    @control(Action.SHARE, Game)
    async def share(self, interaction: Interaction, game: Game) -> None:
        make = typed_game.typed_game if game.moves else analysis.solved
        await self.share_screen(interaction, slowly(size_of(game), make, game, shared=True))


setup = AnalysisCog.install
