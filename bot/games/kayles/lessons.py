"""The mirror trick, and what to do when it is not enough."""

from bot.engine.position import Position
from bot.engine.rules import Rules
from bot.engine.skills import Skill
from bot.language import N_
from bot.ui.exercise import BALANCED, Exercise, Lesson

_RULES = Rules(variant="kayles")

MIRROR = Lesson(
    N_("Kayles: the mirror trick"),
    (
        Exercise(
            Position((5,), _RULES),
            N_("Can you leave me a position in which you can copy anything I do?"),
            N_("Knocking down a pin can split the row in two. Which two pieces would you like?"),
            N_(
                "The two sides match, and no move can reach across the gap. Whatever I do on one "
                "side, you do on the other. That is the **mirror trick**."
            ),
            intro=N_(
                "Let's go bowling! In **Kayles**, you knock down one pin, or two that stand side "
                "by side. The gaps stay. Whoever knocks down the last pin wins."
            ),
        ),
        Exercise(
            Position((8,), _RULES),
            N_("This row has no middle pin. Can you still use the mirror trick?"),
            N_("You may knock down two pins at once."),
            N_(
                "Knock down the middle pin, or the middle two. **With just one unbroken row, the "
                "first player can always win.** But what if there are more rows?"
            ),
        ),
        Exercise(
            Position((4,), _RULES),
            N_(
                "Short runs hold no surprises:\n"
                "```\n"
                "Pins      1 2 3\n"
                "Counts as 1 2 3\n"
                "```\n"
                "Try each move on this run of 4, and list what the rest counts as. What is the "
                "smallest number missing?"
            ),
            N_(
                "You can leave `3`, `2`, `1 2` or `1 1`. The nim-sum of `1 2` is 3. What about "
                "`1 1`?"
            ),
            N_(
                "You can reach 0, 2 and 3, but never 1. What a surprise: **a run of 4 counts as "
                "only 1**. Each longer run is worked out in the same way, from the shorter ones."
            ),
            intro=N_(
                "Pins side by side make a **run**. One that plays like a Nim heap of 3 **counts "
                "as** 3. Two runs count as their **nim-sum**: split both numbers into **groups** "
                "of 1, 2 and 4, and add up those with no equal partner."
            ),
            choices=(0, 1, 2, 3, 4),
        ),
        Exercise(
            Position((2, 4, 5), _RULES),
            N_(
                "No move makes a mirror here, so balance what the runs count as:\n"
                "```\n"
                "Pins      1 2 3 4 5\n"
                "Counts as 1 2 3 1 4\n"
                "```"
            ),
            N_("A counts as 2, and B as 1. What should C count as, to balance them?"),
            N_(
                "Row C now counts as 3, which balances the 2 of row A and the 1 of row B. "
                "**Mirror when you can. When you can't, balance what the runs count as.**"
            ),
            shows="nim-sum",
            terms=(BALANCED,),
        ),
        Exercise(
            Position((5, 6, 8), _RULES),
            N_(
                "Trimming a row is not enough this time, so try splitting one.\n"
                "```\n"
                "Pins      1 2 3 4 5 6 7 8\n"
                "Counts as 1 2 3 1 4 3 2 1\n"
                "```"
            ),
            N_(
                "B and C count as 3 and 1. Can you split A into two runs that count as just the "
                "same?"
            ),
            N_(
                "Now two runs count as 3, and two count as 1. **Balanced runs lose for whoever "
                "must move**, even when they look nothing alike."
            ),
            intro=N_("Here is the whole table for the rows that I lay out."),
            shows="groups",
        ),
    ),
    skill=Skill.KAYLES,
    recap=N_(
        "Balance what the runs of pins count as. If you split a run, both pieces count.\n"
        "```\n"
        "Pins      1 2 3 4 5 6 7 8\n"
        "Counts as 1 2 3 1 4 3 2 1\n"
        "```"
    ),
)
