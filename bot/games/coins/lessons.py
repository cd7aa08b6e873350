"""Finding the Nim heaps between the coins."""

from bot.engine.position import Position
from bot.engine.rules import Rules
from bot.engine.skills import Skill
from bot.language import N_
from bot.ui.exercise import BALANCED, COUNTS_AS, TRAP, Exercise, Lesson

_RULES = Rules(variant="coins")

HIDDEN_HEAPS = Lesson(
    N_("Coins: the hidden heaps"),
    (
        Exercise(
            Position((2, 6), _RULES),
            N_("Can you leave me a trap?"),
            N_("Suppose I could not move B at all. What would be left for me to do?"),
            N_(
                "Now I can only slide A, and you follow right behind with B. When A reaches the "
                "edge, I am stuck. With just two coins, **side by side is a trap**."
            ),
            intro=N_(
                "On your turn, slide one coin to the left, as far as you like. It may not land on "
                "another coin or jump over it. Whoever makes the last move wins."
            ),
            terms=(TRAP,),
        ),
        Exercise(
            Position((4, 7), _RULES),
            N_(
                "Two coins side by side are a trap, so they count as 0. What do these two count as?"
            ),
            N_("Sliding B is like taking stones. How many squares can it go before it touches A?"),
            N_(
                "B can slide 1 square or 2, just like taking from a heap of 2. **The gap of "
                "empty squares between the coins is a Nim heap!**"
            ),
            choices=(1, 2, 3, 4, 7),
            terms=(COUNTS_AS,),
        ),
        Exercise(
            Position((2, 5, 8, 13), _RULES),
            N_(
                "Four coins. Think of A and B as one pair, and C and D as another. Two equal "
                "heaps are a trap in Nim. Can you make that trap here?"
            ),
            N_(
                "Count the empty squares between A and B, then between C and D. Never mind those "
                "between B and C."
            ),
            N_(
                "Two gaps of 2 are **two equal heaps**. If I narrow one gap, you narrow the "
                "other by as much. But I have a sneaky move to try next."
            ),
            shows="groups",
        ),
        Exercise(
            Position((2, 5, 7, 12), _RULES),
            N_(
                "Suppose you leave me `2 5 9 12`, and I slide C to 7. That makes a gap wider,"
                " and Nim heaps never grow! Have I escaped?"
            ),
            N_("The gaps were 2 and 2. What are they now?"),
            N_(
                "No escape. **If I widen a gap, you slide the other coin of that pair just as "
                "far**, and the gap is back as it was. I can't keep it up for ever, because "
                "coins only go left."
            ),
            shows="groups",
        ),
        Exercise(
            Position((4, 6, 8), _RULES),
            N_(
                "Three coins. Pair them from the right, so B goes with C, and A goes with the "
                "left edge. Can you trap me?"
            ),
            N_(
                "The gap between B and C is 1. How many empty squares lie between A and the left "
                "edge?"
            ),
            N_(
                "Now both gaps are 1. **Pair the coins from the right: only the gaps inside "
                "the pairs count.** You have seen through the disguise!"
            ),
            shows="groups",
        ),
        Exercise(
            Position((2, 3, 6, 9, 15), _RULES),
            N_("Five coins make three gaps. Balance all three."),
            N_(
                "The gaps are 1, 2 and 5. The 1 and the 2 each need a partner, so what should the "
                "5 become?"
            ),
            N_(
                "The gaps are 1, 2 and 3, and **balanced gaps are a trap**. Whatever I do, you "
                "can balance them again."
            ),
            shows="groups",
            terms=(BALANCED,),
        ),
    ),
    skill=Skill.COINS,
    recap=N_(
        "Pair the coins from the right; one left over pairs with the edge. Count the empty "
        "squares inside each pair, and balance those numbers."
    ),
)
