"""What a game is played by: which game, who wins at the end, and how much a move may take."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.engine.grundy import grundy_values
from bot.engine.take_rules import TakeRule, counts_under, values_under

# Each is a folder of bot/games. Only ever append: posted controls go by index.
NAMES = ("nim", "kayles", "coins", "wythoff")
DEFAULT = NAMES[0]


@dataclass(frozen=True, slots=True)
class Limits:
    heaps: int
    stones: int


PLAY = Limits(heaps=8, stones=100)
ANALYZE = Limits(heaps=20, stones=10_000)


class Ending(StrEnum):
    NORMAL = "normal"  # the last move wins
    MISERE = "misere"  # the last move loses


@dataclass(frozen=True, slots=True)
class Rules:
    """`takes` lists the allowed move sizes, ascending. With none and no `rule`, any is allowed."""

    ending: Ending = Ending.NORMAL
    takes: tuple[int, ...] = ()
    variant: str = DEFAULT
    rule: TakeRule | None = None

    def __post_init__(self) -> None:
        if self.takes and (self.takes[0] < 1 or list(self.takes) != sorted(set(self.takes))):
            raise ValueError(f"takes must ascend from 1 or more, not {self.takes}")

    @property
    def misere(self) -> bool:
        return self.ending is Ending.MISERE

    @property
    def is_limited(self) -> bool:
        return bool(self.takes or self.rule)

    @property
    def smallest_take(self) -> int:
        """The fewest stones that a heap needs to have a move."""
        if self.rule:
            return 1 if counts_under(self.rule, 1) else 2
        return self.takes[0] if self.takes else 1

    @property
    def moves_matter(self) -> bool:
        """False when no heap counts as more than 1, as when every take is odd and one is 1.

        Then every move from a position is as good as every other.
        """
        return not self.takes or 2 in grundy_values(self.takes, PLAY.stones)[: PLAY.stones + 1]

    def counts(self, size: int) -> Sequence[int]:
        """How many stones may be taken from a heap of `size`, ascending."""
        if self.rule:
            return counts_under(self.rule, size)
        return self.takes[: bisect_right(self.takes, size)] if self.takes else range(1, size + 1)

    def values(self, largest: int) -> Sequence[int]:
        """With limited takes: what a heap of each size, up to at least `largest`, counts as."""
        return values_under(self.rule, largest) if self.rule else grundy_values(self.takes, largest)
