"""What a heap counts as when only certain numbers may be taken: its Grundy value."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple

_SEARCHED = 10_000  # The largest heap that is tried in the search for a period.


class Period(NamedTuple):
    """From size `start` on, a heap counts the same as one `length` bigger."""

    start: int
    length: int


def values_in_order(takes: Sequence[int]) -> Iterator[int]:
    """Yield the value of each size from 0 up, which is the least that no move can leave.

    `reaching[value]` is the set of sizes from which a move can leave that value. It is kept as the
    bits of one number, which is quick even with a thousand takes.
    """
    steps, reaching = sum(1 << take for take in takes), dict[int, int]()
    for size in count():
        value = next(value for value in count() if not reaching.get(value, 0) >> size & 1)
        reaching[value] = reaching.get(value, 0) | steps << size
        yield value


def _search(takes: tuple[int, ...], length: int) -> tuple[bytes, Period | None]:
    """Work out the values of the first `length` sizes, but stop once they are proved to repeat.

    A value depends only on the n values before it, where n is the largest take. So once a run of
    n values comes round again, all that follows it repeats for ever.
    """
    values, seen = bytearray(), dict[bytes, int]()
    for value in islice(values_in_order(takes), length):
        values.append(value)
        start = len(values) - takes[-1]
        if start >= 0:
            earlier = seen.setdefault(bytes(values[start:]), start)
            if earlier < start:
                return bytes(values[:start]), Period(earlier, start - earlier)
    return bytes(values), None


@lru_cache(maxsize=256)
def _table(takes: tuple[int, ...], length: int) -> bytes:
    values, period = _search(takes, length)
    return values + values[period.start :] * (length // period.length) if period else values


def grundy_values(takes: tuple[int, ...], largest: int) -> bytes:
    """What a heap of each size, from 0 to at least `largest`, counts as under `takes`.

    >>> list(grundy_values((2, 3), 9)[:10])
    [0, 0, 1, 1, 2, 0, 0, 1, 1, 2]
    """
    # Lengths are rounded up so that the positions of a game share one table.
    return _table(takes, max(128, 1 << largest.bit_length()))


def proved_period(takes: tuple[int, ...]) -> Period | None:
    """Find how the values repeat, or give None if they do not within the sizes searched."""
    return _search(takes, _SEARCHED)[1]
