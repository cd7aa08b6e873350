"""The eight lessons. Saved progress and posted buttons go by index, so only ever append."""

from dataclasses import dataclass
from typing import Literal

from bot.nim.position import Position
from bot.nim.rules import Ending, Rules

MISERE = Rules(Ending.MISERE)
UP_TO_THREE = Rules(takes=(1, 2, 3))


@dataclass(frozen=True, slots=True)
class Exercise:
    position: Position
    task: str
    clue: str  # after a wrong answer
    takeaway: str  # after a right one
    picks_side: bool = False  # asks who should start, not for a move
    shows: Literal["words", "groups", "nim-sum"] = "words"  # no more than has been taught


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    exercises: tuple[Exercise, ...]


_ONE_HEAP = (
    Exercise(
        Position((5,)),
        "In Nim, two players take turns. On your turn you take as many stones as you like, all "
        "from one heap. Whoever takes the last stone wins.\n\nYou go first. Can you win?",
        "There is no limit on how many you may take from a heap.",
        "With one heap left, take it all. The same goes for me, so **never leave me a single "
        "heap**.",
    ),
    Exercise(
        Position((1, 2)),
        "Two heaps now. Before you move, think about what I will do next.",
        "Emptying either heap leaves me a single heap. What else could you do?",
        "I must take one stone, and you take the other. So `1 1` is a **trap**: whoever has to "
        "move from it loses. The whole art of Nim is knowing the traps and handing them over.",
    ),
)

_EQUAL_PAIRS = (
    Exercise(
        Position((2, 5)),
        "You know that `1 1` is a trap. Can you leave me a bigger trap of the same kind?",
        "What is special about the two heaps in `1 1`?",
        "**Two equal heaps are a trap**, whatever their size. Next you will see why.",
    ),
    Exercise(
        Position((6, 4)),
        "Say you left me `6 6`, and I took 2 from B. Put me back in the trap.",
        "You want me to face equal heaps again.",
        "You copied my move in the other heap, and you always can. Whenever I find a stone to "
        "take, there is a matching one for you, so the last stone is yours.",
    ),
    Exercise(
        Position((4, 1, 4, 3)),
        "Four heaps. Leave me a position in which you can copy anything I do.",
        "Two of the heaps already match. Look at the other two.",
        "**Any number of equal pairs is a trap.** Whichever heap I touch, you answer in its "
        "partner. Once two heaps match, you can ignore them both.",
    ),
)

_ONE_TWO_THREE = (
    Exercise(
        Position((1, 1, 3)),
        "`1 2 3` has no pair in it. Could it be a trap all the same? Let's test it: I go first, "
        "and take 1 from B. Find your answer.",
        "Look for a way to leave nothing but an equal pair.",
        "I took 1, and you had to take 3. So the trick is not to take as many as I did. What "
        "counts is **the position you leave**.",
    ),
    Exercise(
        Position((1, 2, 2)),
        "Back to `1 2 3`. This time I take 1 from C.",
        "There is a pair already. What is in its way?",
        "A pair again. There are six moves from `1 2 3`, and every one of them lets the other "
        "player leave a pair. Try the other four in your head. **`1 2 3` is a trap.**",
    ),
    Exercise(
        Position((6, 1, 2)),
        "No move leaves just a pair here. Use your new trap.",
        "The order of the heaps makes no difference.",
        "That is `1 2 3` in another order. There are endlessly many more traps, far too many to "
        "learn one by one. Luckily they all share a secret.",
    ),
)

_GROUPS = (
    Exercise(
        Position((1, 4, 7)),
        "Look at `1 2 3` again, and see the 3 as 2 + 1. Now there are two 1s and two 2s. It was "
        "pairs all along!\n\nAny heap up to 7 splits into **groups** of 4, 2 and 1, using each "
        "at most once. Here A is 1, B is 4, and C is 4 + 2 + 1. Leave every group with an equal "
        "partner.",
        "The 4s pair up, and so do the 1s. Which group is on its own?",
        "When every group has a partner, the heaps are **balanced**. While the last stone wins, "
        "every balanced position is a trap, and there are no others.",
        shows="groups",
    ),
    Exercise(
        Position((2, 3, 4)),
        "Split these yourself: take out a 4 if it fits, then a 2, then a 1. This time, removing "
        "a whole group will not be enough.",
        "A is 2, B is 2 + 1 and C is 4. The 4 has no partner, and nor has the 1. What could "
        "heap C turn into?",
        "One move got rid of the lonely 4 and gave the lonely 1 a partner. A heap **splits "
        "afresh** after every move, so a big group can turn into any smaller ones you need.",
        shows="groups",
    ),
    Exercise(
        Position((3, 5, 7)),
        "Balance these heaps. There is more than one way.",
        "Count the 4s, then the 2s, then the 1s. Three of a kind is a pair and one left over.",
        "There were three 1s, so taking any one of them works. Balanced means an **even number "
        "of each size** of group.",
        shows="groups",
    ),
)

_NIM_SUM = (
    Exercise(
        Position((5, 9, 14)),
        "Bigger heaps need bigger groups, each double the last: 1, 2, 4, 8, 16… Always take out "
        "the biggest that fits, so 14 is 8 + 4 + 2. Balance these.",
        "5 is 4 + 1, and 9 is 8 + 1. Cancel the pairs. What is left over?",
        "Cancel the pairs and add up the groups left over: that total is the **nim-sum**. It "
        "was 2, and you made it 0. A nim-sum of 0 just means balanced.",
        shows="nim-sum",
    ),
    Exercise(
        Position((3, 9, 12)),
        "Make the nim-sum 0. Try this: find the biggest group left over, and cover up a heap "
        "that has it. What do the other heaps need from that one?",
        "The biggest group left over is the 4 in C. Cover C: A and B leave an 8 and a 2 over. "
        "So how big should C be?",
        "That recipe never fails. **Pick a heap with the biggest leftover group, and cut it to "
        "the nim-sum of the other heaps.** It always shrinks, because the group it loses is "
        "bigger than all the smaller sizes put together.",
        shows="nim-sum",
    ),
    Exercise(
        Position((2, 5, 4)),
        "You left me `2 5 7`, with nim-sum 0, and I took 3 from C. Could I have kept it "
        "balanced? Put it right.",
        "The 4s still pair up. Look at the 2s and the 1s.",
        "I could not have kept it balanced: a move changes one heap, so some group always gains "
        "or loses its partner. "
        "**I must always unbalance, and you can always rebalance.** The empty table is "
        "balanced, so you are the one who reaches it.",
        shows="nim-sum",
    ),
)

_WHO_STARTS = (
    Exercise(
        Position((2, 5, 6)),
        "A friend lays out these heaps, and lets you choose. Do you go first or second?",
        "Work out the nim-sum. Is this a trap, or can it be made into one?",
        "The nim-sum is not 0, so **go first** and make it 0.",
        picks_side=True,
        shows="nim-sum",
    ),
    Exercise(
        Position((1, 3, 5, 7)),
        "This is the classic layout. First or second?",
        "Count the 4s, the 2s and the 1s. Who is standing in the trap?",
        "The nim-sum is already 0, so politely **go second**. If you are ever stuck in a trap "
        "yourself, take very little and wait for a slip.",
        picks_side=True,
        shows="nim-sum",
    ),
    Exercise(
        Position((1, 3, 5, 3)),
        "You let me start from `1 3 5 7`, and I took 4 from D. Show me what that cost.",
        "B and D match, so ignore them.",
        "Between perfect players, the start decides the game. When I choose the heaps in "
        "`/nim play`, I always leave the win to you.",
        shows="nim-sum",
    ),
)

_MISERE = (
    Exercise(
        Position((4,), MISERE),
        "A new rule, called **misère**: whoever takes the last stone **loses**. Make that me.",
        "Leave me no choice.",
        "A single stone is now a trap. So are three single stones, or five: they go one at a "
        "time, and the last falls to whoever starts.",
    ),
    Exercise(
        Position((1, 5, 1), MISERE),
        "The last stone still loses. Your old habit says to take all of B. Play it through in "
        "your head first.",
        "You will be leaving only single stones. Should their number be odd or even?",
        "Balancing would have lost! When only one heap has more than one stone, cut it to one "
        "stone or none, and leave an **odd number of single stones**.",
    ),
    Exercise(
        Position((2, 1), MISERE),
        "The last stone loses. You left me `2 2`, and I took 1 from B. Do you copy me?",
        "Copying leaves `1 1`. I take one, and then who gets the last?",
        "This time the odd number came from taking the whole heap. Under this rule **`1 1` is no "
        "trap**, though `2 2` still is.",
    ),
    Exercise(
        Position((3, 4, 6), MISERE),
        "The last stone loses, but the end is a long way off. What now?",
        "Single stones are not in sight yet. Try what you did before this lesson.",
        "**While two or more heaps have more than one stone, balance as usual.** Sooner or later "
        "I must leave you just one such heap. Then cut it to leave an odd number of single stones.",
        shows="nim-sum",
    ),
)

_IN_DISGUISE = (
    Exercise(
        Position((6,), UP_TO_THREE),
        "The last stone wins again, but now a move takes only 1, 2 or 3. Find this game's trap.",
        "What is the smallest heap that I can't take in one go?",
        "**4 is a trap**: whatever I take, you take the rest.",
    ),
    Exercise(
        Position((21,), UP_TO_THREE),
        "This is the playground game of 21. If 4 is a trap, what is the next one up?",
        "You can always make my move and yours add up to 4.",
        "The traps are 4, 8, 12, 16 and 20. Only the remainder after dividing by 4 matters: a "
        "heap **counts as** that remainder, so 21 counts as 1 and 20 counts as 0.",
    ),
    Exercise(
        Position((5, 7), UP_TO_THREE),
        "Two heaps, still taking 1 to 3. Work out what each counts as, and then play Nim with "
        "those numbers.",
        "A counts as 1 and B counts as 3. Make them count the same.",
        "It is Nim in disguise! Cutting B to 5 works, and so does cutting A to 3, which makes it "
        "count as more.\n\nOther lists of takes need other numbers, not always remainders. An "
        "empty heap counts as 0. For any other, list what it could count as after one move, and "
        "**pick the smallest number missing**. Here 4 can become 3, 2 or 1, so it counts as 0. "
        "Then balance as usual: that is the Sprague–Grundy theorem.",
        shows="nim-sum",
    ),
)

LESSONS = (
    Lesson("One heap", _ONE_HEAP),
    Lesson("Equal pairs", _EQUAL_PAIRS),
    Lesson("The 1 2 3 trap", _ONE_TWO_THREE),
    Lesson("Groups of 1, 2, 4", _GROUPS),
    Lesson("The nim-sum, and why it works", _NIM_SUM),
    Lesson("Who should start?", _WHO_STARTS),
    Lesson("Misère: last stone loses", _MISERE),
    Lesson("Nim in disguise", _IN_DISGUISE),
)
