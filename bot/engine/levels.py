"""How well the bot plays, and how hard a puzzle is."""

from dataclasses import dataclass
from enum import StrEnum

TOP_TIER = 5  # The hardest tier of puzzles. The easiest is 0.


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    PERFECT = "perfect"

    def moved(self, steps: int) -> "Level | None":
        """The level so many above or below, if there is one."""
        place = list(Level).index(self) + steps
        return list(Level)[place] if 0 <= place < len(Level) else None


@dataclass(frozen=True, slots=True)
class Tier:
    """How big a Nim puzzle is. Another variant scales these sizes to suit itself."""

    heaps: int
    largest: int
