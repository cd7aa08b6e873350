"""The lessons in order. Saved progress and posted buttons go by index, so only ever append."""

from bot.games.coins.lessons import HIDDEN_HEAPS
from bot.games.kayles.lessons import MIRROR
from bot.games.nim.lessons import balancing, binary, misere, takes, traps
from bot.games.wythoff.lessons import NEW_TRAPS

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
LESSONS = (*BASICS, binary.NIMBERS, HIDDEN_HEAPS, MIRROR, NEW_TRAPS)
