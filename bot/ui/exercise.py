"""What a lesson is made of."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.engine.position import Position
from bot.engine.skills import Skill
from bot.ui.language import N_


class Term(NamedTuple):
    """A word from an earlier lesson, explained for those who arrive at a later one."""

    meaning: str
    taught_with: Skill | None = None  # if it takes a lesson to learn it properly


TRAP = Term(N_("A **trap** is a position that loses for whoever must move from it."))
BALANCED = Term(
    N_(
        "Split each number into **groups** of 1, 2, 4, 8…, biggest first, like 7 = 4 + 2 + 1. If "
        "every group has an equal partner, the numbers are **balanced**."
    ),
    Skill.SMALL_HEAPS,
)
NIM_SUM = Term(N_("The groups with no partner add up to the **nim-sum**."))
COUNTS_AS = Term(
    N_(
        "In Nim, a move takes any number of stones from one heap. Anything that plays just like a "
        "heap of 3 **counts as** 3."
    )
)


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
    terms: tuple[Term, ...] = ()  # that its lesson uses here for the first time


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    exercises: tuple[Exercise, ...]
    skill: Skill | None = None
    recap: str | None = None  # all that there is to remember, if it has a skill
