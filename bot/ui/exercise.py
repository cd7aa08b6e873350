"""What a lesson is made of."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.position import Position


@dataclass(frozen=True, slots=True)
class Exercise:
    position: Position
    task: str
    clue: str  # after a wrong answer, about `position`
    takeaway: str  # after a right one
    picks_side: bool = False  # asks who should start, not for a move
    shows: Literal["words", "groups", "nim-sum"] = "words"  # no more than has been taught
    intro: str | None = None  # before the task, and left out of a second try to make room
    choices: tuple[int, ...] = ()  # asks which of these the position counts as, not for a move


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    exercises: tuple[Exercise, ...]
    ticked_after: int | None = None  # so that exercises appended later take no one's tick away
    game: str | None = None  # the variant that its last screen offers to play
