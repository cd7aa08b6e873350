"""The facts of the chart that a class builds by hand: which sizes lose, and how that repeats."""

from itertools import combinations_with_replacement

from bot.engine import solver
from bot.engine.position import Position
from bot.engine.rules import PLAY, Rules

DEFAULT_SIZE, LARGEST_SIZE = 24, PLAY.stones


def traps_of_two_heaps(rules: Rules, size: int) -> list[tuple[int, ...]]:
    """List the pairs of heaps that lose for whoever must move, with the smaller heap first."""
    pairs = combinations_with_replacement(range(size + 1), 2)
    return [heaps for heaps in pairs if not solver.is_won(Position(heaps, rules))]
