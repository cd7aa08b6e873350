"""The same sum, as programmers and mathematicians write it."""

from bot.engine.position import Position
from bot.language import N_
from bot.ui.exercise import TRAP, Exercise, Lesson

NIMBERS = Lesson(
    N_("Binary and nimbers"),
    (
        Exercise(
            Position((5, 6)),
            N_(
                "```\n"
                "      4 2 1\n"
                "A  5  1 0 1\n"
                "B  6  1 1 0\n"
                "      ? ? ?\n"
                "```\n"
                "Under each column, write 1 if a group is left over, or 0 if not. Which number "
                "does your row stand for?"
            ),
            N_(
                "The 4s pair up, so your row starts with 0. Finish it, then add up the groups "
                "that it has."
            ),
            N_(
                "`0 1 1` is 2 + 1, and that is the nim-sum! Writing numbers in 1s and 0s like "
                "this is called **binary**. Computers do it all the time. They even have a name "
                "for your column trick: **XOR**."
            ),
            intro=N_(
                "Split each heap into **groups** of 4, 2 and 1. Those with no equal partner add "
                "up to the **nim-sum**. Here, 1 means that a heap has that group."
            ),
            choices=(1, 3, 7, 11),
        ),
        Exercise(
            Position((6, 10, 15)),
            N_(
                "```\n"
                "      8 4 2 1\n"
                "A  6  0 1 1 0\n"
                "B 10  1 0 1 0\n"
                "C 15  1 1 1 1\n"
                "```\n"
                "Change one row, so that no column has a 1 left over."
            ),
            N_(
                "The last two columns each hold an odd number of 1s. Pick a row, and swap 1 and "
                "0 in both places. What number is it now?"
            ),
            N_(
                "The heaps are **balanced** when every column has an even number of 1s. Find the "
                "first odd column from the left: every heap with a 1 there has a winning move. "
                "Here, all three did."
            ),
            intro=N_("Here are three heaps in binary."),
        ),
        Exercise(
            Position((13, 5, 13)),
            N_("No columns this time. Can you see the nim-sum at a glance?"),
            N_("What happens to the groups of two equal heaps?"),
            N_(
                "The two 13s cancel out. This is a strange new way to add, in which **any number "
                "plus itself makes 0**. It has its own sign: 13 ⊕ 5 ⊕ 13 = 5. Numbers that add "
                "this way are called **nimbers**."
            ),
            choices=(0, 5, 13, 21, 31),
        ),
        Exercise(
            Position((5, 6, 13)),
            N_("You found that 5 ⊕ 6 = 3. Can you use that to win here, with no more working?"),
            N_(
                "Pretend that A and B together are just one heap. How big is it? Give it a partner."
            ),
            N_(
                "A and B together act like one heap of 3, and you gave it a partner. **Any bunch "
                "of heaps counts as a single heap: its nim-sum.** So every trap is really just "
                "an equal pair!"
            ),
            shows="nim-sum",
            terms=(TRAP,),
        ),
    ),
)
