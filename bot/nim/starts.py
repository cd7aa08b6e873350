"""Random starting positions, small enough for every move to fit in one menu."""

from itertools import combinations
from random import Random

from bot.nim import solver
from bot.nim.position import Position
from bot.nim.rules import Rules

_STARTS = [heaps for count in (3, 4) for heaps in combinations(range(1, 8), count)]


def random_start(rules: Rules, rng: Random, winnable_by: int | None = None) -> Position:
    """Three or four heaps; with `winnable_by`, ones from which that side can force a win."""
    for heaps in rng.sample(_STARTS, len(_STARTS)):
        start = Position(tuple(rng.sample(heaps, len(heaps))), rules)
        if winnable_by is None or solver.is_won(start) == (winnable_by == 0):
            return start
    raise AssertionError(f"no start under {rules} is winnable by side {winnable_by}")
