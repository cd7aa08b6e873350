"""The whole solution of plain Nim."""

from bot.engine.position import Position
from bot.engine.skills import Skill
from bot.language import N_
from bot.ui import exercise
from bot.ui.exercise import BALANCED, TRAP, Exercise, Lesson

GROUPS = Lesson(
    N_("Groups of 1, 2, 4"),
    (
        Exercise(
            Position((1, 4, 7)),
            N_("Here A is 1, B is 4, and C is 4 + 2 + 1. Leave every group with an equal partner."),
            N_("The 4s pair up, and so do the 1s. Which group is on its own?"),
            N_(
                "When every group has a partner, the heaps are **balanced**. While the last "
                "stone wins, every balanced position is a trap, and there are no others."
            ),
            intro=N_(
                "Two equal heaps are a **trap**: whoever must move from them loses, because the "
                "other player can copy every move. Unequal heaps can hide pairs too. In heaps of "
                "1, 2 and 3, see the 3 as 2 + 1, and there are two 1s and two 2s.\n"
                "\n"
                "Any heap up to 7 splits into **groups** of 4, 2 and 1, using each at most once."
            ),
            shows="groups",
        ),
        Exercise(
            Position((2, 3, 4)),
            N_(
                "Split these yourself: take out a 4 if it fits, then a 2, then a 1. This time, "
                "removing a whole group will not be enough."
            ),
            N_(
                "A is 2, B is 2 + 1 and C is 4. The 4 has no partner, and nor has the 1. What "
                "could heap C turn into?"
            ),
            N_(
                "One move got rid of the lonely 4 and gave the lonely 1 a partner. A heap "
                "**splits afresh** after every move, so a big group can turn into any smaller "
                "ones you need."
            ),
            shows="groups",
        ),
        Exercise(
            Position((3, 5, 7)),
            N_("Balance these heaps. There is more than one way."),
            N_(
                "Count the 4s, then the 2s, then the 1s. Three of a kind is a pair and one left "
                "over."
            ),
            N_(
                "There were three 1s, so taking any one of them works. Balanced means an **even "
                "number of each size** of group."
            ),
            shows="groups",
        ),
        Exercise(
            Position((2, 4, 5, 6)),
            N_(
                "Here is a recipe. Find the biggest group with no partner, and cover up a heap "
                "that has it. Which groups in the other heaps now need a partner? Cut the covered "
                "heap down to just those."
            ),
            N_(
                "There are three 4s, so one has no partner. Cover B: in A, C and D, only a 1 "
                "needs a partner. So how big should B be?"
            ),
            N_(
                "Whatever I do now breaks the balance, and **the same recipe mends it**, all the "
                "way to the last stone."
            ),
            shows="groups",
        ),
    ),
    skill=Skill.SMALL_HEAPS,
    recap=N_(
        "Split the heaps into groups of 4, 2 and 1, biggest first. Cover a heap that has the "
        "biggest group with no partner. Cut that heap down to just the groups that the others "
        "need as partners."
    ),
)

NIM_SUM = Lesson(
    N_("The nim-sum, and why it works"),
    (
        Exercise(
            Position((5, 9, 14)),
            N_(
                "Each size of group is double the last. Heap C is 8 + 4 + 2. Split the others, "
                "and balance them all."
            ),
            N_("5 is 4 + 1, and 9 is 8 + 1. Cancel the pairs. What is left over?"),
            N_(
                "The groups with no partner add up to a number called the **nim-sum**. At the "
                "start it was 2. Now nothing is left over, so it is 0, and **a nim-sum of 0 "
                "means balanced**."
            ),
            shows="nim-sum",
            terms=(BALANCED,),
        ),
        Exercise(
            Position((3, 9, 12)),
            N_(
                "Make the nim-sum 0. Try this: find the biggest group left over, and cover up a "
                "heap that has it. What do the other heaps need from that one?"
            ),
            N_(
                "The biggest group left over is the 4 in C. Cover C: A and B leave an 8 and a 2 "
                "over. So how big should C be?"
            ),
            N_(
                "That recipe never fails. **Pick a heap with the biggest leftover group, and cut "
                "it to the nim-sum of the other heaps.** The cut is always possible, because "
                "the group it loses is bigger than all the smaller sizes put together."
            ),
            shows="nim-sum",
        ),
        Exercise(
            Position((2, 5, 4)),
            N_(
                "You left me `2 5 7`, with nim-sum 0, and I took 3 from C. Balance the heaps again."
            ),
            N_("The 4s still pair up. Look at the 2s and the 1s."),
            N_(
                "Could I have kept them balanced? No: a move changes just one heap, so some "
                "group always gains or loses a partner. **I must always break the balance, and "
                "you can always mend it.** The empty table is balanced, so you are the one who "
                "reaches it."
            ),
            shows="nim-sum",
        ),
    ),
    skill=Skill.BIG_HEAPS,
    recap=N_(
        "Split the heaps into groups of 1, 2, 4, 8…, biggest first. Cover a heap that has the "
        "biggest group with no partner. Cut that heap down to just the groups that the others "
        "need as partners."
    ),
)

WHO_STARTS = Lesson(
    N_("Who should start?"),
    (
        Exercise(
            Position((2, 5, 6)),
            N_("A friend lays out these heaps, and lets you choose. Do you go first or second?"),
            N_("Balanced heaps are a trap. Are these balanced, or can a move make them so?"),
            N_(
                "A group of 1 has no partner, so **go first**. Take 1 from B, and your friend "
                "faces balanced heaps: a trap."
            ),
            picks_side=True,
            shows="groups",
            terms=(TRAP, BALANCED),
        ),
        Exercise(
            Position((1, 3, 5, 7)),
            N_("This is the classic layout. First or second?"),
            N_("Count the 4s, the 2s and the 1s. Who is standing in the trap?"),
            N_(
                "The nim-sum is already 0, so politely **go second**. If you are ever stuck in a "
                "trap yourself, take very little and wait for a slip."
            ),
            picks_side=True,
            shows="nim-sum",
            terms=(exercise.NIM_SUM,),
        ),
        Exercise(
            Position((1, 3, 5, 3)),
            N_("You let me start from `1 3 5 7`, and I took 4 from D. Put me back in a trap."),
            N_("B and D match, so ignore them."),
            N_(
                "Two pairs, and I am stuck again. Between perfect players, **the start decides "
                "the game**. When I choose the heaps, I always leave the win to you."
            ),
            shows="nim-sum",
        ),
    ),
    skill=Skill.WHO_STARTS,
    recap=N_(
        "If every group has a partner at the start, go second. Otherwise go first, and give every "
        "group a partner."
    ),
)
