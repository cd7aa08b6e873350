"""The facts of the chart that a class builds by hand: which sizes lose, and how that repeats."""

from dataclasses import dataclass
from itertools import combinations_with_replacement

from bot.engine import solver
from bot.engine.position import Position
from bot.engine.rules import PLAY, Rules

DEFAULT_SIZE, LARGEST_SIZE = 24, PLAY.stones


@dataclass(frozen=True, slots=True)
class Table:
    """Each position's value, or nim-sum, and which of them are traps."""

    values: dict[Position, int]
    traps: list[tuple[int, ...]]


def _table(positions: list[Position]) -> Table:
    return Table(
        {position: solver.nim_sum(position) for position in positions},
        [position.heaps for position in positions if not solver.is_won(position)],
    )


def one_heap(rules: Rules, size: int) -> Table:
    return _table([Position((heap,), rules) for heap in range(size + 1)])


def two_heaps(rules: Rules, size: int) -> Table:
    """Tabulate every pair of heaps once, with the smaller heap first."""
    pairs = combinations_with_replacement(range(size + 1), 2)
    return _table([Position(heaps, rules) for heaps in pairs])
