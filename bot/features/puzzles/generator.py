"""Generating positions that have both a winning move and a wrong one, or else are lost."""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from random import Random

from bot.engine import solver
from bot.engine.analysis import offers_a_choice
from bot.engine.levels import Tier
from bot.engine.position import Position, shape, variant_named
from bot.engine.rules import Ending, Rules
from bot.engine.skills import Skill, skill_of
from bot.engine.takes import ANY, Takes

_TRIES = 400  # repeats drawn before a tier is taken to have nothing new
_DRAWS = 2000  # before it is taken to have no lost position, which may be one in a hundred
_TAKES = (Takes.up_to(2), Takes.up_to(3), Takes.up_to(4))


TIERS = (
    Tier(heaps=2, largest=7, misere_share=0),
    Tier(heaps=3, largest=5, misere_share=1 / 3),
    Tier(heaps=3, largest=7, misere_share=1 / 3),
    Tier(heaps=4, largest=8, misere_share=1 / 3),
    Tier(heaps=4, largest=15, misere_share=1 / 3),
    Tier(heaps=5, largest=20, misere_share=1 / 3, takes_share=1 / 4),
)
DAILY_TIER = Tier(heaps=4, largest=9, misere_share=1 / 3)  # which has over 300 daily puzzles
DAYS_NOT_REPEATED = 180


def _draw(tier: Tier, rng: Random, rules: Rules | None) -> Position:
    drawn = rules or Rules(
        Ending.MISERE if rng.random() < tier.misere_share else Ending.NORMAL,
        (rng.choice(_TAKES) if rng.random() < tier.takes_share else ANY,),
    )
    return Position(variant_named(drawn.variant).puzzle_heaps(tier, drawn, rng), drawn)


def _candidates(tier: Tier, rng: Random, rules: Rules | None, lost: bool) -> Iterator[Position]:
    drawn = (_draw(tier, rng, rules) for _ in count())
    if lost:
        return (p for p in islice(drawn, _DRAWS) if not (p.is_over or solver.is_won(p)))
    return filter(offers_a_choice, drawn)


def generate(
    tier: Tier,
    rng: Random,
    rules: Rules | None = None,
    recent: Sequence[Position] = (),
    lost: bool = False,
    skill: Skill | None = None,
) -> Position:
    """`rules`, if given, must be ones under which moves matter. `lost` is granted if it can be.

    A `skill` must be one that the tier's move puzzles can test.
    It is like none of `recent`, newest first, unless the tier runs out: then it is the oldest.
    """
    assert rules is None or rules.moves_matter
    ages = {shape(seen): age for age, seen in reversed(list(enumerate(recent)))}
    repeats: list[Position] = []
    fitting = (p for p in _candidates(tier, rng, rules, lost) if skill in (None, skill_of(p)))
    for puzzle in islice(fitting, _TRIES):
        if shape(puzzle) not in ages:
            return puzzle
        repeats.append(puzzle)
    oldest = max(repeats, key=lambda puzzle: ages[shape(puzzle)], default=None)
    return oldest or generate(tier, rng, rules, recent)


def daily_position(rng: Random, past: Sequence[Position]) -> Position:
    """Heaps that none of `past` has, from which at most a quarter of the moves win."""
    used = {tuple(sorted(position.heaps)) for position in past}
    return next(
        position
        for position in _candidates(DAILY_TIER, rng, None, lost=False)
        if tuple(sorted(position.heaps)) not in used
        and 4 * len(solver.winning_moves(position)) <= position.move_count()
    )
