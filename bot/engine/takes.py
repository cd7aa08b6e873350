"""The rule of one heap: how many stones a move may take from it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.grundy import Period, grundy_values, proved_period
from bot.engine.take_rules import PERIODS, TakeRule, counts_under, values_under


@dataclass(frozen=True, slots=True)
class Takes:
    """The numbers in `listed`, or those that a named `rule` gives. With neither, any number.

    >>> takes = Takes((1, 3, 4))
    >>> takes.counts(3)
    (1, 3)
    >>> [takes.value(size) for size in range(8)]
    [0, 1, 0, 1, 2, 3, 2, 0]
    >>> Takes(rule=TakeRule.SQUARES).counts(10)
    (1, 4, 9)
    """

    listed: tuple[int, ...] = ()
    rule: TakeRule | None = None

    def __post_init__(self) -> None:
        if self.listed and (self.listed[0] < 1 or list(self.listed) != sorted(set(self.listed))):
            raise ValueError(f"takes must ascend from 1 or more, not {self.listed}")

    @classmethod
    def up_to(cls, most: int) -> "Takes":
        return cls(tuple(range(1, most + 1)))

    @property
    def is_limited(self) -> bool:
        return bool(self.listed or self.rule)

    @property
    def smallest(self) -> int:
        """The fewest stones that a heap needs to have a move."""
        if self.rule:
            return 1 if counts_under(self.rule, 1) else 2
        return self.listed[0] if self.listed else 1

    @property
    def divisor(self) -> int | None:
        """If a heap counts as its remainder after dividing by some number, that number."""
        if self.rule:
            return PERIODS[self.rule].length if self.rule in PERIODS else None
        return len(self.listed) + 1 if self.listed[-1:] == (len(self.listed),) else None

    @property
    def period(self) -> Period | None:
        """How the values repeat as a heap grows, if it is proved that they do."""
        if self.rule:
            return PERIODS.get(self.rule)
        return proved_period(self.listed) if self.listed else None

    def counts(self, size: int) -> Sequence[int]:
        """How many stones may be taken from a heap of `size`, ascending."""
        if self.rule:
            return counts_under(self.rule, size)
        return self.listed[: bisect_right(self.listed, size)] if self.listed else range(1, size + 1)

    def values(self, largest: int) -> Sequence[int]:
        """What a heap of each size, from 0 to at least `largest`, counts as."""
        if self.rule:
            return values_under(self.rule, largest)
        return grundy_values(self.listed, largest) if self.listed else range(largest + 1)

    def value(self, size: int) -> int:
        """The size of the plain Nim heap that a heap of `size` counts as."""
        return self.values(size)[size]


ANY = Takes()
