"""Random starting positions."""

from collections.abc import Iterator
from random import Random

from bot.engine import solver
from bot.engine.position import Position, variant_named
from bot.engine.rules import Rules

BIG_HEAP = 25


def _big_heaps(rng: Random) -> Iterator[tuple[int, ...]]:
    while True:
        heaps = rng.sample(range(3, BIG_HEAP + 1), rng.randint(3, 4))
        if max(heaps) >= 16:
            yield tuple(heaps)


def random_start(
    rules: Rules, rng: Random, winnable_by: int | None = None, big_heaps: bool = False
) -> Position:
    """Draw a start, with fresh takes under `mixed`. The side `winnable_by` can force a win."""
    drawn = _big_heaps(rng) if big_heaps else variant_named(rules.variant).random_heaps(rules, rng)
    for heaps in drawn:
        start = Position(heaps, rules.undealt.dealt(len(heaps), rng))
        if winnable_by is None or solver.is_won(start) == (winnable_by == 0):
            return start
    raise AssertionError(f"no start under {rules} is winnable by side {winnable_by}")
