"""Which skill a position tests, and what a learner's latest tries say about each."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate, pairwise
from typing import NamedTuple

from bot.engine import solver
from bot.engine.analysis import offers_a_choice
from bot.engine.game import Game
from bot.engine.pairing import pair_up
from bot.engine.position import Position
from bot.engine.rules import DEFAULT, Rules

TRIES_KEPT = 10
SMALL_HEAP = 7  # This is the most that groups of 4, 2 and 1 can make.


class Skill(StrEnum):
    """The skills in the order of teaching. Add only at the end: posted controls hold indexes."""

    LAST_HEAP = "last_heap"
    EQUAL_PAIRS = "equal_pairs"
    SMALL_HEAPS = "small_heaps"
    BIG_HEAPS = "big_heaps"
    WHO_STARTS = "who_starts"
    MISERE = "misere"
    LIMITED_TAKES = "limited_takes"
    # Each other game is one skill, of the same name.
    COINS = "coins"
    KAYLES = "kayles"
    WYTHOFF = "wythoff"


def skill_of_rules(rules: Rules) -> Skill | None:
    """The skill that every position under these rules tests, if there is just one."""
    if rules.variant != DEFAULT:
        return Skill(rules.variant)
    return Skill.LIMITED_TAKES if rules.is_limited else None


def skill_of(position: Position, asks_winner: bool = False) -> Skill:
    """What it takes to find a winning move or, with `asks_winner`, to say who wins."""
    skill = skill_of_rules(position.rules)
    if skill:
        return skill
    heaps = [size for size in position.heaps if size]
    if position.rules.misere and sum(size > 1 for size in heaps) <= 1:
        return Skill.MISERE
    if asks_winner:
        return Skill.WHO_STARTS
    if len(heaps) == 1:
        return Skill.LAST_HEAP
    if len(pair_up(heaps).unpaired) <= 2:
        return Skill.EQUAL_PAIRS
    return Skill.SMALL_HEAPS if max(heaps) <= SMALL_HEAP else Skill.BIG_HEAPS


class Try(NamedTuple):
    skill: Skill
    is_right: bool


def tries_in(game: Game, side: int) -> Iterator[Try]:
    """Yield a try for each of a side's turns that had both a winning and a wrong move."""
    # This runs whenever a game ends, so it saves time by not checking the moves again.
    positions = list(accumulate(game.moves, game.start.variant.after, initial=game.start))
    for before, after in list(pairwise(positions))[side::2]:
        if offers_a_choice(before):
            yield Try(skill_of(before), not solver.is_won(after))


@dataclass(frozen=True, slots=True)
class Form:
    """How a learner is doing at one skill."""

    tries: tuple[bool, ...] = ()  # Whether each was right, oldest first.
    tier: int = 0  # The tier of their next puzzle.
    seen: int = 0  # This is higher for a skill that they have tried more recently.

    @property
    def missed(self) -> int:
        return self.tries.count(False)

    @property
    def is_weak(self) -> bool:
        return self.missed >= 2 and 3 * self.missed > len(self.tries)


def by_skill(tries: Iterable[Try]) -> dict[Skill, Form]:
    results: dict[Skill, list[bool]] = {}
    for skill, is_right in tries:
        results.setdefault(skill, []).append(is_right)
    return {skill: Form(tuple(each)) for skill, each in results.items()}


def weakest(forms: Mapping[Skill, Form]) -> Skill | None:
    """Find the weak skill that is missed most often. A tie goes to the one taught first."""
    weak = [skill for skill in Skill if skill in forms and forms[skill].is_weak]
    return max(weak, key=lambda skill: forms[skill].missed / len(forms[skill].tries), default=None)
