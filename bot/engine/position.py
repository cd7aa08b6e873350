"""Positions, the moves between them, and all that is asked of a game's rules."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, reduce
from importlib import import_module
from operator import xor
from random import Random
from string import ascii_uppercase
from typing import Any, NamedTuple, Protocol

from bot.engine.grundy import Period
from bot.engine.levels import Level, Tier
from bot.engine.pairing import Pairing, pair_up
from bot.engine.rules import ANALYZE, PLAY, Rules

Layout = tuple[tuple[int, ...], ...]


def letter(heap: int) -> str:
    """The name of a heap: A for index 0."""
    return ascii_uppercase[heap]


class AnyMove(Protocol):
    """A move in any game. It is a named tuple of two or three numbers, and prints as typed."""

    @property
    def heap(self) -> int:
        """The index of the heap, row or coin that is moved. It is the first of the numbers."""

    def __iter__(self) -> Iterator[int]: ...
    def __hash__(self) -> int: ...


class Move(NamedTuple):
    """A move of Nim, which takes some stones from one heap.

    >>> print(Move(heap=3, stones=2))
    2 from D
    """

    heap: int
    stones: int

    def __str__(self) -> str:
        return f"{self.stones} from {letter(self.heap)}"


@dataclass(frozen=True, slots=True)
class Position:
    """The state of a game between moves. It never changes: playing a move gives a new one.

    `heaps` are the numbers that people see and type. An emptied heap stays, as a 0. `layout` is
    empty at a start. Kayles uses it to remember where each run stands, so pins keep their names.

    >>> position = Position((1, 2))
    >>> [str(move) for move in position.moves()]
    ['1 from A', '1 from B', '2 from B']
    >>> position.play(Move(heap=1, stones=2)).heaps
    (1, 0)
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
    def is_playable(self) -> bool:
        """Whether it is small enough for a game's board. An analysis can be far bigger."""
        return self.variant.is_playable(self)

    @property
    def open_heaps(self) -> list[int]:
        """The indexes of the heaps that still hold stones."""
        return [heap for heap, size in enumerate(self.heaps) if size]

    def counts(self, heap: int) -> Sequence[int]:
        """In Nim, how many stones may be taken from this heap, ascending."""
        return self.rules.takes_for(heap).counts(self.heaps[heap])

    def moves(self) -> list[AnyMove]:
        """List every legal move, heap by heap."""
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
    """Give a value that is equal for positions that play alike, such as `7 1` and `1 0 7`."""
    return position.rules.variant, position.variant.shape(position)


def sizes_changed(before: Iterable[int], after: Iterable[int]) -> tuple[list[int], list[int]]:
    """The sizes that are gone and those that are new, whatever their order.

    >>> sizes_changed([3, 5, 5], [5, 3, 1])
    ([5], [1])
    """
    gone, new = list(before), []
    for size in after:
        if size in gone:
            gone.remove(size)
        else:
            new.append(size)
    return gone, new


@dataclass
class IllegalMove(ValueError):
    """A well-formed move that the position does not allow."""

    position: Position
    move: AnyMove
    number: int | None = None  # Which move of a typed game it was, counted from 1.
    text: str = ""  # The words in which it was typed there.


class Reading(NamedTuple):
    """A move as it was found in typed text."""

    move: AnyMove
    end: int  # The index of the first token after the move.
    by_number: bool = False  # Whether the heap was named by a number, and not a letter.


class Variant(ABC):
    """The rules and the solution of one game, such as Nim or Kayles.

    A parameter `move: Any` is always of the game's own type of move. The methods that are not
    abstract suit any game whose parts count as Nim heaps.
    """

    limits = PLAY  # The most heaps and stones that a game or a move puzzle may have.
    analysis_limits = ANALYZE  # The same, for an analysis or a who-wins puzzle.
    has_options = False  # Whether it can be played with `takes` and the misère ending.
    has_table = True  # Whether `/nim table` can list its positions by size.

    # The rules

    def start(self, heaps: tuple[int, ...], rules: Rules) -> Position:
        """The position that typed numbers stand for. Raises NotationError if they make no sense."""
        return Position(heaps, rules)

    @abstractmethod
    def moves(self, position: Position) -> Iterator[AnyMove]:
        """Yield every legal move, heap by heap."""

    @abstractmethod
    def move_count(self, position: Position) -> int: ...

    @abstractmethod
    def is_legal(self, position: Position, move: Any) -> bool: ...

    @abstractmethod
    def after(self, position: Position, move: Any) -> Position:
        """The position after a legal move."""

    def replay(self, position: Position, moves: Iterable[Any]) -> Position:
        return reduce(self.after, moves, position)

    def is_over(self, position: Position) -> bool:
        return not self.move_count(position)

    def is_playable(self, position: Position) -> bool:
        heaps = position.heaps
        return len(heaps) <= self.limits.heaps and max(heaps) <= self.limits.stones

    def renamed(self, start: Position, move: Any) -> AnyMove:
        """Give a move the name that it would have if the heaps of `start` were typed afresh."""
        return self.move_of(*move)

    def shape(self, position: Position) -> Hashable:
        """Give a value that is equal for positions of this game that play alike."""
        return tuple(sorted(filter(None, position.heaps)))

    @abstractmethod
    def moves_to(self, position: Position, other: Position) -> int | None:
        """Give 0 if two positions play alike, 1 if they do after one move, or else None.

        The spoiler gate asks this of hundreds of positions, so it must not list every move.
        """

    # The solution

    @abstractmethod
    def values(self, position: Position) -> tuple[int, ...]:
        """The Nim heap that each independent part counts as, or () if there are no such parts."""

    def part_changed(self, position: Position, move: Any) -> int:
        """The index among `values` of the part that a move changes."""
        return int(move.heap)

    def matches(self, position: Position, values: tuple[int, ...]) -> Pairing:
        """Pair off the parts of equal value. A game may prefer some pairs to others."""
        return pair_up(values)

    def can_even_up(self, position: Position) -> bool:
        """When just two parts have no match, whether one move can make them count the same."""
        return True

    def is_plain(self, rules: Rules) -> bool:
        """Whether every heap simply counts as its size, as in plain Nim."""
        return False

    def is_won(self, position: Position) -> bool:
        return reduce(xor, self.values(position)) != 0

    @abstractmethod
    def winning_moves(self, position: Position) -> Iterator[AnyMove]:
        """Yield the winning moves in the order of `moves`.

        A heap may hold thousands of stones, so find them by formula and not by trying every move.
        """

    def plainest_win(self, position: Position) -> AnyMove | None:
        """A winning move that needs no values to explain it, to be shown before any other."""
        return None

    def stubborn_move(self, position: Position) -> AnyMove:
        """Choose the move that leaves the lowest share of winning replies, then the most stones."""

        def ease_of_reply(move: AnyMove) -> tuple[float, int]:
            after = self.after(position, move)
            wins, replies = sum(1 for _ in self.winning_moves(after)), self.move_count(after)
            return wins / replies if replies else 1, -sum(after.heaps)

        return min(self.moves(position), key=ease_of_reply)

    def period(self, rules: Rules) -> Period | None:
        """How the values of one heap repeat, if that is proved."""
        return None

    # Opponents, starts and puzzles

    @abstractmethod
    def recognises(self, level: Level, trap: Position) -> bool:
        """Whether a level below perfect sees that this is a trap, and so plays for it."""

    @abstractmethod
    def random_heaps(self, rules: Rules, rng: Random) -> Iterator[tuple[int, ...]]:
        """Yield small starts. Some must be won for the first player, and some lost."""

    @abstractmethod
    def puzzle_heaps(self, tier: Tier, rules: Rules, rng: Random) -> tuple[int, ...]:
        """Draw heaps within `limits`. The caller draws again if they make no good puzzle."""

    # Reading typed moves. These methods do not check that a move is legal.

    @abstractmethod
    def move_of(self, *numbers: int) -> AnyMove:
        """The move whose tuple holds these numbers."""

    @abstractmethod
    def move_taking(self, position: Position, count: int, heap: str | None) -> AnyMove | None:
        """What `/nim take` asks for, or None if it needs a `heap`. Raises NotationError."""

    @abstractmethod
    def read_move(self, tokens: Any, at: int, position: Position) -> Reading | None:
        """Read the move that begins at index `at` of `Tokens`, if one does. May raise Unclear."""

    def move_between(self, before: Position, after: tuple[int, ...]) -> AnyMove | None:
        """Find the move that leaves the heaps `after`, for a game typed as a list of positions."""
        return None


@cache
def variant_named(name: str) -> Variant:
    variant: Variant = import_module(f"bot.games.{name}.rules").VARIANT
    return variant
