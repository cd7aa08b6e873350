"""How well the bot plays, and how hard a puzzle is."""

from dataclasses import dataclass
from enum import StrEnum


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    PERFECT = "perfect"


@dataclass(frozen=True, slots=True)
class Tier:
    """Sizes are those of a Nim puzzle. Another variant scales them to suit itself."""

    heaps: int
    largest: int
    misere_share: float
    takes_share: float = 0
