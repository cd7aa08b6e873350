"""What a heap counts as when only certain numbers may be taken: its Grundy value."""

from functools import lru_cache
from typing import NamedTuple

_SEARCHED = 10_000  # The largest heap that is tried in the search for a period.


class Period(NamedTuple):
    """From size `start` on, a heap counts the same as one `length` bigger."""

    start: int
    length: int


@lru_cache(maxsize=256)
def _table(takes: tuple[int, ...], length: int) -> bytes:
    table = bytearray()
    for size in range(length):
        reachable = {table[size - stones] for stones in takes if stones <= size}
        table.append(next(value for value in range(len(takes) + 1) if value not in reachable))
    return bytes(table)


def grundy_values(takes: tuple[int, ...], largest: int) -> bytes:
    """What a heap of each size, from 0 to at least `largest`, counts as under `takes`."""
    # Lengths are rounded up so that the positions of a game share one table.
    return _table(takes, max(128, 1 << largest.bit_length()))


def proved_period(takes: tuple[int, ...]) -> Period | None:
    """Find how the values repeat, or give None if they do not within the sizes searched.

    A value depends only on the n values before it, where n is the largest take. So once a run of
    n values comes round again, all that follows it repeats for ever.
    """
    values, seen = grundy_values(takes, _SEARCHED), dict[bytes, int]()
    for size in range(_SEARCHED - takes[-1]):
        start = seen.setdefault(values[size : size + takes[-1]], size)
        if start < size:
            return Period(start, size - start)
    return None
