"""Reading heaps, takes and moves as people type them. What is ambiguous is refused."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto
from string import ascii_uppercase

from bot.nim.game import Game
from bot.nim.position import IllegalMove, Move, Position
from bot.nim.rules import Ending, Rules


@dataclass(frozen=True, slots=True)
class Limits:
    heaps: int
    stones: int


PLAY = Limits(heaps=8, stones=100)
ANALYZE = Limits(heaps=20, stones=10_000)
LARGEST_TAKE = 25


class Field(Enum):
    HEAPS = auto()
    TAKES = auto()
    MOVES = auto()
    HEAP = auto()
    COUNT = auto()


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
    NEEDS_ONE = auto()


@dataclass
class NotationError(ValueError):
    """Text that cannot be read as `field`. A readable but impossible move is an IllegalMove."""

    field: Field
    problem: Problem
    text: str = ""  # the part to blame
    number: int = 0  # the limit that was passed, or a move's place in its list


# Not NFKC, which would also read 3² as 32.
_LOOKALIKES = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "‐‑–—−、", "-----,"
)
_BRACKETS_AND_QUOTES = " []{}()\"'“”‘’"
_HEAP = r"(?:heap )?([a-z]|\d{1,2})"
_MOVE = re.compile(rf"(?:take )?(\d{{1,9}}) ?(?:stones? )?from {_HEAP}(?:\.?$| )", re.IGNORECASE)


def _tidy(text: str) -> str:
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    plain = visible.translate(_LOOKALIKES).replace("`", " ")
    return " ".join(plain.split())


def _words(text: str) -> list[str]:
    """Split a list, keeping `1 - 3` together as the one word `1-3`."""
    listed = text.strip(_BRACKETS_AND_QUOTES).replace(" - ", "-")
    return re.findall(r"[^ ,;]+", listed)


def _number(word: str, field: Field, largest: int) -> int:
    if re.fullmatch(r"-\d+(-\d+)*", word):
        raise NotationError(field, Problem.NEGATIVE, word)
    if not word.isdecimal():
        raise NotationError(field, Problem.UNREADABLE, word)
    if len(word) > 9 or int(word) > largest:
        raise NotationError(field, Problem.TOO_LARGE, word, largest)
    return int(word)


def _split_dashed_list(words: list[str]) -> list[str]:
    """Read `3-4-5` as a list. With only two numbers it could be a range, so that is left."""
    if len(words) == 1 and re.fullmatch(r"\d+(-\d+){2,}", words[0]):
        return words[0].split("-")
    return words


def _refuse_thousands(text: str, limits: Limits) -> None:
    # The look-behind keeps this linear: without it, every digit of a long run starts a scan.
    found = re.search(r"(?<!\d)\d+[, ]+0\d\d\b", text)
    if not found and limits.stones >= 1000:
        found = re.search(r"(?<![\d,])\d{1,3},\d{3}(?!,?\d)", text)
    if found:
        raise NotationError(Field.HEAPS, Problem.THOUSANDS_OR_LIST, found[0])


def parse_heaps(text: str, limits: Limits = PLAY) -> tuple[int, ...]:
    """Read heap sizes such as `3 4 5`, `[3, 4, 5]` or `3-4-5`."""
    text = _tidy(text)
    _refuse_thousands(text, limits)
    heaps = []
    for word in _split_dashed_list(_words(text)):
        if re.fullmatch(r"\d+-\d+", word):
            raise NotationError(Field.HEAPS, Problem.RANGE_OR_LIST, word)
        heaps.append(_number(word, Field.HEAPS, limits.stones))
    if not heaps:
        raise NotationError(Field.HEAPS, Problem.EMPTY)
    if len(heaps) > limits.heaps:
        raise NotationError(Field.HEAPS, Problem.TOO_MANY, str(len(heaps)), limits.heaps)
    if not any(heaps):
        raise NotationError(Field.HEAPS, Problem.NO_STONES, text)
    return tuple(heaps)


def parse_takes(text: str) -> tuple[int, ...]:
    """Read move sizes such as `1-3`, `1 3 4` or `1-3, 5`."""
    text = _tidy(text)
    takes: set[int] = set()
    for word in _split_dashed_list(_words(text.lower().replace(" to ", "-").replace(" or ", " "))):
        ends = word.split("-") if re.fullmatch(r"\d+-\d+", word) else [word, word]
        low, high = (_number(end, Field.TAKES, LARGEST_TAKE) for end in ends)
        if low > high:
            raise NotationError(Field.TAKES, Problem.BACKWARDS, word)
        takes.update(range(low, high + 1))
    if not takes:
        raise NotationError(Field.TAKES, Problem.EMPTY)
    if 0 in takes:
        raise NotationError(Field.TAKES, Problem.ZERO_TAKE, text)
    if 1 not in takes:
        raise NotationError(Field.TAKES, Problem.NEEDS_ONE, text)
    return tuple(sorted(takes))


def parse_rules(ending: str | None, takes: str | None) -> Rules:
    """The rules for a command's options, either of which may have been left out."""
    return Rules(Ending(ending or Ending.NORMAL), () if takes is None else parse_takes(takes))


def _heap_index(name: str) -> int:
    return int(name) - 1 if name.isdecimal() else ascii_uppercase.find(name.upper())


def parse_heap(text: str) -> int:
    """Read a heap's letter or number as an index, which may lie outside the position."""
    text = _tidy(text)
    # Phones can send an autocomplete's label, `B (4 stones)`, in place of its value.
    found = re.fullmatch(rf"{_HEAP}(?: \(\d+ stones?\))?", text, re.IGNORECASE)
    if not found:
        raise NotationError(Field.HEAP, Problem.UNREADABLE if text else Problem.EMPTY, text)
    return _heap_index(found[1])


def parse_count(text: str) -> int:
    """Read a number of stones typed into a form."""
    if not (text := _tidy(text)):
        raise NotationError(Field.COUNT, Problem.EMPTY)
    return _number(re.sub(r"(?i) stones?$", "", text), Field.COUNT, ANALYZE.stones)


def parse_game(start: Position, text: str) -> Game:
    """Play a list such as `3 from D, 1 from 5`. Either error says which move is to blame."""
    moves: list[Move] = []
    position = start
    for chunk in re.split(r"[,;]", _tidy(text).strip(_BRACKETS_AND_QUOTES)):
        rest = chunk.strip()
        while rest:
            if not (found := _MOVE.match(rest)):
                raise NotationError(Field.MOVES, Problem.UNREADABLE, rest, len(moves) + 1)
            moves.append(Move(_heap_index(found[2]), int(found[1])))
            try:
                position = position.play(moves[-1])
            except IllegalMove:
                raise IllegalMove(position, moves[-1], len(moves)) from None
            rest = rest[found.end() :]
    if not moves:
        raise NotationError(Field.MOVES, Problem.EMPTY)
    return Game(start, tuple(moves))
