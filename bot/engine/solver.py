"""Who wins a position, and how. Each variant has its own formula; docs/strategy.md has proofs."""

from functools import reduce
from operator import xor

from bot.engine.position import AnyMove, Position


def values(position: Position) -> tuple[int, ...]:
    """The plain Nim heaps that this position behaves like, or () in a game that has none."""
    return position.variant.values(position)


def nim_sum(position: Position) -> int:
    return reduce(xor, values(position), 0)


def is_won(position: Position) -> bool:
    """Whether the player to move wins with best play."""
    return position.variant.is_won(position)


def winning_moves(position: Position) -> list[AnyMove]:
    """Every move that keeps a forced win, by heap and then size."""
    return list(position.variant.winning_moves(position))


def stubborn_move(position: Position) -> AnyMove:
    """Choose the move that leaves the lowest share of winning replies, then the most stones."""
    return position.variant.stubborn_move(position)
