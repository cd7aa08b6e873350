"""What if?: trying moves for both sides on a private board."""

from discord import Interaction

from bot.app.cog import NimCog, control, slowly
from bot.engine.game import Game
from bot.engine.levels import Level
from bot.features.what_if.line import Line
from bot.features.what_if.ui.board import board, working_of
from bot.features.what_if.ui.menus import move_form
from bot.policy.refusals import Cause, Refusal
from bot.policy.turns import size_of
from bot.storage.models import Kind, Match, Puzzle, Terms
from bot.ui.controls import MENU_SIZE, Action, typed_text

_REPLAYED_PER_JUDGED = 10  # Replaying this many moves costs about as much as judging one.


def _size(game: Game) -> int:
    return size_of(Game(game.start)) + MENU_SIZE + len(game.moves) // _REPLAYED_PER_JUDGED


class WhatIfCog(NimCog):
    """A line can be long and a position huge, so even a move is played on a worker thread."""

    @control(Action.WHAT_IF, Game)
    async def open_board(
        self, interaction: Interaction, game: Game, opener: int, own_side: int | None = None
    ) -> None:
        """The board is a new message, so the explanation that is being tested stays visible."""
        await self.send(interaction, slowly(_size(game), board, Line(game, opener), own_side))

    @control(Action.GAME_WHAT_IF, Kind.GAME)
    async def open_from_game(self, interaction: Interaction, match: Match, played: int) -> None:
        if played > len(match.game.moves):  # The moves have been taken back since.
            raise Refusal(Cause.NO_SUCH_MOVE if match.game.moves else Cause.NO_MOVE_YET, match)
        lead_up, own_side = match.game.rewound(played), match.side_of(interaction.user.id)
        await self.open_board(interaction, Game(lead_up.position), lead_up.turn, own_side)

    @control(Action.TYPED_WHAT_IF, Game)
    async def open_from_typed(self, interaction: Interaction, game: Game, played: int) -> None:
        lead_up = game.rewound(played)
        await self.open_board(interaction, Game(lead_up.position), lead_up.turn)

    @control(Action.PUZZLE_WHAT_IF, Kind.PUZZLE)
    async def open_from_puzzle(self, interaction: Interaction, puzzle: Puzzle) -> None:
        await self.open_board(interaction, Game(puzzle.position), 0)

    @control(Action.WHAT_IF_MOVE, Game)
    async def moved(
        self, interaction: Interaction, game: Game, opener: int, menu: int, *chosen: int
    ) -> None:
        line, move = Line(game, opener), game.start.variant.move_of(*chosen)
        await self.replace(interaction, slowly(_size(game), lambda: board(line.extended(move))))

    @control(Action.WHAT_IF_BEST, Game)
    async def best(self, interaction: Interaction, game: Game, opener: int) -> None:
        line = Line(game, opener)
        await self.replace(interaction, slowly(_size(game), lambda: board(line.after_best_move())))

    @control(Action.WHAT_IF_AT, Game)
    async def rewind(self, interaction: Interaction, game: Game, opener: int, played: int) -> None:
        line = Line(game.rewound(played), opener)
        await self.replace(interaction, slowly(_size(game), board, line))

    @control(Action.WHAT_IF_WORKING, Game)
    async def show_working(self, interaction: Interaction, game: Game, opener: int) -> None:
        await self.replace(interaction, slowly(_size(game), working_of, Line(game, opener)))

    @control(Action.WHAT_IF_FORM, Game)
    async def ask_for_move(self, interaction: Interaction, game: Game, opener: int) -> None:
        await interaction.response.send_modal(move_form(Line(game, opener)))

    @control(Action.WHAT_IF_TYPED, Game)
    async def move_typed(self, interaction: Interaction, game: Game, opener: int) -> None:
        line, text = Line(game, opener), typed_text(interaction)
        await self.replace(interaction, slowly(_size(game), lambda: board(line.after_typed(text))))

    @control(Action.PLAY_FROM, Game)
    async def play_from(self, interaction: Interaction, game: Game) -> None:
        await self.start_game(interaction, Terms.retrying(game.position), Level.PERFECT)


setup = WhatIfCog.install
