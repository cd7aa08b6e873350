"""Nim in which the last stone loses."""

from bot.engine.position import Position
from bot.engine.rules import Ending, Rules
from bot.engine.skills import Skill
from bot.language import N_
from bot.ui.exercise import BALANCED, Exercise, Lesson

MISERE = Rules(Ending.MISERE)

LAST_STONE_LOSES = Lesson(
    N_("Misère: last stone loses"),
    (
        Exercise(
            Position((4,), MISERE),
            N_("In **misère**, whoever takes the last stone **loses**. Can you make me take it?"),
            N_("Leave me no choice."),
            N_(
                "A single stone is now a **trap**: whoever must move from it loses. So are three "
                "single stones, or five: they go one at a time, and the last falls to whoever "
                "starts."
            ),
        ),
        Exercise(
            Position((1, 5, 1), MISERE),
            N_(
                "The last stone still loses. It is tempting to take all of B. Play it through in "
                "your head first."
            ),
            N_("You will be leaving only single stones. Should their number be odd or even?"),
            N_(
                "Taking all of B would have lost! When only one heap has more than one stone, cut "
                "it to one stone or none, and leave an **odd number of single stones**."
            ),
        ),
        Exercise(
            Position((2, 1), MISERE),
            N_("The last stone loses. You left me `2 2`, and I took 1 from B. Do you copy me?"),
            N_("Copying leaves `1 1`. I take one, and then who gets the last?"),
            N_(
                "This time the odd number came from taking the whole heap. Under this rule **`1 "
                "1` is no trap**, though `2 2` still is."
            ),
        ),
        Exercise(
            Position((3, 4, 6), MISERE),
            N_("The last stone loses, but the end is a long way off. What now?"),
            N_(
                "Balance the heaps as if the last stone won, until you can leave an odd number of "
                "single stones, and nothing else."
            ),
            N_(
                "**While two or more heaps have more than one stone, balance as usual.** Sooner "
                "or later I must leave you just one such heap. Then cut it to leave an odd "
                "number of single stones, and nothing else."
            ),
            shows="nim-sum",
            terms=(BALANCED,),
        ),
    ),
    skill=Skill.MISERE,
    recap=N_(
        "Play as if the last stone won, until only one heap has more than one stone. Then cut it "
        "to leave an odd number of single stones, and nothing else."
    ),
)
