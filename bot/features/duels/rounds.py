"""What each round of a duel is played with."""

from random import Random
from typing import NamedTuple

from bot.engine import solver
from bot.engine.position import Position
from bot.engine.rules import Ending, Rules
from bot.engine.skills import SMALL_HEAP
from bot.engine.starts import random_start
from bot.engine.takes import Takes

LARGER_HEAP = 15


class Round(NamedTuple):
    rules: Rules = Rules()
    larger_heaps: bool = False


# The trigger that ends a duel, in migrations/, also knows that there are five.
ROUNDS = (
    Round(),
    Round(larger_heaps=True),
    Round(Rules(Ending.MISERE)),
    Round(Rules(takes=(Takes.up_to(3),))),
    Round(Rules(mixed=True)),
)


def draw_start(round_: Round, rng: Random) -> Position:
    """Draw fresh heaps, from which going first and going second are right equally often."""
    favoured = rng.randrange(2)
    if not round_.larger_heaps:
        return random_start(round_.rules, rng, favoured)
    while True:
        # Each heap this large gets a menu of its own, and three are all that fit a phone.
        start = Position(tuple(rng.sample(range(1, LARGER_HEAP + 1), 3)), round_.rules)
        if max(start.heaps) > SMALL_HEAP and solver.is_won(start) == (favoured == 0):
            return start
