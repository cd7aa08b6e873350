"""What can be wrong with typed heaps, takes and moves."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.rules import DEFAULT


class Field(Enum):
    HEAPS = auto()
    TAKES = auto()
    MOVES = auto()
    HEAP = auto()
    COUNT = auto()
    ENDING = auto()


class Problem(Enum):
    EMPTY = auto()
    UNREADABLE = auto()
    NEGATIVE = auto()
    RANGE_OR_LIST = auto()
    THOUSANDS_OR_LIST = auto()
    TOO_MANY = auto()
    TOO_LARGE = auto()
    NO_STONES = auto()
    BACKWARDS = auto()
    ZERO_TAKE = auto()
    BINARY = auto()
    MISLABELLED = auto()
    WHICH_HEAP = auto()
    MISNUMBERED = auto()
    OUT_OF_TURN = auto()
    WRONG_BEFORE = auto()
    MISPRINT = auto()
    WRONG_START = auto()
    WRONG_START_SUM = auto()
    WRONG_NIM_SUM = auto()
    UNKNOWN_WORD = auto()
    NAME_OR_WORD = auto()
    NOT_ONE_MOVE = auto()
    NO_MOVE = auto()
    TOO_FEW = auto()
    TOO_LONG = auto()
    REPEATED = auto()
    OPTION_OF_NIM = auto()
    NO_MISERE = auto()
    DOTS = auto()
    OVERLAP = auto()
    NO_SUCH_HEAP = auto()
    NO_TAKES = auto()
    LISTS_AND_HEAPS = auto()
    MIXED_NEEDS_HEAPS = auto()
    MIXED_IS_RANDOM = auto()
    NO_MOVE_IN_SUM = auto()


@dataclass
class NotationError(ValueError):
    """Text that cannot be read as `field`. A readable but impossible move is an IllegalMove."""

    field: Field
    problem: Problem
    text: str = ""  # The part to blame.
    number: int = 0  # The limit that was passed, or the place of a move or heap in its list.
    heaps: tuple[int, ...] = ()  # The true heaps, or nim-sum, that a row disagrees with.
    variant: str = DEFAULT  # The game in whose terms to explain it.
    says: str = ""  # What the row says in their place, or the word in it that is not known.


class Unclear(Exception):
    """A move that is well formed but not definite. `end` is the index of the token after it."""

    def __init__(self, problem: Problem, end: int) -> None:
        self.problem, self.end = problem, end


@contextmanager
def in_terms_of(variant: str) -> Iterator[None]:
    """Have a refusal explained in that game's words, such as pins or coins for stones."""
    try:
        yield
    except NotationError as error:
        error.variant = variant
        raise
