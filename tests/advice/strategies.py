"""Each sentence of advice on a card, by its msgid, and the strategy that it states.

Write down what the words say and nothing more, as a literal-minded player would follow them. An
entry is a plan, a list of plans, or a function that makes those from the sentence as it was `said`.
"""

import re

from tests.advice.plans import (
    ANY_MOVE,
    BALANCE,
    BUILD_TRAPS,
    COPY,
    MATCH,
    ODD_ONES,
    STOP,
    STOP_ON_VALUES,
    always,
    anything,
    balanced,
    copies,
    counts_as,
    emptied,
    has_biggest_spare_group,
    if_you_can,
    in_part,
    leaves,
    leaves_multiple,
    makes_up_to,
    nothing_left,
    now,
    odd_ones,
    odd_singles,
    pairs,
    reply,
    standing,
    twins,
    zeros,
)
from tests.advice.prover import Plan


def named_moves(said):
    """Any of the moves that the sentence names."""
    text = said.fields.get("moves") or f"**{said.fields['move']}**"
    names = re.findall(r"\*\*(.+?)\*\*", text)
    return now(lambda step, turn: turn.game.say(said.position, step) in names)


def points_to(field):
    """A move in the part that the sentence names."""
    return lambda said: now(in_part(said.part(field)))


def empties(field):
    return lambda said: now(in_part(said.part(field)), emptied)


def zeroes(field):
    return lambda said: now(in_part(said.part(field)), counts_as(0))


def evens_up(said):
    a, b = said.part("first"), said.part("second")
    other = {a: b, b: a}
    return now(lambda s, turn: s.part in other and s.becomes == turn.values[other[s.part]])


def knocks_out_middle(said):
    return now(in_part(said.part("run")), lambda step, turn: step.left[0] == step.left[1])


def trims(said):
    length = said.position.heaps[said.part("other")]
    return now(in_part(said.part("run")), lambda step, turn: standing(step.left) == (length,))


def narrows(said):
    coin = ord(said.fields["coin"]) - ord("A")
    return now(
        in_part(said.part("gap")), lambda step, turn: step.detail[0] == coin and step.taken > 0
    )


def sizes_in(said, field):
    return [(size,) for size in said.numbers(field)]


def pairs_in(said, field):
    numbers = said.numbers(field)
    return zip(numbers[::2], numbers[1::2], strict=True)


def leaves_a_listed_size(said):
    """It must be possible now, unless the position is itself a trap."""
    test = leaves(*sizes_in(said, "sizes"))
    return [if_you_can(test), *([now(test)] if said.is_won else [])]


def keeps_gaps_matched(step, turn):
    if turn.last.taken > 0:
        return copies(step, turn)
    return (step.part, step.left) == (turn.last.part, (turn.last.size,))


def with_two_heaps(test):
    return Plan(test, when=lambda turn: len(turn.state) == 2)


def leaves_equal_heaps(step, turn):
    return len(set(step.sizes)) == 1


def misere_pair(step, turn):
    return standing(step.sizes) == (1,) or (len(set(step.sizes)) == 1 and step.sizes[0] > 1)


STRATEGIES = {
    # Moves by name
    "{moves} would have won.": named_moves,
    "The reply **{move}** then wins.": named_moves,
    "One winning reply is **{move}**.": named_moves,
    "Winning move: {moves}.": named_moves,
    "Play {moves}, and look at what it leaves.": named_moves,
    "Difference {number}: {trap}, reached by {moves}": named_moves,
    "Take {move}": named_moves,
    "Slide {move}": named_moves,
    "Knock down {move}": named_moves,
    "Any move will do.": now(anything),
    # One heap and takes from 1 up
    "That is a multiple of {lap}. Whatever they take, you can make it up to {lap}.": (
        lambda said: makes_up_to(said.fields["lap"])
    ),
    "That is 1 more than a multiple of {lap}. Whatever they take, you can make it up to {lap}.": (
        lambda said: makes_up_to(said.fields["lap"])
    ),
    "The winner leaves a multiple of {lap}. Then, whatever the other player takes, the winner "
    "takes enough to make {lap} between them, right down to 0.": lambda said: [
        leaves_multiple(said.fields["lap"], 0),
        makes_up_to(said.fields["lap"]),
    ],
    "The winner leaves 1 more than a multiple of {lap}. Then, whatever the other player takes, the "
    "winner takes enough to make {lap} between them, until only 1 is left.": lambda said: [
        leaves_multiple(said.fields["lap"], 1),
        makes_up_to(said.fields["lap"]),
    ],
    "Which of {traps} can you leave?": lambda said: now(leaves(*sizes_in(said, "traps"))),
    "Its traps include {sizes}.": leaves_a_listed_size,
    # The last heap, and zeros
    "Only heap {heap} is left, so whoever moves next can take it all, and win.": empties("heap"),
    "Only heap {heap} is left, so whoever moves next can take all but one, and win.": (
        now(leaves((1,)))
    ),
    "Only {heap} counts as more than 0, and whoever moves next can make that 0.": zeroes("heap"),
    "After any move, the reply can bring it all back to 0.": always(zeros),
    "Everything counts as 0. Any move changes that, and the reply can bring it back to 0.": (
        always(zeros)
    ),
    # Pairs
    "Those heaps match in pairs, so you can then copy every move.": COPY,
    "Every move can be copied in the matching heap, right down to the last stone.": COPY,
    "Those match in pairs. Any move spoils that, and you can always mend it.": MATCH,
    "Any move leaves something unmatched, and the reply can mend that.": MATCH,
    "Any move leaves something unmatched, and the reply can mend that, to the end.": MATCH,
    "Heaps {first} and {second} are unequal. Whoever moves next can make them match, leaving only "
    "pairs.": evens_up,
    "{first} and {second} count differently. Whoever moves next can make them match.": evens_up,
    "Heap {first} is spare. Whoever moves next can take it all, leaving only pairs.": (
        empties("first")
    ),
    "{first} is spare. Whoever moves next can make it count as 0.": zeroes("first"),
    "Whoever moves next can leave numbers that all match in pairs.": now(pairs),
    # Groups
    "In groups of 1, 2, 4…, every group has a partner. Any move spoils that, and you can always "
    "mend it.": BALANCE,
    "So in groups of 1, 2, 4…, every group has a partner. Any move spoils that, and the reply can "
    "mend it.": BALANCE,
    "Every group has an equal partner, so it is **balanced**. Any move breaks the balance, and the "
    "reply can restore it.": BALANCE,
    "A group of {sizes} is left over. Whoever moves next can give every group a partner.": (
        now(balanced)
    ),
    # Odd or even. A sentence that names the winner, and no plan, claims that any move will do.
    "That is an odd number of single stones, so the other player gets the last one.": ANY_MOVE,
    "{count} is even, so whoever moves next avoids the last move, and wins.": ANY_MOVE,
    "{count} is odd, so whoever moves next also moves last, and wins.": ANY_MOVE,
    "{count} is odd, so whoever moves next also moves last, and loses.": ANY_MOVE,
    "Keep leaving an odd number of 1s, and nothing bigger, and the other player must make the last "
    "move.": ODD_ONES,
    "The winner always leaves an odd number of 1s, and nothing bigger.": ODD_ONES,
    "Only heap {heap} has more than one stone. Whoever moves next can leave an odd number of "
    "single stones, and nothing else.": now(odd_singles),
    "When only one heap has more than one stone, leave an odd number of single stones, and nothing "
    "else.": STOP,
    "But once only one heap has more than one stone, leave an odd number of single stones, and "
    "nothing else.": STOP,
    "But once at most one heap counts as more than 1, always leave an odd number of 1s, and "
    "nothing bigger.": STOP_ON_VALUES,
    "To leave an odd number, {heap} must become {target}": (
        lambda said: now(in_part(said.part("heap")), counts_as(said.fields["target"]))
    ),
    "To leave an odd number, {heap} must count as {target}": (
        lambda said: now(in_part(said.part("heap")), counts_as(said.fields["target"]))
    ),
    # Hints
    "Take from heap {heap}.": points_to("heap"),
    "Aim to leave nothing at all.": now(nothing_left),
    "Aim to make it count as 0.": now(counts_as(0)),
    "Aim to make it count as {value}.": lambda said: now(counts_as(said.fields["value"])),
    "Aim to leave only matching pairs.": now(twins),
    "Aim to leave numbers that all match in pairs.": now(pairs),
    "Aim to leave an odd number of single stones, and nothing else.": now(odd_singles),
    "Aim to leave an odd number of 1s, and nothing bigger.": now(odd_ones),
    "In groups of 1, 2, 4…, the biggest group left over, {size}, is there. Move so that every "
    "group has a partner.": now(has_biggest_spare_group, balanced),
    # Tables
    "Traps: `{sizes}`": lambda said: if_you_can(leaves(*sizes_in(said, "sizes"))),
    "Traps: {pairs}": lambda said: always(leaves((), *pairs_in(said, "pairs"))),
    "Traps: two equal heaps, whose nim-sum is 0.": with_two_heaps(leaves_equal_heaps),
    "Traps: one stone alone, or two equal heaps of 2 or more.": with_two_heaps(misere_pair),
    "With more heaps, add them all in the same way, and leave a nim-sum of 0.": BALANCE,
    "**Those traps are for one heap alone.** With several heaps, split their values into groups of "
    "1, 2, 4…, and leave every group with a partner.": BALANCE,
    "**That is for one run alone.** With several runs, split their values into groups of 1, 2, 4…, "
    "and leave every group with a partner.": BALANCE,
    # Coins
    "Only a pair's left coin can move, and its partner can always follow it and close the gap "
    "again.": reply(lambda step, turn: step.part == turn.last.part, emptied),
    "Only gap {first} is open. Whoever moves next can close it, and win.": empties("first"),
    "Gap {first} has no match. Whoever moves next can close it, and win.": empties("first"),
    "If a gap narrows, the reply narrows its match by as much. If a gap widens, the reply narrows "
    "it back.": reply(keeps_gaps_matched),
    "An odd number of gaps are 1, and closing one leaves the rest matched.": now(emptied),
    "Gaps {first} and {second} are unequal. Whoever moves next can make them match.": evens_up,
    "Slide coin {coin}, to narrow gap {gap}.": narrows,
    "Aim to close it.": now(emptied),
    # Kayles
    "Only one pin is left, and the next move knocks it down.": ANY_MOVE,
    "{count} is an odd number, so whoever moves next gets the last one.": ANY_MOVE,
    "{count} is an even number, so whoever moves next does not get the last one.": ANY_MOVE,
    "Any move can be mirrored in the twin, down to the last pin.": COPY,
    "After that, any move can be mirrored.": COPY,
    "Only {run} is left, and one move knocks both pins down.": empties("run"),
    "Only {run} has no equal twin, and one move knocks it down.": empties("run"),
    "Trimming {run} to the length of {other} gives each run an equal twin.": trims,
    "Only {run} is left, and knocking out its middle leaves twins: two equal runs.": (
        knocks_out_middle
    ),
    "Only {run} has no equal twin, and knocking out its middle splits it into twins.": (
        knocks_out_middle
    ),
    "Aim at the lone pin {run}.": points_to("run"),
    "Aim at the run {run}.": points_to("run"),
    "Any pin will do.": now(anything),
    "Aim to leave every run with an equal twin.": now(twins),
    # Wythoff
    "The traps go {traps} No two share a number or a difference, so no move leads from one to "
    "another.": lambda said: if_you_can(leaves(*pairs_in(said, "traps"))),
    "The heaps are equal, so whoever moves next can take them both, and win.": now(nothing_left),
    "Whoever moves next can leave {trap}, a **trap**: no move from there wins.": (
        lambda said: now(leaves(*pairs_in(said, "trap")))
    ),
    "Aim to leave the heaps at {trap}, in either order.": (
        lambda said: now(leaves(*pairs_in(said, "trap")))
    ),
    "Take from both heaps.": now(in_part(2)),
    "No nim-sum applies here: one move can change both heaps, so they are not independent. "
    "Instead, build the traps one by one. Each starts with the least number not yet used, and the "
    "difference between its heaps grows by one.": BUILD_TRAPS,
}
