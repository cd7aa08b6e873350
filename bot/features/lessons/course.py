"""The lessons in order. Saved progress and posted buttons go by index, so only ever append."""

from collections.abc import Collection, Sequence

from bot.engine.skills import Skill
from bot.features.coaching.coach import Slip
from bot.games.coins.lessons import HIDDEN_HEAPS
from bot.games.kayles.lessons import MIRROR
from bot.games.nim.lessons import balancing, binary, misere, sums, takes, traps
from bot.games.wythoff.lessons import NEW_TRAPS
from bot.storage.models import Place
from bot.ui.exercise import Exercise

# These are all that it takes to beat the perfect bot at Nim.
BASICS = (
    traps.ONE_HEAP,
    traps.EQUAL_PAIRS,
    traps.ONE_TWO_THREE,
    balancing.GROUPS,
    balancing.NIM_SUM,
    balancing.WHO_STARTS,
    misere.LAST_STONE_LOSES,
    takes.IN_DISGUISE,
)
LESSONS = (*BASICS, binary.NIMBERS, HIDDEN_HEAPS, MIRROR, NEW_TRAPS, sums.ADDING_GAMES)
PLACES = [(n, i) for n, lesson in enumerate(LESSONS) for i in range(len(lesson.exercises))]


def exercise_at(place: Place) -> Exercise:
    return LESSONS[place[0]].exercises[place[1]]


def lesson_of(skill: Skill) -> int:
    return [lesson.skill for lesson in LESSONS].index(skill)


def lesson_for(slip: Slip) -> int:
    """The lesson for a mistake. A sum of games tests limited takes, but has a lesson of its own."""
    return LESSONS.index(sums.ADDING_GAMES) if slip.position.rules.is_sum else lesson_of(slip.skill)


def finished_lessons(solved: Collection[Place]) -> set[int]:
    return {
        number
        for number, lesson in enumerate(LESSONS)
        if all((number, i) in solved for i in range(len(lesson.exercises)))
    }


def next_place(solved: Sequence[Place], bookmark: Place | None) -> Place | None:
    """The bookmark, or else the first unsolved exercise from the latest lesson on."""
    start = PLACES.index((solved[-1][0], 0)) if solved else 0
    unsolved = (place for place in PLACES[start:] + PLACES[:start] if place not in solved)
    return bookmark or next(unsolved, None)


def ends_a_lesson(place: Place) -> bool:
    return place[1] == len(LESSONS[place[0]].exercises) - 1
