"""What a lesson is made of."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.engine.position import Position
from bot.engine.skills import Skill
from bot.ui.language import N_


class Term(NamedTuple):
    """A word from an earlier lesson, explained for those who arrive at a later one."""

    meaning: str
    taught_with: Skill | None = None  # If one sentence is not enough, the skill whose lesson helps.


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
    """One step of a lesson. It asks for a winning move, unless it has `picks_side` or `choices`."""

    position: Position
    task: str
    clue: str  # Shown after a wrong answer. It is about `position`.
    takeaway: str  # Shown after a right answer.
    picks_side: bool = False  # Ask who should start.
    # How much of the working the step shows, which is no more than has been taught so far.
    shows: Literal["words", "groups", "nim-sum"] = "words"
    intro: str | None = None  # Shown before the task. A second try leaves it out, to make room.
    choices: tuple[int, ...] = ()  # Ask which of these numbers the position counts as.
    terms: tuple[Term, ...] = ()  # The words that this step is the first in its lesson to use.


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    exercises: tuple[Exercise, ...]
    skill: Skill | None = None
    recap: str | None = None  # All that there is to remember. Each lesson with a skill has one.
