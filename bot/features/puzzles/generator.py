"""Generating positions that have both a winning move and a wrong one, or else are lost."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from random import Random

from bot.engine import solver
from bot.engine.analysis import offers_a_choice
from bot.engine.levels import Tier
from bot.engine.position import Position, shape, variant_named
from bot.engine.rules import PLAY, Ending, Rules
from bot.engine.skills import Skill, skill_of

_TRIES = 400  # After this many repeats, a tier is taken to have nothing new.
# After this many draws, a tier is taken to have no lost position. In some, one in 100 is lost.
_DRAWS = 2000
# The share of misère who-wins puzzles that have only single stones. It is high because the first
# player wins all the others, which have one bigger heap.
_ONLY_SINGLES = 3 / 4
_MISERE_DAILIES = 1 / 3

# The sizes of a personal puzzle, from the easiest to the hardest.
TIERS = Tier(2, 7), Tier(3, 5), Tier(3, 7), Tier(4, 8), Tier(4, 15), Tier(5, 20)
DAILY_TIER = Tier(heaps=4, largest=9)  # This size gives over 300 different daily puzzles.
DAYS_NOT_REPEATED = 180


def _draw(tier: Tier, rng: Random, rules: Rules) -> Position:
    heaps = variant_named(rules.variant).puzzle_heaps(tier, rules, rng)
    return Position(heaps, rules.dealt(len(heaps), rng))


def _candidates(tier: Tier, rng: Random, rules: Rules, lost: bool) -> Iterator[Position]:
    drawn = (_draw(tier, rng, rules) for _ in count())
    if lost:
        return (p for p in islice(drawn, _DRAWS) if not (p.is_over or solver.is_won(p)))
    return filter(offers_a_choice, drawn)


def generate(
    tier: Tier,
    rng: Random,
    rules: Rules,
    recent: Sequence[Position],
    lost: bool = False,
    skill: Skill | None = None,
) -> Position:
    """Draw a puzzle that is like none of `recent`, unless the tier has run out of others.

    `rules` must be ones under which moves matter, and a `skill` must be one that the tier can test.
    With `lost` the player to move loses, if the tier has such a position.
    """
    assert rules.moves_matter
    fitting = (p for p in _candidates(tier, rng, rules, lost) if skill in (None, skill_of(p)))
    return _freshest(islice(fitting, _TRIES), recent) or generate(tier, rng, rules, recent)


def misere_puzzle(
    tier: Tier, rng: Random, recent: Sequence[Position], asks_winner: bool
) -> Position:
    """Draw a puzzle in which it matters that the last stone loses.

    Those have at most one heap of more than one stone, which random heaps seldom do.
    """
    if asks_winner and rng.random() < _ONLY_SINGLES:
        choices = [[1] * singles for singles in range(2, PLAY.heaps + 1)]
    else:
        # Both an odd and an even number of single stones come up, since they need different moves.
        counts, sizes = (tier.heaps - 1, tier.heaps), range(2, tier.largest + 1)
        choices = [[size] + [1] * singles for singles in counts for size in sizes]
    rng.shuffle(choices)
    mixed = (tuple(rng.sample(heaps, len(heaps))) for heaps in choices)
    puzzle = _freshest((Position(heaps, Rules(Ending.MISERE)) for heaps in mixed), recent)
    assert puzzle
    return puzzle


def _freshest(puzzles: Iterable[Position], recent: Sequence[Position]) -> Position | None:
    """The first that is like none of `recent` (newest first), or else the one seen longest ago."""
    ages = {shape(seen): age for age, seen in reversed(list(enumerate(recent)))}
    repeats = []
    for puzzle in puzzles:
        if shape(puzzle) not in ages:
            return puzzle
        repeats.append(puzzle)
    return max(repeats, key=lambda puzzle: ages[shape(puzzle)], default=None)


def with_takes_drawn(typed: Position, rng: Random, needs_choice: bool) -> Position:
    """Draw the takes of typed heaps under `mixed`. With `needs_choice`, try for a move puzzle."""
    for _try in range(1 if typed.rules.is_dealt else _TRIES):
        drawn = replace(typed, rules=typed.rules.dealt(len(typed.heaps), rng))
        if not needs_choice or offers_a_choice(drawn):
            break
    return drawn


def daily_position(rng: Random, past: Sequence[Position]) -> Position:
    """Draw heaps that none of `past` has, from which at most a quarter of the moves win."""
    used = {tuple(sorted(position.heaps)) for position in past}
    while True:
        ending = Ending.MISERE if rng.random() < _MISERE_DAILIES else Ending.NORMAL
        position = _draw(DAILY_TIER, rng, Rules(ending))
        wins = len(solver.winning_moves(position))
        if tuple(sorted(position.heaps)) not in used and 0 < 4 * wins <= position.move_count():
            return position
