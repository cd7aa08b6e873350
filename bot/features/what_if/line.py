"""All the state of a What if? board. Every one of its controls carries this."""

from functools import reduce
from typing import NamedTuple

from bot.engine.exploring import best_try
from bot.engine.game import Game
from bot.engine.position import AnyMove, IllegalMove
from bot.engine.reading.move_lists import read_moves


class Line(NamedTuple):
    """The position in question is the start of `game`, whose moves are those tried so far."""

    game: Game
    opener: int  # The side that moves at that start, so that sides keep their names from a review.

    @property
    def turn(self) -> int:
        return (self.opener + self.game.turn) % 2

    def extended(self, *moves: AnyMove) -> "Line":
        """The line with more moves. Raises IllegalMove."""
        return Line(reduce(Game.play, moves, self.game), self.opener)

    def after_best_move(self) -> "Line":
        return self.extended(best_try(self.game.position))

    def after_typed(self, text: str) -> "Line":
        """The line with one typed move, or several. Raises NotationError or IllegalMove."""
        try:
            typed = read_moves(self.game.position, text)
        except IllegalMove as error:
            if error.number == 1:  # "Move 1" would be taken for the first move of the line.
                raise IllegalMove(error.position, error.move) from None
            raise
        return self.extended(*(each.move for each in typed))
