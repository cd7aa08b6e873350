"""A start and the moves played from it. The sides are 0, who moves first, and 1."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from bot.engine.position import AnyMove, Position


@dataclass(frozen=True)
class Game:
    """A game so far. The constructor trusts its moves to be legal, while `play` checks its move.

    >>> from bot.engine.position import Move
    >>> game = Game(Position((1, 2))).play(Move(heap=1, stones=1))
    >>> game.position.heaps, game.turn, game.winner
    ((1, 1), 1, None)
    >>> game.play(Move(0, 1)).play(Move(1, 1)).winner
    0
    """

    start: Position
    moves: tuple[AnyMove, ...] = ()

    @cached_property
    def position(self) -> Position:
        return self.start.variant.replay(self.start, self.moves)

    @property
    def turn(self) -> int:
        return len(self.moves) % 2

    @property
    def winner(self) -> int | None:
        if not self.position.is_over:
            return None
        return self.turn if self.start.rules.misere else 1 - self.turn

    def play(self, move: AnyMove) -> "Game":
        """The game with one more move. Raises IllegalMove."""
        game = Game(self.start, (*self.moves, move))
        # This fills the cached property, so the new game need not replay all of its moves.
        vars(game)["position"] = self.position.play(move)
        return game

    def rewound(self, length: int) -> "Game":
        """The game as it stood after `length` moves."""
        return Game(self.start, self.moves[:length])

    def positions(self) -> Iterator[Position]:
        """The start, then the position after each move."""
        return accumulate(self.moves, Position.play, initial=self.start)

    def last_move_by(self, side: int) -> int | None:
        """The number, counted from 1, of that side's latest move."""
        number = len(self.moves) - (side == self.turn)
        return number if number > 0 else None


def side_of(number: int) -> int:
    """The side that plays the move with this number, counted from 1."""
    return (number - 1) % 2
