"""The one wording of why a position is won or lost, for hints, verdicts and lessons alike.

A player may be "you" or a name, so the sentences keep to verbs that fit both: can, must, took.
"""

from bot.nim.analysis import Assessment, Reason, groups, pair_up
from bot.nim.position import letter
from bot.ui.words import ending_of, letters, listing, sentence


def odd_or_even(count: int) -> str:
    return "odd" if count % 2 else "even"


def why(standing: Assessment, mover: str, other: str) -> str:
    """A sentence or two on how the position turns out for `mover`, who is to move."""
    match standing.reason:
        case Reason.OVER:
            ending = ending_of(standing.position.rules)
            return f"{sentence(other)} took the last stone, and the {ending}."
        case Reason.ZEROS:
            return (
                f"Every heap counts as 0. Any move changes that, and {other} can always bring "
                "the heap back to 0, right down to the last stone."
            )
        case Reason.LAST_HEAP:
            return _last_heap(standing, mover, other)
        case Reason.SINGLES:
            return _singles(standing, mover, other)
        case Reason.SWITCH:
            return _switch(standing, mover, other)
        case Reason.PAIRS:
            return _pairs(standing, other)
        case Reason.NEAR_PAIRS:
            return _near_pairs(standing, mover, other)
        case Reason.GROUPS:
            return _groups(standing, mover, other)


def odd_singles(standing: Assessment) -> str:
    """What a misère player aims to leave."""
    singles = "heaps that count as 1" if standing.position.rules.takes else "single stones"
    return f"an odd number of {singles}"


def switch_rule(standing: Assessment) -> str:
    big = "counts as more than 1" if standing.position.rules.takes else "has more than one stone"
    return (
        f"Because the last stone loses, the plan changes once only one heap {big}: cut that heap "
        f"so as to leave {odd_singles(standing)}."
    )


def _biggest(standing: Assessment) -> str:
    return letter(standing.values.index(max(standing.values)))


def _to_the_end(standing: Assessment) -> str:
    """Finishes a sentence about a plan that is repeated every turn."""
    if standing.position.rules.misere:
        return f". {switch_rule(standing)}"
    return ", right down to the last stone."


def _last_heap(standing: Assessment, mover: str, other: str) -> str:
    heap, rules = _biggest(standing), standing.position.rules
    if rules.takes:
        return (
            f"Only heap {heap} counts as more than 0. {sentence(mover)} can make it count as 0, "
            f"and get back to 0 after every reply{_to_the_end(standing)}"
        )
    if rules.misere:
        return (
            f"Only heap {heap} is left, so {mover} can take all but one and leave {other} "
            "the last stone."
        )
    return f"Only heap {heap} is left, so {mover} can take all of it, and the last stone wins."


def _singles(standing: Assessment, mover: str, other: str) -> str:
    count, rules = standing.singles, standing.position.rules
    taker, ending = mover if count % 2 else other, ending_of(rules)
    if rules.takes:
        return (
            "No heap counts as more than 1, so odd or even decides. The number of heaps that "
            f"count as 1 is {count}, which is {odd_or_even(count)}. With best play {taker} will "
            f"take the last stone, and the {ending}."
        )
    if count == 1:
        return f"Just 1 stone is left, an odd number, so {mover} must take it, and the {ending}."
    return (
        f"Only single stones are left, so they go one at a time. There are {count}, an "
        f"{odd_or_even(count)} number, so {taker} will take the last one, and the {ending}."
    )


def _switch(standing: Assessment, mover: str, other: str) -> str:
    return (
        f"{switch_rule(standing)} {sentence(mover)} can do that now with heap "
        f"{_biggest(standing)}, and {other} will get the last stone."
    )


def _pairs(standing: Assessment, other: str) -> str:
    pairs = ", ".join(f"{letter(a)} with {letter(b)}" for a, b in pair_up(standing.values).pairs)
    rules = standing.position.rules
    if rules.takes or rules.misere:
        return (
            f"The heaps {'count as' if rules.takes else 'are in'} matching pairs ({pairs}). Any "
            f"move spoils a pair, and {other} can mend it{_to_the_end(standing)}"
        )
    return (
        f"The heaps are in matching pairs ({pairs}), so {other} can copy each move in the "
        f"matching heap{_to_the_end(standing)}"
    )


def _near_pairs(standing: Assessment, mover: str, other: str) -> str:
    pairing, takes = pair_up(standing.values), standing.position.rules.takes
    unpaired = letters(pairing.unpaired)
    if len(pairing.unpaired) == 1:
        flaw = f"With equal heaps paired off, heap {unpaired} is spare"
        cure = "make it count as 0" if takes else "take it away"
    else:
        flaw = f"Heaps {unpaired} {'count differently' if takes else 'are unequal'}"
        cure = "make them match"
    return (
        f"{flaw}. {sentence(mover)} can {cure}, leaving {other} only matching pairs, and then "
        f"mend the pairs after every move{_to_the_end(standing)}"
    )


def _groups(standing: Assessment, mover: str, other: str) -> str:
    split = "what each heap counts as" if standing.position.rules.takes else "each heap"
    opening = f"Split {split} into groups of 1, 2, 4, 8 and so on."
    if not standing.is_won:
        return (
            f"{opening} Every group has an equal partner, so the heaps are balanced. Any move "
            f"breaks the balance, and {other} can restore it{_to_the_end(standing)}"
        )
    spare = groups(standing.nim_sum)
    left = f"A group of {spare[0]} is" if len(spare) == 1 else f"Groups of {listing(spare)} are"
    return (
        f"{opening} {left} left without an equal partner. {sentence(mover)} can balance the "
        f"heaps, so that every group has one, and do it again each turn{_to_the_end(standing)}"
    )
