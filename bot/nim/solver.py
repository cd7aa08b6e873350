"""Who wins a position, and how, by formula. docs/strategy.md has the proof."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, reduce
from operator import xor

from bot.nim.position import Move, Position
from bot.nim.rules import Rules


@lru_cache(maxsize=256)
def _grundy_table(takes: tuple[int, ...], length: int) -> bytes:
    table = bytearray()
    for size in range(length):
        reachable = {table[size - stones] for stones in takes if stones <= size}
        table.append(next(value for value in range(len(takes) + 1) if value not in reachable))
    return bytes(table)


def grundy_values(takes: tuple[int, ...], largest: int) -> bytes:
    """What a heap of each size, from 0 to at least `largest`, counts as under `takes`."""
    # Lengths are rounded up so that the positions of a game share one table.
    return _grundy_table(takes, max(128, 1 << largest.bit_length()))


def values(position: Position) -> tuple[int, ...]:
    """The plain Nim heaps that this position's heaps behave like."""
    if not position.rules.takes:
        return position.heaps
    table = grundy_values(position.rules.takes, max(position.heaps))
    return tuple(table[size] for size in position.heaps)


def nim_sum(position: Position) -> int:
    return reduce(xor, values(position))


def is_won(position: Position) -> bool:
    """Whether the player to move wins with best play."""
    if position.rules.misere and max(values(position)) <= 1:
        return nim_sum(position) == 0
    return nim_sum(position) != 0


def _targets(worth: Sequence[int], misere: bool) -> list[int]:
    """For each heap, the value that it wins to leave there."""
    total = reduce(xor, worth)
    if misere and (big_heaps := len(worth) - worth.count(0) - worth.count(1)) <= 1:
        # Where the other heaps are all singles, leave an odd number of them.
        return [total ^ value ^ (big_heaps == (value > 1)) for value in worth]
    return [total ^ value for value in worth]


def _takes_leaving(rules: Rules, size: int, value: int) -> list[int]:
    if not rules.takes:
        return [size - value] if value < size else []
    table = grundy_values(rules.takes, size)
    return [stones for stones in rules.counts(size) if table[size - stones] == value]


def winning_moves(position: Position) -> list[Move]:
    """Every move that keeps a forced win, by heap and then size."""
    targets = _targets(values(position), position.rules.misere)
    return [
        Move(heap, stones)
        for heap, size in enumerate(position.heaps)
        for stones in _takes_leaving(position.rules, size, targets[heap])
    ]


def _contenders(position: Position) -> Iterator[Move]:
    """The few moves of plain Nim that can be the most stubborn.

    The top bit of the nim-sum left decides how many replies win, so for each top bit only the
    smallest take counts. Leaving 0 or 1 is kept too, as misère treats those differently.
    """
    total = nim_sum(position)
    for heap, size in enumerate(position.heaps):
        others = total ^ size
        bits = (1 << place for place in range(size.bit_length()))
        sizes = {0, 1, size - 1, others, *((others ^ bit) | (bit - 1) for bit in bits)}
        yield from (Move(heap, size - left) for left in sizes if 0 <= left < size)


def stubborn_move(position: Position) -> Move:
    """The best try when lost: the lowest share of winning replies, then the most stones left."""
    rules, worth, move_count = position.rules, values(position), position.move_count()
    misere, table = rules.misere, rules.takes and grundy_values(rules.takes, max(position.heaps))

    @cache
    def wins_in_heap(size: int, target: int) -> int:
        return len(_takes_leaving(rules, size, target))

    def ease_of_reply(move: Move) -> tuple[float, int]:
        # Making a Position for each move would take several times as long.
        heaps, after = list(position.heaps), list(worth)
        size = heaps[move.heap]
        heaps[move.heap] = left = size - move.stones
        after[move.heap] = table[left] if table else left
        wins = sum(map(wins_in_heap, heaps, _targets(after, misere)))
        replies = move_count - len(rules.counts(size)) + len(rules.counts(left))
        return wins / replies if replies else 1, move.stones

    return min(position.moves() if rules.takes else _contenders(position), key=ease_of_reply)
