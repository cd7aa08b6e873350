"""What a lesson is made of."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.engine.position import Position
from bot.engine.skills import Skill
from bot.language import N_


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
    """One step of a lesson. It asks for a move, unless it has `picks_side` or `choices`.

    Its first card reads `intro`, `terms` and `task`, in that order. A second try has only the task.
    """

    position: Position
    task: str
    clue: str  # This is shown after a wrong answer.
    takeaway: str  # This is shown after a right answer.
    picks_side: bool = False  # Whether it asks who should start.
    # What its pictures may use. They must not show anything before the lesson has taught it.
    shows: Literal["words", "groups", "nim-sum"] = "words"
    intro: str | None = None
    choices: tuple[int, ...] = ()  # If set, it asks which of these the position counts as.
    terms: tuple[Term, ...] = ()  # The words that this step is the first in its lesson to use.


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    exercises: tuple[Exercise, ...]
    skill: Skill | None = None
    recap: str | None = None  # A lesson that has a skill ends with this summary.
