"""All the state of a What if? board. Every one of its controls carries this."""

from functools import reduce
from typing import NamedTuple

from bot.engine.exploring import best_try
from bot.engine.game import Game
from bot.engine.position import AnyMove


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
