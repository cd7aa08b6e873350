"""What a game is played by: who wins at the end, and how many stones a move may take."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum


class Ending(StrEnum):
    NORMAL = "normal"  # the last stone wins
    MISERE = "misere"  # the last stone loses


@dataclass(frozen=True, slots=True)
class Rules:
    """`takes` lists the allowed move sizes, ascending from 1; empty allows any size."""

    ending: Ending = Ending.NORMAL
    takes: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if self.takes and (self.takes[0] != 1 or list(self.takes) != sorted(set(self.takes))):
            raise ValueError(f"takes must ascend from 1, not {self.takes}")

    @property
    def misere(self) -> bool:
        return self.ending is Ending.MISERE

    @property
    def moves_matter(self) -> bool:
        """False when every take is odd: then the number of stones alone decides the game."""
        return not self.takes or any(take % 2 == 0 for take in self.takes)

    def counts(self, size: int) -> Sequence[int]:
        """How many stones may be taken from a heap of `size`, ascending."""
        return self.takes[: bisect_right(self.takes, size)] if self.takes else range(1, size + 1)
