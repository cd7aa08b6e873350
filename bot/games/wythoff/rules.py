"""Wythoff: take from one of two heaps, or alike from both. docs/strategy.md has the proof."""

from collections.abc import Iterator
from itertools import permutations
from math import isqrt
from random import Random
from typing import NamedTuple

from bot.engine.levels import Level, Tier
from bot.engine.position import Move, Position, Reading, Variant
from bot.engine.reading import move_forms
from bot.engine.reading.errors import Field, NotationError, Problem
from bot.engine.reading.notation import parse_heap
from bot.engine.reading.tokens import Tokens, pattern
from bot.engine.rules import ANALYZE, PLAY, Limits, Rules

BOTH = 2  # A move from both heaps has this in place of a heap's index.

_STARTS = list(permutations(range(6, 21), 2))
_LAST_TRAP_SEEN = {Level.EASY: 0, Level.MEDIUM: 1, Level.HARD: 3}
_FROM_BOTH = pattern(
    "(?: [TAKE TOOK] COLON?)? TO? (?P<count> NUMBER) STONES? FROM BOTH [HEAP HEAPS]?"
)
_BOTH_NAMED = pattern("BOTH [HEAP HEAPS]? (?: OPEN UP_TO NUMBER STONES)? DOT? $")


class Both(NamedTuple):
    """A move from both heaps. Only its class tells it from `2 from C`, which a player may type."""

    heap: int
    stones: int

    def __str__(self) -> str:
        return f"{self.stones} from both"


def trap(difference: int) -> tuple[int, int]:
    """The one trap whose heaps differ by so much, smaller heap first."""
    # This is the difference times the golden ratio, rounded down, with no floating point.
    smaller = (difference + isqrt(5 * difference**2)) // 2
    return smaller, smaller + difference


def partner(size: int) -> int:
    """The other heap of the one trap that has a heap of this size."""
    below = trap(size)[0] - size  # This is the size divided by the golden ratio, rounded down.
    smaller, larger = trap(below + 1)
    return larger if smaller == size else below


def difference(position: Position) -> int:
    return abs(position.heaps[0] - position.heaps[1])


def most_taken(position: Position) -> tuple[int, ...]:
    """The most stones that a move can take from A, from B and from both."""
    return *position.heaps, min(position.heaps)


class _Wythoff(Variant):
    limits = Limits(heaps=2, stones=PLAY.stones)
    analysis_limits = Limits(heaps=2, stones=ANALYZE.stones)

    def start(self, heaps: tuple[int, ...], rules: Rules) -> Position:
        if len(heaps) != 2:
            problem = Problem.TOO_FEW if len(heaps) < 2 else Problem.TOO_MANY
            raise NotationError(Field.HEAPS, problem, str(len(heaps)), 2)
        return Position(heaps, rules)

    def moves(self, position: Position) -> Iterator[Move | Both]:
        for heap, most in enumerate(most_taken(position)):
            for stones in range(1, most + 1):
                yield self.move_of(heap, stones)

    def move_count(self, position: Position) -> int:
        return sum(most_taken(position))

    def moves_to(self, position: Position, other: Position) -> int | None:
        (a, b), (c, d) = position.heaps, other.heaps
        taken = [sorted((a - c, b - d)), sorted((a - d, b - c))]
        if [0, 0] in taken:
            return 0
        return 1 if any(more > 0 and less in (0, more) for less, more in taken) else None

    def is_legal(self, position: Position, move: Move | Both) -> bool:
        exists = isinstance(move, Both) or move.heap in (0, 1)
        return exists and 0 < move.stones <= most_taken(position)[move.heap]

    def after(self, position: Position, move: Move | Both) -> Position:
        (a, b), (heap, stones) = position.heaps, move
        return Position((a - stones * (heap != 1), b - stones * (heap != 0)), position.rules)

    def values(self, position: Position) -> tuple[int, ...]:
        return ()

    def is_won(self, position: Position) -> bool:
        return min(position.heaps) != trap(difference(position))[0]

    def winning_moves(self, position: Position) -> Iterator[Move | Both]:
        a, b = position.heaps
        excess = a - partner(b), b - partner(a), min(a, b) - trap(abs(a - b))[0]
        return (self.move_of(heap, stones) for heap, stones in enumerate(excess) if stones > 0)

    def recognises(self, level: Level, trap: Position) -> bool:
        return difference(trap) <= _LAST_TRAP_SEEN[level]

    def random_heaps(self, rules: Rules, rng: Random) -> Iterator[tuple[int, ...]]:
        return iter(rng.sample(_STARTS, len(_STARTS)))

    def puzzle_heaps(self, tier: Tier, rules: Rules, rng: Random) -> tuple[int, ...]:
        largest = min(tier.heaps * tier.largest // 2 + 4, PLAY.stones)
        return tuple(rng.randint(max(1, largest // 6), largest) for _ in range(2))

    def move_of(self, *numbers: int) -> Move | Both:
        return Both(*numbers) if numbers[0] == BOTH else Move(*numbers)

    def move_taking(self, position: Position, count: int, heap: str | None) -> Move | Both | None:
        if heap is None:
            only, *others = position.open_heaps
            return None if others else Move(only, count)
        if Tokens(heap).match(_BOTH_NAMED):
            return Both(BOTH, count)
        return Move(parse_heap(heap), count)

    def read_move(self, tokens: Tokens, at: int, position: Position) -> Reading | None:
        found = tokens.match(_FROM_BOTH, at)
        if found:
            return Reading(Both(BOTH, tokens.number(found.start("count"))), found.end())
        return move_forms.read_move(tokens, at, position)

    def move_between(self, before: Position, after: tuple[int, ...]) -> Move | Both | None:
        if len(after) == 2 and before.heaps[0] - after[0] == before.heaps[1] - after[1] > 0:
            return Both(BOTH, before.heaps[0] - after[0])
        return move_forms.move_between(before, after)


VARIANT = _Wythoff()
