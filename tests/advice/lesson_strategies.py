"""The advice in the lessons, and the strategies that it states.

A lesson's text runs to several sentences, so each key quotes just the words that give the advice.
A plan for one move is proved at its exercise. A lasting plan is proved from every small position.
"""

from tests.advice.plans import (
    BALANCE,
    BUILD_TRAPS,
    MATCH,
    RECIPE,
    STOP,
    always,
    balanced,
    both,
    can,
    copies,
    counts_as,
    emptied,
    has_biggest_spare_group,
    if_you_can,
    in_part,
    is_paired,
    leaves,
    look_for,
    never,
    nim_sum,
    nothing_left,
    now,
    pairs,
    standing,
    twins,
    zeros,
)
from tests.advice.prover import Plan


def one_heap(turn):
    return len(standing(turn.sizes)) == 1


def single_heap(step, turn):
    return len(standing(step.sizes)) == 1


def equal_pair(step, turn):
    return len(standing(step.sizes)) == 2 and twins(step, turn)


def outside(*parts):
    return lambda step, turn: step.part not in parts


def splits(step, turn):
    return all(step.left)


def far_from_1_2(step, turn):
    return min(step.sizes) > 2 and abs(step.sizes[0] - step.sizes[1]) != 1


def escapes_1_2(step, turn):
    return not any(standing(reply.after) in [(), (1, 2)] for reply in turn.game.steps(step.after))


def after_leaving(*sizes):
    return lambda turn: turn.last and standing(turn.previous) == sizes


def was_paired(turn):
    return turn.last is not None and is_paired(turn.game.sizes(turn.previous))


def widened_from_a_trap(turn):
    return turn.last and turn.last.taken < 0 and not nim_sum(turn.game.values(turn.previous))


def undoes_widening(step, turn):
    return step.part == turn.last.part and step.taken == -turn.last.taken


def narrowed_one_of_a_pair(turn):
    return was_paired(turn) and turn.last.taken > 0


def mirror_or_balance(step, turn):
    return twins(step, turn) if can(twins)(turn) else balanced(step, turn)


def cut_or_take_from_both(step, turn):
    is_trap = leaves((0, 0), (1, 2), (3, 5), (4, 7), (6, 10), (8, 13), (9, 15), (11, 18), (12, 20))
    cuts = both(is_trap, lambda step, turn: step.part != 2)
    return cuts(step, turn) if can(cuts)(turn) else is_trap(step, turn)


COPY_PAIRS = Plan(copies, when=was_paired)

LESSON_STRATEGIES = {
    # Clues that point somewhere
    "Emptying either heap leaves me a single heap.": never(single_heap),
    "Look at the other two.": look_for(outside(0, 2)),
    "What could heap C turn into?": look_for(in_part(2)),
    "So how big should B be?": look_for(in_part(1)),
    "So how big should C be?": look_for(in_part(2)),
    "Look at the 2s and the 1s.": look_for(lambda step, turn: step.becomes ^ step.size < 4),
    "B and D match, so ignore them.": look_for(outside(1, 3)),
    "Which smaller heap counts as 1, and can you reach it?": now(in_part(1), counts_as(1)),
    "so what should the 5 become?": look_for(in_part(2)),
    "What should C count as, to balance them?": now(in_part(2), balanced),
    "so try splitting one.": look_for(splits),
    "Try taking from both.": look_for(in_part(2)),
    "Leave a heap of 1 or 2, and I can win. Leave heaps that differ by 1": look_for(far_from_1_2),
    "These heaps differ by 3. Which trap does too?": now(leaves((4, 7))),
    # One heap, equal pairs, and 1 2 3
    "With one heap left, take it all.": Plan(emptied, when=one_heap),
    "**never leave me a single heap**": never(single_heap),
    "never leave the other player a single heap": never(single_heap),
    "So `1 1` is a **trap**": if_you_can(leaves((1, 1))),
    "**Two equal heaps are a trap**": if_you_can(equal_pair),
    "You want me to face equal heaps again.": now(equal_pair),
    "You copied my move in the other heap, and you always can.": COPY_PAIRS,
    "a position in which you can copy anything I do": now(twins),
    "**Any number of equal pairs is a trap.**": if_you_can(twins),
    "Whichever heap I touch, you answer in its partner.": [if_you_can(twins), COPY_PAIRS],
    "When you can, leave only equal pairs of heaps. Then copy every move": [
        if_you_can(twins),
        COPY_PAIRS,
    ],
    "leave nothing but an equal pair": now(equal_pair),
    "every one of them lets the other player leave a pair": Plan(
        equal_pair, when=after_leaving(1, 2, 3)
    ),
    "**`1 2 3` is a trap.**": if_you_can(leaves((1, 2, 3))),
    "Use your new trap.": now(leaves((1, 2, 3))),
    # Balancing
    "the other player can copy every move": [if_you_can(equal_pair), COPY_PAIRS],
    "Leave every group with an equal partner.": now(balanced),
    "every balanced position is a trap": BALANCE,
    "Balance these heaps.": now(balanced),
    "so taking any one of them works": BALANCE,
    "cover up a heap that has it. Which groups in the other heaps now need a partner? Cut the "
    "covered heap down to just those.": RECIPE,
    "**the same recipe mends it**, all the way to the last stone": RECIPE,
    "biggest first. Cover a heap that has the biggest group with no partner. Cut that heap down to "
    "just the groups that the others need as partners.": RECIPE,
    "Split the others, and balance them all.": now(balanced),
    "Make the nim-sum 0. Try this: find the biggest group left over": now(
        has_biggest_spare_group, balanced
    ),
    "**Pick a heap with the biggest leftover group, and cut it to the nim-sum of the other": RECIPE,
    "Balance the heaps again.": now(balanced),
    "**I must always break the balance, and you can always mend it.**": BALANCE,
    "Balanced heaps are a trap.": BALANCE,
    "Take 1 from B, and your friend faces balanced heaps": now(in_part(1), counts_as(4)),
    "Otherwise go first, and give every group a partner.": BALANCE,
    # Misère
    "Leave me no choice.": now(lambda step, turn: len(turn.game.steps(step.after)) == 1),
    "whoever must move from it loses. So are three single stones, or five": if_you_can(
        leaves((1,), (1,) * 3, (1,) * 5)
    ),
    "cut it to one stone or none, and leave an **odd number of single stones**": STOP,
    "**`1 1` is no trap**, though `2 2` still is": [
        never(leaves((1, 1))),
        if_you_can(leaves((2, 2))),
    ],
    "Balance the heaps as if the last stone won, until you can leave an odd number of single "
    "stones, and nothing else.": [BALANCE, STOP],
    "**While two or more heaps have more than one stone, balance as usual.**": BALANCE,
    "Play as if the last stone won": BALANCE,
    "Then cut it to leave an odd number of single stones, and nothing else.": STOP,
    # Limited takes
    "**4 is a trap**: whatever I take, you take the rest.": [
        if_you_can(leaves((4,))),
        Plan(emptied, when=after_leaving(4)),
    ],
    "From 8, whatever I take, you can leave me 4. So 8 is a trap too.": [
        if_you_can(leaves((8,))),
        Plan(leaves((4,)), when=after_leaving(8)),
    ],
    "The traps are 4, 8, 12, 16 and 20": if_you_can(leaves((4,), (8,), (12,), (16,), (20,))),
    "Make them count the same.": now(pairs),
    "Both heaps now count the same, so they are a pair.": if_you_can(pairs),
    "**Find what each heap counts as, then play Nim.**": BALANCE,
    "Find what each heap counts as, and balance those numbers.": BALANCE,
    # Adding games
    "Whatever I take from A, you take the rest.": Plan(
        emptied, when=lambda turn: turn.last and turn.previous == (3, 0)
    ),
    "If I change what one counts as, you can make them match again.": MATCH,
    "Leave those numbers balanced.": now(balanced),
    "any move of mine leaves a group with no partner, and you can mend it.": BALANCE,
    "Balance what the heaps count as, in groups of 8, 4, 2 and 1.": BALANCE,
    # Binary
    "swap 1 and 0 in both places": now(lambda step, turn: step.becomes == step.size ^ 0b11),
    "so that no column has a 1 left over": now(balanced),
    "every heap with a 1 there has a winning move": RECIPE,
    "Pretend that A and B together are just one heap.": now(in_part(2), counts_as(3)),
    # Coins
    "you follow right behind with B": Plan(
        zeros, when=lambda turn: turn.last and turn.game.sizes(turn.previous) == (0,)
    ),
    "With just two coins, **side by side is a trap**.": Plan(
        zeros, when=lambda turn: len(turn.state) == 2
    ),
    "If I narrow one gap, you narrow the other by as much.": Plan(
        copies, when=narrowed_one_of_a_pair
    ),
    "**If I widen a gap, you slide the other coin of that pair just as far**": Plan(
        undoes_widening, when=widened_from_a_trap
    ),
    "Balance all three.": now(balanced),
    "**balanced gaps are a trap**. Whatever I do, you can balance them again.": BALANCE,
    "Count the empty squares inside each pair, and balance those numbers.": BALANCE,
    # Kayles
    "Whatever I do on one side, you do on the other.": COPY_PAIRS,
    "Knock down the middle pin, or the middle two.": Plan(
        lambda step, turn: step.left[0] == step.left[1], when=one_heap
    ),
    "so balance what the runs count as": now(balanced),
    "**Mirror when you can. When you can't, balance what the runs count as.**": always(
        mirror_or_balance
    ),
    "split A into two runs that count as just the same": now(in_part(0), pairs),
    "**Balanced runs lose for whoever must move**": BALANCE,
    "Balance what the runs of pins count as.": BALANCE,
    # Wythoff
    "Never leave me a single heap, or two equal ones.": [never(single_heap), never(equal_pair)],
    "and you take the lot.": Plan(nothing_left, when=after_leaving(1, 2)),
    "one from which I can neither reach `1 2` nor take everything.": now(escapes_1_2),
    "Spot the pattern, and leave me the next one.": now(leaves((4, 7))),
    "**`1 2` is the first trap.**": if_you_can(leaves((1, 2))),
    "**`3 5` is the next trap.**": if_you_can(leaves((3, 5))),
    "**Each trap starts with the smallest number not yet used, and the difference": BUILD_TRAPS,
    "`8 13`, `9 15`, `11 18` and `12 20`. Leave me one of them.": now(cut_or_take_from_both),
    "Up to 20, the traps are `0 0`, `1 2`, `3 5`, `4 7`, `6 10`, `8 13`, `9 15`, `11 18` and "
    "`12 20`. Cut one heap until it makes a trap with the other. If you can't, take from both to "
    "reach the trap with the same difference.": always(cut_or_take_from_both),
}
