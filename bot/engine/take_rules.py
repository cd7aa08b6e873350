"""Takes that are given by a rule, and what a heap counts as under each.

docs/strategy.md has the proofs.
"""

from bisect import bisect_right
from collections.abc import Sequence
from enum import StrEnum
from functools import cache, lru_cache
from itertools import islice
from math import isqrt

from bot.engine.grundy import Period, values_in_order

_LARGEST = 10_000  # The largest heap that an analysis accepts.


class TakeRule(StrEnum):
    """The named rules. Add only at the end, since posted controls hold their indexes."""

    SQUARES = "squares"
    POWERS_OF_2 = "powers of 2"
    PRIMES = "primes"
    ONE_OR_PRIMES = "1 or primes"
    DIVISORS = "divisors"
    HALF = "half"

    @property
    def depends_on_heap(self) -> bool:
        return self in (TakeRule.DIVISORS, TakeRule.HALF)


# Under these a heap counts as its remainder. No pattern is known for squares or primes.
PERIODS = {TakeRule.POWERS_OF_2: Period(0, 3), TakeRule.ONE_OR_PRIMES: Period(0, 4)}


@lru_cache(maxsize=1024)
def _divisors(size: int) -> tuple[int, ...]:
    """List the divisors of a number, apart from the number itself."""
    small = [number for number in range(1, isqrt(size) + 1) if size % number == 0]
    return tuple(sorted({*small, *(size // number for number in small)} - {size}))


@cache
def _every_take(rule: TakeRule) -> tuple[int, ...]:
    if rule is TakeRule.SQUARES:
        return tuple(root * root for root in range(1, isqrt(_LARGEST) + 1))
    if rule is TakeRule.POWERS_OF_2:
        return tuple(1 << power for power in range(_LARGEST.bit_length()))
    composite = {m for n in range(2, isqrt(_LARGEST) + 1) for m in range(n * n, _LARGEST + 1, n)}
    first = 1 if rule is TakeRule.ONE_OR_PRIMES else 2
    return tuple(number for number in range(first, _LARGEST + 1) if number not in composite)


def counts_under(rule: TakeRule, size: int) -> Sequence[int]:
    """How many stones may be taken from a heap of `size`, ascending."""
    if rule is TakeRule.HALF:
        return range(1, size // 2 + 1)
    if rule is TakeRule.DIVISORS:
        return _divisors(size)
    takes = _every_take(rule)
    return takes[: bisect_right(takes, size)]


@cache
def _values(rule: TakeRule, length: int) -> Sequence[int]:
    if rule is TakeRule.DIVISORS:  # A heap counts as the number of times that it can be halved.
        return [max((size & -size).bit_length() - 1, 0) for size in range(length)]
    if rule is TakeRule.HALF:
        values = [0]
        for size in range(1, length):
            values.append(values[size // 2] if size % 2 else size // 2)
        return values
    return list(islice(values_in_order(counts_under(rule, length)), length))


def values_under(rule: TakeRule, largest: int) -> Sequence[int]:
    """What a heap of each size, from 0 to at least `largest`, counts as."""
    # A game's heaps are small, so only an analysis pays for the long table.
    return _values(rule, 128 if largest < 128 else _LARGEST + 1)
