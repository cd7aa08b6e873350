"""The lessons in order. Saved progress and posted buttons go by index, so only ever append."""

from bot.ui.lessons import balancing, binary, coins, kayles, misere, takes, traps, wythoff
from bot.ui.lessons.exercise import Exercise as Exercise
from bot.ui.lessons.exercise import Lesson as Lesson
from bot.ui.lessons.misere import MISERE as MISERE
from bot.ui.lessons.takes import UP_TO_THREE as UP_TO_THREE

BASICS = (  # all that it takes to beat the perfect bot at Nim
    traps.ONE_HEAP,
    traps.EQUAL_PAIRS,
    traps.ONE_TWO_THREE,
    balancing.GROUPS,
    balancing.NIM_SUM,
    balancing.WHO_STARTS,
    misere.LAST_STONE_LOSES,
    takes.IN_DISGUISE,
)
LESSONS = (*BASICS, binary.NIMBERS, coins.HIDDEN_HEAPS, kayles.MIRROR, wythoff.NEW_TRAPS)
