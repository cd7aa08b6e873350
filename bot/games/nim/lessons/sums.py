"""Adding games: heaps with different takes, played side by side."""

from bot.engine.position import Position
from bot.engine.rules import Rules
from bot.engine.skills import Skill
from bot.engine.takes import ANY, Takes
from bot.language import N_
from bot.ui.exercise import BALANCED, Exercise, Lesson


def _heaps(*each: tuple[int, Takes]) -> Position:
    sizes, takes = zip(*each, strict=True)
    return Position(sizes, Rules(takes=takes))


ADDING_GAMES = Lesson(
    N_("Adding games"),
    (
        Exercise(
            _heaps((3, Takes.up_to(2)), (3, ANY)),
            N_(
                "Each heap has its own rule now: take 1 or 2 from A, or any number from B. The "
                "last stone wins. Leave me a **trap**: a position that loses for whoever must move."
            ),
            N_("Suppose that A were the only heap, and I had to move. Who would win?"),
            N_(
                "Whatever I take from A, you take the rest. The heaps looked alike, and yet you "
                "won: **equal heaps with different rules are no pair.**"
            ),
        ),
        Exercise(
            _heaps((8, Takes.up_to(2))),
            N_(
                "Taking 1 or 2, a heap of 3 is a trap. It is worth no more than an empty heap, so "
                "we say that it **counts as** 0. A heap of 4 has one stone to spare, and counts "
                "as 1. What does this heap count as?"
            ),
            N_("Your move and mine can always add up to 3. What is left after the 3s?"),
            N_(
                "Two moves can always add up to 3, so the 3s make no difference. Taking 1 or 2, a "
                "heap counts as **its remainder after dividing by 3**."
            ),
            choices=(0, 1, 2),
        ),
        Exercise(
            _heaps((13, Takes.up_to(4))),
            N_("Here is another rule: take 1 to 4. What does this heap count as?"),
            N_("What can your move and mine always add up to now?"),
            N_(
                "Now the 5s make no difference, and 3 stones are spare. **If you may take from 1 "
                "up to some limit, divide by one more than that limit, and keep the remainder.** "
                "If you may take any number, a heap just counts as its size."
            ),
            choices=(0, 1, 2, 3, 4),
        ),
        Exercise(
            _heaps((10, Takes.up_to(3)), (9, ANY)),
            N_(
                "Now two games side by side. Work out what each heap counts as, by its own rule. "
                "In plain Nim, two equal heaps are a trap. Can you use that?"
            ),
            N_("A counts as 2, and B counts as 9. Make them count the same."),
            N_(
                "Both heaps now count as 2, so they are a pair, though their rules differ. If I "
                "change what one counts as, you can make them match again. A move can even "
                "**raise** what a heap counts as: 3 from A leaves 7, which counts as 3."
            ),
            shows="groups",
        ),
        Exercise(
            _heaps((9, Takes.up_to(3)), (10, Takes.up_to(5)), (14, Takes.up_to(7))),
            N_("Three games at once. Work out what each counts as. Leave those numbers balanced."),
            N_("They count as 1, 4 and 4 + 2. What can you do about the 2 and the 1?"),
            N_(
                "That is **balanced**: any move of mine leaves a group with no partner, and you "
                "can mend it. **Each heap counts as a Nim heap by its own rule, and then it is "
                "plain Nim.**"
            ),
            shows="groups",
            terms=(BALANCED,),
        ),
        Exercise(
            _heaps((11, Takes.up_to(2)), (14, Takes.up_to(4)), (5, ANY)),
            N_(
                "Groups with a partner make no difference, so only those left over matter. Which "
                "one heap of plain Nim do these three games count as, all together?"
            ),
            N_("They count as 2, 4 and 4 + 1. Add up the groups that have no partner."),
            N_(
                "They count as 2, 4 and 4 + 1. The 4s pair off, which leaves 2 + 1 = 3. "
                "**Sprague and Grundy** "
                "proved that any game counts as one Nim heap, if both players have the same moves, "
                "nothing is hidden or left to luck, it must end, and the last move wins."
            ),
            choices=(0, 1, 2, 3, 4),
        ),
    ),
    skill=Skill.LIMITED_TAKES,
    recap=N_(
        "Balance what the heaps count as, in groups of 8, 4, 2 and 1. Taking 1-2, 1-3 or 1-4, keep "
        "the remainder after dividing by 3, 4 or 5. For any, keep the size. For others, find the "
        "smallest number that no move can make it count as."
    ),
)
