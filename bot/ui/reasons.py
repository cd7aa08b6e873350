"""The one wording of why a position is won or lost, for hints, verdicts and lessons alike.

A player may be "you" or a name, so the sentences keep to verbs that fit both: can, must, took.
"""

from bot.nim.analysis import Assessment, Reason, groups, pair_up
from bot.nim.position import letter
from bot.ui.words import ending_of, letters, listing, plural, sentence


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


def _biggest(standing: Assessment) -> str:
    return letter(standing.values.index(max(standing.values)))


def _last_heap(standing: Assessment, mover: str, other: str) -> str:
    heap, rules = _biggest(standing), standing.position.rules
    if rules.takes:
        return (
            f"Only heap {heap} counts as more than 0. {sentence(mover)} can bring it to 0, and "
            "get every heap back to 0 on each turn, right down to the last stone."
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
        counted = f"{plural(count, 'heap')} count{'s' if count == 1 else ''} as 1"
        return (
            f"No heap counts as more than 1, so odd or even decides. {counted}, an "
            f"{odd_or_even(count)} number, so with best play {taker} will take the last stone, "
            f"and the {ending}."
        )
    if count == 1:
        return f"One is an odd number: {mover} must take the only stone left, and the {ending}."
    return (
        f"Only single stones are left, so they go one at a time. There are {count}, an "
        f"{odd_or_even(count)} number, so {taker} will take the last one, and the {ending}."
    )


def _switch(standing: Assessment, mover: str, other: str) -> str:
    big, cut = "has more than one stone", "cut it to one stone or none"
    if standing.position.rules.takes:
        big, cut = "counts as more than 1", "make it count as 1 or 0"
    return (
        f"Only heap {_biggest(standing)} {big}. This is where “last stone loses” changes the "
        f"plan: {mover} can {cut}, leaving {odd_singles(standing)}, and then {other} "
        "will get the last stone."
    )


def _finish(standing: Assessment) -> str:
    if standing.position.rules.misere:
        return f"until it is time to leave {odd_singles(standing)}"
    return "right down to the last stone"


def _pairs(standing: Assessment, other: str) -> str:
    pairs = ", ".join(f"{letter(a)} with {letter(b)}" for a, b in pair_up(standing.values).pairs)
    if standing.position.rules.takes:
        return (
            f"The heaps count as matching pairs ({pairs}). Any move spoils that, and {other} "
            f"can always pair them up again, {_finish(standing)}."
        )
    return (
        f"The heaps are in matching pairs ({pairs}), so {other} can copy each move in the "
        f"matching heap, {_finish(standing)}."
    )


def _near_pairs(standing: Assessment, mover: str, other: str) -> str:
    unpaired, takes = pair_up(standing.values).unpaired, standing.position.rules.takes
    if len(unpaired) == 1:
        flaw = f"Heap {letters(unpaired)} has no partner"
        cure = "make it count as 0" if takes else "take it away"
    else:
        flaw = f"Heaps {letters(unpaired)} {'count differently' if takes else 'are unequal'}"
        cure = "make them match"
    return (
        f"{flaw}, so {mover} can {cure}. That leaves {other} only matching pairs, and {mover} "
        f"can pair them up again after every move, {_finish(standing)}."
    )


def _groups(standing: Assessment, mover: str, other: str) -> str:
    split = "what each heap counts as" if standing.position.rules.takes else "each heap"
    opening = f"Split {split} into groups of 1, 2, 4, 8 and so on."
    if not standing.is_won:
        return (
            f"{opening} Every group has an equal partner, so the heaps are balanced. Any move "
            f"breaks the balance, and {other} can always restore it, {_finish(standing)}."
        )
    spare = groups(standing.nim_sum)
    left = f"A group of {spare[0]} has" if len(spare) == 1 else f"Groups of {listing(spare)} have"
    return (
        f"{opening} {left} no equal partner, so {mover} can balance the heaps, giving every "
        f"group a partner, and do so again after each move, {_finish(standing)}."
    )
