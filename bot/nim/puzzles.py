"""Generating positions that have both a winning move and a wrong one."""

from dataclasses import dataclass
from random import Random

from bot.nim.analysis import offers_a_choice
from bot.nim.position import Position
from bot.nim.rules import Ending, Rules

SOLVES_PER_TIER = 3
_TAKES = ((1, 2), (1, 2, 3), (1, 2, 3, 4))


@dataclass(frozen=True, slots=True)
class Tier:
    heaps: int
    largest: int
    misere_share: float
    takes_share: float = 0


TIERS = (
    Tier(heaps=2, largest=7, misere_share=0),
    Tier(heaps=3, largest=5, misere_share=1 / 3),
    Tier(heaps=3, largest=7, misere_share=1 / 3),
    Tier(heaps=4, largest=8, misere_share=1 / 3),
    Tier(heaps=4, largest=15, misere_share=1 / 3),
    Tier(heaps=5, largest=20, misere_share=1 / 3, takes_share=1 / 4),
)
DAILY_TIER = TIERS[3]


def tier_after(solved: int) -> Tier:
    return TIERS[min(solved // SOLVES_PER_TIER, len(TIERS) - 1)]


def generate(tier: Tier, rng: Random, rules: Rules | None = None) -> Position:
    """`rules`, if given, must be ones under which moves matter."""
    assert rules is None or rules.moves_matter
    rules = rules or Rules(
        Ending.MISERE if rng.random() < tier.misere_share else Ending.NORMAL,
        rng.choice(_TAKES) if rng.random() < tier.takes_share else (),
    )
    largest = max(tier.largest, max(rules.takes, default=0) + 3)
    while True:
        heaps = [rng.randint(1, largest) for _ in range(tier.heaps)]
        if rules.misere and rng.random() < 1 / 3:
            heaps[1:] = [1] * (tier.heaps - 1)  # the switch, which random heaps seldom reach
            rng.shuffle(heaps)
        if offers_a_choice(puzzle := Position(tuple(heaps), rules)):
            return puzzle
