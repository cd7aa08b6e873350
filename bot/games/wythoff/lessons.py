"""Building the traps of a game in which the nim-sum is no help."""

from bot.engine.position import Position
from bot.engine.rules import Rules
from bot.engine.skills import Skill
from bot.language import N_
from bot.ui.exercise import TRAP, Exercise, Lesson

_RULES = Rules(variant="wythoff")

NEW_TRAPS = Lesson(
    N_("Wythoff: all new traps"),
    (
        Exercise(
            Position((3, 3), _RULES),
            N_(
                "If you could take from only one heap, two equal heaps would be a trap. Here you "
                "can win: find the move."
            ),
            N_("Try taking from both."),
            N_(
                "**Equal heaps are no longer a trap.** One small rule has changed everything, so "
                "we must hunt for the traps all over again."
            ),
            intro=N_(
                "In **Wythoff's game** there are two heaps. Take any number of stones from one, "
                "or the same number from both at once. The last stone wins."
            ),
            terms=(TRAP,),
        ),
        Exercise(
            Position((1, 3), _RULES),
            N_("Never leave me a single heap, or two equal ones. So what can you leave?"),
            N_(
                "There are only five moves. For each one, ask whether I could then take everything."
            ),
            N_(
                "From `1 2`, every move of mine leaves a single heap or two equal ones, and you "
                "take the lot. **`1 2` is the first trap.**"
            ),
        ),
        Exercise(
            Position((3, 6), _RULES),
            N_(
                "You can't reach `1 2` from here. Find a new trap: one from which I can neither "
                "reach `1 2` nor take everything."
            ),
            N_(
                "Leave a heap of 1 or 2, and I can win. Leave heaps that differ by 1, and I take "
                "from both to reach `1 2`. What else is there?"
            ),
            N_(
                "**`3 5` is the next trap.** Taking from one heap can't reach `1 2`, since the "
                "other heap is still too big. Taking from both can't either, since they would "
                "still differ by 2."
            ),
        ),
        Exercise(
            Position((6, 9), _RULES),
            N_(
                "The traps so far are `1 2` and `3 5`. Spot the pattern, and leave me the next one."
            ),
            N_(
                "Which is the smallest number that no trap has used yet? The heaps differed by "
                "1, then by 2. What comes next?"
            ),
            N_(
                "`4 7` it is! **Each trap starts with the smallest number not yet used, and the "
                "difference grows by one each time.**"
            ),
        ),
        Exercise(
            Position((6, 10), _RULES),
            N_("A friend lays out these heaps. Do you go first or second?"),
            N_("Carry on the list: `1 2`, `3 5`, `4 7`…"),
            N_(
                "It is the next trap, so **go second**. The **nim-sum**, which finds the traps of "
                "Nim, is no help here. It works only when each move changes just one heap, so "
                "this game needs its own list."
            ),
            picks_side=True,
            shows="groups",
        ),
        Exercise(
            Position((11, 14), _RULES),
            N_(
                "The traps go `1 2`, `3 5`, `4 7`, `6 10`, `8 13`, `9 15`, `11 18` and `12 20`. "
                "Leave me one of them."
            ),
            N_(
                "No heap can grow, so `11 18` is out of reach. These heaps differ by 3. Which "
                "trap does too?"
            ),
            N_(
                "**Taking from both keeps the difference**, and there is a trap for every "
                "difference."
            ),
            shows="groups",
        ),
    ),
    skill=Skill.WYTHOFF,
    recap=N_(
        "Up to 20, the traps are `0 0`, `1 2`, `3 5`, `4 7`, `6 10`, `8 13`, `9 15`, `11 18` and "
        "`12 20`. Cut one heap until it makes a trap with the other. If you can't, take from both "
        "to reach the trap with the same difference."
    ),
)
