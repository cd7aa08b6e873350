"""Coins that slide left along a strip. `heaps` are their squares, ascending, counted from 1."""

from collections.abc import Hashable, Iterator
from functools import reduce
from itertools import dropwhile, pairwise
from operator import not_, xor
from random import Random
from typing import NamedTuple

from bot.engine.levels import Level, Tier
from bot.engine.pairing import pair_up
from bot.engine.position import Position, Reading, Variant, letter
from bot.engine.reading.errors import Field, NotationError, Problem
from bot.engine.reading.notation import parse_heap
from bot.engine.reading.tokens import Tokens, pattern
from bot.engine.rules import Limits, Rules

_VERB = "(?: [TAKE TOOK MOVE] COLON?)?"
_TARGET = "(?: WHO? SQUARE)? (?P<square> NUMBER)"
# This reads `slide B to 4`.
_BY_LETTER = pattern(f"{_VERB} (?: WHO? STONES)? (?P<coin> LETTER) [TO UP_TO ARROW] {_TARGET}")
# This reads `from 9 to 6`.
_BY_SQUARE = pattern(f"{_VERB} FROM? SQUARE? (?P<coin> NUMBER) TO {_TARGET}")
# Phones can send an autocomplete's label, `B (square 5)`, in place of its value.
_COIN_NAME = pattern("STONES? (?P<name> [LETTER NUMBER]) (?: OPEN SQUARE NUMBER)? DOT? $")


class Slide(NamedTuple):
    """A move of one coin to a square. `heap` is the coin's index, counted from the left."""

    heap: int
    square: int

    def __str__(self) -> str:
        return f"{letter(self.heap)} to {self.square}"


def room(position: Position) -> list[int]:
    """How far each coin can slide."""
    return [right - left - 1 for left, right in pairwise((0, *position.heaps))]


def movable(position: Position) -> list[int]:
    return [coin for coin, squares in enumerate(room(position)) if squares]


def right_coins(position: Position) -> range:
    """The right coin of each pair. Its partner is the coin before it or, for A, the left edge."""
    return range(1 - len(position.heaps) % 2, len(position.heaps), 2)


def _with_stuck_coins(position: Position, count: int) -> tuple[int, ...]:
    """The squares of `count` coins, of which the added ones are packed at the left edge."""
    added = count - len(position.heaps)
    if not added:
        return position.heaps
    return *range(1, added + 1), *(square + added for square in position.heaps)


def _scattered(coins: int, squares: int, rng: Random) -> tuple[int, ...]:
    """Random squares for the coins. None is on square 1, where it could never move."""
    return tuple(sorted(rng.sample(range(2, squares + 1), coins)))


class _Coins(Variant):
    limits = Limits(heaps=6, stones=20)
    has_table = False

    def start(self, heaps: tuple[int, ...], rules: Rules) -> Position:
        squares = tuple(sorted(heaps))
        if not squares[0]:
            raise NotationError(Field.HEAPS, Problem.NO_STONES, "0")
        for left, right in pairwise(squares):
            if left == right:
                raise NotationError(Field.HEAPS, Problem.REPEATED, str(left))
        return Position(squares, rules)

    def moves(self, position: Position) -> Iterator[Slide]:
        for coin, (left, square) in enumerate(pairwise((0, *position.heaps))):
            yield from (Slide(coin, target) for target in range(square - 1, left, -1))

    def move_count(self, position: Position) -> int:
        # Each empty square left of the last coin can be reached by exactly one coin.
        return position.heaps[-1] - len(position.heaps)

    def is_legal(self, position: Position, move: Slide) -> bool:
        squares, (coin, target) = (0, *position.heaps), move
        return 0 <= coin < len(position.heaps) and squares[coin] < target < squares[coin + 1]

    def after(self, position: Position, move: Slide) -> Position:
        squares, (coin, target) = position.heaps, move
        return Position((*squares[:coin], target, *squares[coin + 1 :]), position.rules)

    def shape(self, position: Position) -> Hashable:
        """The empty squares before each coin. Coins that are stuck at the edge are left out."""
        return tuple(dropwhile(not_, room(position)))

    def moves_to(self, position: Position, other: Position) -> int | None:
        # Coins stuck at the left edge change no shape, so add some until both have as many.
        count = max(len(position.heaps), len(other.heaps))
        before, after = _with_stuck_coins(position, count), _with_stuck_coins(other, count)
        if before == after:
            return 0
        slide = self.move_between(Position(before), after)
        return 1 if slide and self.is_legal(Position(before), slide) else None

    def values(self, position: Position) -> tuple[int, ...]:
        return tuple(room(position)[right_coins(position).start :: 2])

    def part_changed(self, position: Position, move: Slide) -> int:
        return (move.heap + len(position.heaps) % 2) // 2

    def winning_moves(self, position: Position) -> Iterator[Slide]:
        spaces, total = room(position), reduce(xor, self.values(position))
        for right in right_coins(position) if total else ():
            change = (spaces[right] ^ total) - spaces[right]
            # Sliding the right coin narrows the gap, and sliding the left one widens it.
            coin = right if change < 0 else right - 1
            if coin >= 0 and abs(change) <= spaces[coin]:
                yield Slide(coin, position.heaps[coin] - abs(change))

    def recognises(self, level: Level, trap: Position) -> bool:
        gaps, empty = self.values(trap), trap.move_count()
        match level:
            case Level.EASY:
                return not empty  # It sees only the last move.
            case Level.MEDIUM:
                return not any(gaps) and empty <= 6  # It sees closed pairs, near the end.
            case _:
                # It sees closed pairs at any time, and equal gaps near the end.
                return not any(gaps) or (not pair_up(gaps).unpaired and empty <= 6)

    def random_heaps(self, rules: Rules, rng: Random) -> Iterator[tuple[int, ...]]:
        """Four or five coins on up to 15 squares, with at least two gaps open."""
        while True:
            squares = _scattered(rng.randint(4, 5), 15, rng)
            if sum(map(bool, self.values(Position(squares, rules)))) >= 2:
                yield squares

    def puzzle_heaps(self, tier: Tier, rules: Rules, rng: Random) -> tuple[int, ...]:
        coins = min(tier.heaps + 1, self.limits.heaps)
        return _scattered(coins, min(coins + tier.largest + 2, self.limits.stones), rng)

    def move_of(self, *numbers: int) -> Slide:
        return Slide(*numbers)

    def move_taking(self, position: Position, count: int, heap: str | None) -> Slide | None:
        if heap is None:
            coin, *others = movable(position)
            return None if others else Slide(coin, position.heaps[coin] - count)
        coin = parse_heap(heap, _COIN_NAME)
        return Slide(coin, position.heaps[coin] - count if 0 <= coin < len(position.heaps) else 0)

    def read_move(self, tokens: Tokens, at: int, position: Position) -> Reading | None:
        by_letter = tokens.match(_BY_LETTER, at)
        found = by_letter or tokens.match(_BY_SQUARE, at)
        if not found:
            return None
        if by_letter:
            coin = tokens.heap(found.start("coin"))
        else:
            square = tokens.number(found.start("coin"))
            coin = position.heaps.index(square) if square in position.heaps else -1
        return Reading(Slide(coin, tokens.number(found.start("square"))), found.end())

    def move_between(self, before: Position, after: tuple[int, ...]) -> Slide | None:
        if len(after) != len(before.heaps):
            return None
        slides = [Slide(coin, to) for coin, to in enumerate(after) if to != before.heaps[coin]]
        return slides[0] if len(slides) == 1 else None


VARIANT = _Coins()
