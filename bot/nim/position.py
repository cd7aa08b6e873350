"""Heaps of stones, and the moves between them."""

from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import NamedTuple

from bot.nim.rules import Rules


def letter(heap: int) -> str:
    """The name of a heap: A for index 0."""
    return ascii_uppercase[heap]


class Move(NamedTuple):
    heap: int
    stones: int

    def __str__(self) -> str:
        return f"{self.stones} from {letter(self.heap)}"


@dataclass(frozen=True, slots=True)
class Position:
    """An emptied heap stays as a 0, so that every heap keeps its letter."""

    heaps: tuple[int, ...]
    rules: Rules = field(default_factory=Rules)

    @property
    def is_over(self) -> bool:
        return not any(self.heaps)

    @property
    def open_heaps(self) -> list[int]:
        """The indexes of the heaps that still hold stones."""
        return [heap for heap, size in enumerate(self.heaps) if size]

    def moves(self) -> list[Move]:
        return [
            Move(heap, stones)
            for heap, size in enumerate(self.heaps)
            for stones in self.rules.counts(size)
        ]

    def move_count(self) -> int:
        return sum(len(self.rules.counts(size)) for size in self.heaps)

    def play(self, move: Move) -> "Position":
        """The position after `move`. Raises IllegalMove."""
        heaps = list(self.heaps)
        if not 0 <= move.heap < len(heaps) or move.stones not in self.rules.counts(
            heaps[move.heap]
        ):
            raise IllegalMove(self, move)
        heaps[move.heap] -= move.stones
        return Position(tuple(heaps), self.rules)


@dataclass
class IllegalMove(ValueError):
    """A well-formed move that the position does not allow."""

    position: Position
    move: Move
    number: int | None = None  # its place in a typed game
