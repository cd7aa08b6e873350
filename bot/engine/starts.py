"""Random starting positions."""

from random import Random

from bot.engine import solver
from bot.engine.position import Position, variant_named
from bot.engine.rules import Rules


def random_start(rules: Rules, rng: Random, winnable_by: int | None = None) -> Position:
    """A small start; with `winnable_by`, one from which that side can force a win."""
    for heaps in variant_named(rules.variant).random_heaps(rules, rng):
        start = Position(heaps, rules)
        if winnable_by is None or solver.is_won(start) == (winnable_by == 0):
            return start
    raise AssertionError(f"no start under {rules} is winnable by side {winnable_by}")
