"""Matching equal numbers, and splitting numbers into groups that can be matched."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Pairing:
    """Heaps, by index, matched two by two from the left."""

    pairs: tuple[tuple[int, int], ...]
    unpaired: tuple[int, ...]


def pair_up(numbers: Sequence[int]) -> Pairing:
    """Match equal numbers, ignoring zeros."""
    waiting: dict[int, int] = {}
    pairs = []
    for index, number in enumerate(numbers):
        if number in waiting:
            pairs.append((waiting.pop(number), index))
        elif number:
            waiting[number] = index
    return Pairing(tuple(sorted(pairs)), tuple(sorted(waiting.values())))


def groups(number: int) -> list[int]:
    """The distinct powers of two that add up to `number`, largest first."""
    return [1 << bit for bit in reversed(range(number.bit_length())) if number >> bit & 1]
