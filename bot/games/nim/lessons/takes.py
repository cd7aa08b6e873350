"""Limited takes, and finding what a heap counts as."""

from bot.engine.position import Position
from bot.engine.rules import Rules
from bot.engine.skills import Skill
from bot.engine.takes import Takes
from bot.language import N_
from bot.ui.exercise import BALANCED, TRAP, Exercise, Lesson

UP_TO_THREE = Rules(takes=(Takes.up_to(3),))
_ONE_THREE_FOUR = Rules(takes=(Takes((1, 3, 4)),))

IN_DISGUISE = Lesson(
    N_("Nim in disguise"),
    (
        Exercise(
            Position((6,), UP_TO_THREE),
            N_(
                "The last stone wins, but a move takes only 1, 2 or 3. Find this game's first trap."
            ),
            N_("What is the smallest heap that I can't take in one go?"),
            N_("**4 is a trap**: whatever I take, you take the rest."),
            terms=(TRAP,),
        ),
        Exercise(
            Position((21,), UP_TO_THREE),
            N_(
                "This is the playground game of 21, still taking 1, 2 or 3. Start from the trap "
                "at 4, and work out the bigger traps. Then leave me one."
            ),
            N_(
                "From 8, whatever I take, you can leave me 4. So 8 is a trap too. Keep counting up."
            ),
            N_(
                "The traps are 4, 8, 12, 16 and 20, since you can always make my move and yours "
                "add up to 4. Only the remainder after dividing by 4 matters. We say that a heap "
                "**counts as** that remainder: 21 counts as 1, and 20 counts as 0."
            ),
            shows="groups",
        ),
        Exercise(
            Position((5, 7), UP_TO_THREE),
            N_(
                "Two heaps, still taking 1 to 3. Work out what each counts as. In plain Nim, two "
                "equal heaps are a trap: can you use that?"
            ),
            N_("A counts as 1 and B counts as 3. Make them count the same."),
            N_(
                "Both heaps now count the same, so they are a pair. **It is Nim in "
                "disguise!** Cutting B to 5 works. So does cutting A to 3, which makes it "
                "count as more than before."
            ),
            shows="nim-sum",
        ),
        Exercise(
            Position((2,), _ONE_THREE_FOUR),
            N_(
                "A trap counts as 0. A single stone counts as 1, just as in plain Nim. What does "
                "this heap count as?"
            ),
            N_("Play it out. You can't take both stones, so who gets the last one?"),
            N_(
                "You must take 1, and I take the other. It is a trap, so **a heap of 2 counts as "
                "0**.\n\n"
                "A heap of 3 can become 2 or 0, and both of those count as 0. So it acts just "
                "like a single stone, and counts as 1."
            ),
            intro=N_(
                "New rules: a move takes 1, 3 or 4, but never 2. Dividing by 4 is no help now, "
                "so we start small."
            ),
            choices=(0, 1, 2),
        ),
        Exercise(
            Position((4,), _ONE_THREE_FOUR),
            N_(
                "Taking 1, 3 or 4, we know this much:\n"
                "```\n"
                "Stones    0 1 2 3\n"
                "Counts as 0 1 0 1\n"
                "```\n"
                "Try each move from this heap, and see what the rest counts as. Which plain Nim "
                "heap does it act like?"
            ),
            N_(
                "You can leave 3, 1 or 0 stones, which count as 1, 1 and 0. Which plain Nim heap "
                "can become 0 or 1, and nothing else?"
            ),
            N_(
                "It can reach 0 and 1, but not 2, just like a plain heap of 2. So list what a "
                "heap can count as after one move. It counts as **the smallest number missing** "
                "from your list, starting from 0."
            ),
            intro=N_(
                "In plain Nim, a heap of 1 can become 0. A heap of 2 can become 0 or 1. A heap "
                "of 3 can become 0, 1 or 2."
            ),
            choices=(0, 1, 2, 3, 4),
        ),
        Exercise(
            Position((6,), _ONE_THREE_FOUR),
            N_(
                "Still taking 1, 3 or 4, our table grows:\n"
                "```\n"
                "Stones    0 1 2 3 4 5\n"
                "Counts as 0 1 0 1 2 3\n"
                "```\n"
                "What does this heap count as?"
            ),
            N_(
                "You can leave 5, 3 or 2 stones. Write down what each counts as. Which is the "
                "smallest number missing?"
            ),
            N_(
                "It can reach 3, 1 and 0, so **the missing number is 2**. The 3 does no harm: if "
                "I move up to 3, you can bring it straight back to 2."
            ),
            choices=(0, 1, 2, 3, 4),
        ),
        Exercise(
            Position((1, 6), _ONE_THREE_FOUR),
            N_(
                "Two heaps, still taking 1, 3 or 4.\n"
                "```\n"
                "Stones    1 2 3 4 5 6\n"
                "Counts as 1 0 1 2 3 2\n"
                "```\n"
                "Use those numbers to trap me."
            ),
            N_(
                "A counts as 1, and B counts as 2. Which smaller heap counts as 1, and can you "
                "reach it?"
            ),
            N_(
                "`1 3` looks uneven, but both heaps count as 1. **Find what each heap counts as, "
                "then play Nim.** That works for any list of takes, and for many other games. "
                "It is called the Sprague–Grundy theorem, after the two people who found it."
            ),
            shows="nim-sum",
            terms=(BALANCED,),
        ),
    ),
    skill=Skill.LIMITED_TAKES,
    recap=N_(
        "Find what each heap counts as, and balance those numbers. With takes of 1 to 3, a "
        "heap counts as its remainder after dividing by 4. For other takes, it is the smallest "
        "number that no move can make it count as."
    ),
)
