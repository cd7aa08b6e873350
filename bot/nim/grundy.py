"""What a heap counts as when only certain numbers may be taken: its Grundy value."""

from functools import lru_cache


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
