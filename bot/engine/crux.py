"""The moment at which a game was decided, which is what its review is about."""

from dataclasses import dataclass
from functools import cached_property

from bot.engine import solver
from bot.engine.game import Game
from bot.engine.position import Position


@dataclass(frozen=True)
class Crux:
    """Who could force a win as a game went on, and where that last changed.

    From `1 2`, the first player throws the win away by taking the 2:

    >>> from bot.engine.position import Move
    >>> crux = Crux(Game(Position((1, 2)), (Move(1, 2), Move(0, 1))), winner=1)
    >>> crux.holders, crux.number, crux.position.heaps
    ((0, 1, 1), 1, (1, 2))
    """

    game: Game
    winner: int | None  # A game can be won before its last move, by resignation or on time.

    @cached_property
    def holders(self) -> tuple[int, ...]:
        """The side that could force a win at the start, and then after each move."""
        won = map(solver.is_won, self.game.positions())
        return tuple((played + (not is_won)) % 2 for played, is_won in enumerate(won))

    @cached_property
    def mistakes(self) -> list[int]:
        """The numbers of the moves that handed the win to the other side."""
        holders = self.holders
        return [n for n in range(1, len(holders)) if holders[n] != holders[n - 1]]

    @property
    def was_given_up(self) -> bool:
        """Whether the loser could still force a win when the game ended."""
        return self.winner is not None and self.winner != self.holders[-1]

    @property
    def number(self) -> int | None:
        """The move that should have won: the last mistake, or one that the loser never played."""
        if not self.was_given_up:
            return self.mistakes[-1] if self.mistakes else None
        return None if self.game.turn == self.winner else len(self.game.moves) + 1

    @cached_property
    def lead_up(self) -> Game:
        """The game up to that move. With no such move, it is all of a game that stopped early."""
        if self.number:
            return self.game.rewound(self.number - 1)
        return self.game if self.was_given_up or self.winner is None else self.game.rewound(0)

    @property
    def position(self) -> Position:
        return self.lead_up.position
