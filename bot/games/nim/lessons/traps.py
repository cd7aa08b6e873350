"""The first traps, found by trying moves."""

from bot.engine.position import Position
from bot.engine.skills import Skill
from bot.language import N_
from bot.ui.exercise import TRAP, Exercise, Lesson

ONE_HEAP = Lesson(
    N_("One heap"),
    (
        Exercise(
            Position((5,)),
            N_("You go first. Can you win?"),
            N_("There is no limit on how many you may take from a heap."),
            N_(
                "With one heap left, take it all. The same goes for me, so **never leave me a "
                "single heap**."
            ),
            intro=N_(
                "In Nim, two players take turns. On your turn you take as many stones as you "
                "like, all from one heap. Whoever takes the last stone wins."
            ),
        ),
        Exercise(
            Position((1, 2)),
            N_("Two heaps now. Before you move, think about what I will do next."),
            N_("Emptying either heap leaves me a single heap. What else could you do?"),
            N_(
                "I must take one stone, and you take the other. So `1 1` is a **trap**: whoever "
                "has to move from it loses. The whole art of Nim is knowing the traps and "
                "handing them over."
            ),
        ),
    ),
    skill=Skill.LAST_HEAP,
    recap=N_("With one heap left, take it all. So never leave the other player a single heap."),
)

EQUAL_PAIRS = Lesson(
    N_("Equal pairs"),
    (
        Exercise(
            Position((2, 5)),
            N_(
                "`1 1` is a trap: you would take one stone, and I would take the other. Can you "
                "leave me a bigger trap of the same kind?"
            ),
            N_("What is special about the two heaps in `1 1`?"),
            N_("**Two equal heaps are a trap**, whatever their size. Next you will see why."),
            terms=(TRAP,),
        ),
        Exercise(
            Position((6, 4)),
            N_("Say you left me `6 6`, and I took 2 from B. Put me back in the trap."),
            N_("You want me to face equal heaps again."),
            N_(
                "You copied my move in the other heap, and you always can. Whenever I find a "
                "stone to take, there is a matching one for you, so the last stone is yours."
            ),
        ),
        Exercise(
            Position((4, 1, 4, 3)),
            N_("Four heaps. Leave me a position in which you can copy anything I do."),
            N_("Two of the heaps already match. Look at the other two."),
            N_(
                "**Any number of equal pairs is a trap.** Whichever heap I touch, you answer in "
                "its partner. Once two heaps match, you can ignore them both."
            ),
        ),
    ),
    skill=Skill.EQUAL_PAIRS,
    recap=N_(
        "When you can, leave only equal pairs of heaps. Then copy every move in the matching heap."
    ),
)

ONE_TWO_THREE = Lesson(
    N_("The 1 2 3 trap"),
    (
        Exercise(
            Position((1, 1, 3)),
            N_("I go first from `1 2 3`, and take 1 from B. Find your answer."),
            N_("Look for a way to leave nothing but an equal pair."),
            N_(
                "I took 1, and you took 3. Another time, the right answer may be just as many as "
                "I took. So don't watch the number taken: watch **the position you leave**."
            ),
            intro=N_(
                "Two equal heaps, a **pair**, are a **trap**: whoever must move from them loses. "
                "`1 2 3` has no pair in it. Could it be a trap all the same? Let's test it."
            ),
        ),
        Exercise(
            Position((1, 2, 2)),
            N_("Back to `1 2 3`. This time I take 1 from C. What is your answer?"),
            N_("There is a pair already. What is in its way?"),
            N_(
                "A pair again. There are six moves from `1 2 3`, and every one of them lets the "
                "other player leave a pair. Try the other four in your head. **`1 2 3` is a "
                "trap.**"
            ),
        ),
        Exercise(
            Position((6, 1, 2)),
            N_("No move leaves just a pair here. Use your new trap."),
            N_("The order of the heaps makes no difference."),
            N_(
                "That is `1 2 3` in another order. There are endlessly many more traps, far too "
                "many to learn one by one. Luckily they all share a secret."
            ),
        ),
    ),
)
