"""Who wins a position, and how, by formula. docs/strategy.md has the proof."""

from fractions import Fraction
from functools import lru_cache, reduce
from operator import xor

from bot.nim.position import Move, Position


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


def winning_moves(position: Position) -> list[Move]:
    """Every move that keeps a forced win, by heap and then size."""
    rules, worth = position.rules, values(position)
    total = reduce(xor, worth)
    big_heaps = sum(value > 1 for value in worth)
    moves = []
    for heap, (size, value) in enumerate(zip(position.heaps, worth, strict=True)):
        target = total ^ value
        if rules.misere and big_heaps == (value > 1):
            target ^= 1  # the other heaps are all singles, so leave an odd number of them
        if rules.takes:
            table = grundy_values(rules.takes, size)
            moves += [Move(heap, n) for n in rules.counts(size) if table[size - n] == target]
        elif target < size:
            moves.append(Move(heap, size - target))
    return moves


def stubborn_move(position: Position) -> Move:
    """The best try when lost: the lowest share of winning replies, then the most stones left."""

    def ease_of_reply(move: Move) -> tuple[Fraction, int]:
        after = position.play(move)
        if after.is_over:
            return Fraction(1), move.stones
        return Fraction(len(winning_moves(after)), after.move_count()), move.stones

    return min(position.moves(), key=ease_of_reply)
