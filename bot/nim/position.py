"""Positions, and the moves between them."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import TYPE_CHECKING, NamedTuple, Protocol

from bot.nim.rules import Rules
from bot.nim.variants import variant_named

if TYPE_CHECKING:
    from bot.nim.variants.base import Variant

Layout = tuple[tuple[int, ...], ...]


def letter(heap: int) -> str:
    """The name of a heap: A for index 0."""
    return ascii_uppercase[heap]


class AnyMove(Protocol):
    """A move of any variant: a named tuple of two or three numbers, which prints as it is typed."""

    @property
    def heap(self) -> int:
        """The first number: the heap, row or coin in whose menu it stands."""

    def __iter__(self) -> Iterator[int]: ...
    def __hash__(self) -> int: ...


class Move(NamedTuple):
    heap: int
    stones: int

    def __str__(self) -> str:
        return f"{self.stones} from {letter(self.heap)}"


@dataclass(frozen=True, slots=True)
class Position:
    """`heaps` are the numbers that people see and type. An emptied heap stays, as a 0.

    `layout` is whatever else a variant needs in order to keep its names, and is empty at a start.
    """

    heaps: tuple[int, ...]
    rules: Rules = field(default_factory=Rules)
    layout: Layout = ()

    @property
    def variant(self) -> "Variant":
        return variant_named(self.rules.variant)

    @property
    def is_over(self) -> bool:
        return self.variant.is_over(self)

    @property
    def open_heaps(self) -> list[int]:
        """The indexes of the heaps that still hold stones."""
        return [heap for heap, size in enumerate(self.heaps) if size]

    def moves(self) -> list[AnyMove]:
        """By heap."""
        return list(self.variant.moves(self))

    def move_count(self) -> int:
        return self.variant.move_count(self)

    def play(self, move: AnyMove) -> "Position":
        """The position after `move`. Raises IllegalMove."""
        variant = self.variant
        if not variant.is_legal(self, move):
            raise IllegalMove(self, move)
        return variant.after(self, move)


def shape(position: Position) -> Hashable:
    """Equal for positions that play alike, such as `7 1` and `1 0 7`."""
    return position.rules.variant, position.variant.shape(position)


@dataclass
class IllegalMove(ValueError):
    """A well-formed move that the position does not allow."""

    position: Position
    move: AnyMove
    number: int | None = None  # its place in a typed game
