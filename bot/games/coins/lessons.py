"""Finding the Nim heaps between the coins."""

from bot.engine.position import Position
from bot.engine.rules import Rules
from bot.ui.exercise import Exercise, Lesson
from bot.ui.language import N_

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
                "A new game, with no stones at all! On your turn, slide one coin to the left, as "
                "far as you like. It may not land on another coin or jump over it. Whoever "
                "makes the last move wins."
            ),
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
        ),
        Exercise(
            Position((2, 5, 8, 13), _RULES),
            N_(
                "Four coins. Think of A and B as one pair, and C and D as another. Which trap "
                "from Nim can you make?"
            ),
            N_(
                "Count the empty squares between A and B, then between C and D. Never mind those "
                "between B and C."
            ),
            N_(
                "Two gaps of 2 are **two equal heaps**. If I narrow one gap, you narrow the "
                "other. But I have a sneaky move to try next."
            ),
            shows="groups",
        ),
        Exercise(
            Position((2, 5, 7, 12), _RULES),
            N_(
                "From `2 5 9 12`, I slide C to 7. That makes a gap wider, and Nim heaps never "
                "grow! Have I escaped?"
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
                "Three coins. Pair them from the right, so B goes with C. Can you find a gap for "
                "lonely A, and trap me?"
            ),
            N_(
                "The gap between B and C is 1. How many empty squares lie between A and the left "
                "edge?"
            ),
            N_(
                "The edge is A's partner, and now both gaps are 1. **Pair the coins from the "
                "right, count the gaps, and play Nim.** You have seen through the disguise!"
            ),
            shows="groups",
        ),
    ),
    game="coins",
)
