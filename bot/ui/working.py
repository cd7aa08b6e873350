"""The arithmetic behind a reason, written out heap by heap."""

from bot.nim import solver
from bot.nim.analysis import Assessment, groups
from bot.nim.position import letter
from bot.ui.reasons import odd_or_even, why
from bot.ui.screen import lines
from bot.ui.words import amounts, listing

_SAMPLE = 9  # heaps in the sample of values
_DOUBLED = (
    "two",
    "four",
    "six",
    "eight",
    "ten",
    "twelve",
    "fourteen",
    "sixteen",
    "eighteen",
    "twenty",
)


def reasoning(standing: Assessment, mover: str, other: str, lead: str = "") -> list[str]:
    """The reason in paragraphs, after `lead` and, under `takes`, what the heaps count as."""
    reason = why(standing, mover, other)
    if not standing.position.rules.takes:
        return [f"{lead} {reason}".lstrip()]
    return [f"{lead} {_counts_as(standing)}".lstrip(), reason, *_playground_rule(standing)]


def _counts_as(standing: Assessment) -> str:
    position, takes = standing.position, standing.position.rules.takes
    rule = f"its remainder after dividing by {len(takes) + 1}"
    if takes[-1] != len(takes):
        sample = listing(solver.grundy_values(takes, _SAMPLE)[:_SAMPLE])
        rule = (
            "an ordinary Nim heap of some other size (lesson 8 shows how to find it). "
            f"Heaps of 0 to {_SAMPLE - 1} stones count as {sample}"
        )
    each = (
        f"{letter(heap)} ({position.heaps[heap]}) counts as {standing.values[heap]}"
        for heap in position.open_heaps
    )
    return f"When a move takes {amounts(takes)}, a heap **counts as** {rule}. Here {listing(each)}."


def _playground_rule(standing: Assessment) -> list[str]:
    """The familiar way to say it, for one heap and moves of 1 up to some size."""
    rules = standing.position.rules
    if len(standing.position.open_heaps) > 1 or not rules.takes[-1] == len(rules.takes) > 1:
        return []
    lap, extra = len(rules.takes) + 1, "one more than " if rules.misere else ""
    return [
        f"Put simply, the winner leaves {extra}a multiple of {lap}, and then answers each move "
        f"so that the two add up to {lap}."
    ]


def working(standing: Assessment, names_nim_sum: bool = True) -> str:
    """Each heap in groups, leftovers in bold, then the nim-sum. The misère endgame is counted."""
    if standing.position.is_over:
        return "No stones left."
    if standing.is_misere_endgame:
        return _count_of_singles(standing)
    spare = groups(standing.nim_sum)
    balance = "unbalanced" if spare else "balanced"
    pairings = {group: standing.pairing(group) for group in standing.group_sizes}
    leftovers = {group: pairings[group].unpaired[0] for group in spare}
    cancelled = [
        f"{_DOUBLED[len(pairing.pairs) - 1]} {group}s"
        for group, pairing in pairings.items()
        if pairing.pairs
    ]
    return lines(
        *(_split(standing, heap, leftovers) for heap in standing.position.open_heaps),
        f"Paired off: {', '.join(cancelled)}" if cancelled else None,
        f"Left over: {' + '.join(map(str, spare)) or 'nothing'}",
        f"Nim-sum **{standing.nim_sum}**: {balance}" if names_nim_sum else None,
    )


def _name(standing: Assessment, heap: int) -> str:
    position = standing.position
    counts_as = f" {position.heaps[heap]} counts as" if position.rules.takes else ""
    return f"{letter(heap)}:{counts_as}"


def _split(standing: Assessment, heap: int, leftovers: dict[int, int]) -> str:
    value = standing.values[heap]
    marked = [f"**{g}**" if leftovers.get(g) == heap else str(g) for g in groups(value)] or ["0"]
    whole = f"{value} = " if len(marked) > 1 else ""
    return f"{_name(standing, heap)} {whole}{' + '.join(marked)}"


def _count_of_singles(standing: Assessment) -> str:
    takes, count, biggest = standing.position.rules.takes, standing.singles, max(standing.values)
    shown = standing.position.open_heaps if takes else []
    singles = "Heaps that count as 1" if takes else "Single stones"
    heap, target = letter(standing.values.index(biggest)), 1 - count % 2
    return lines(
        *(f"{_name(standing, each)} {standing.values[each]}" for each in shown),
        f"{singles}: **{count}**, an {odd_or_even(count)} number",
        f"To leave an odd number, {heap} must {'count as' if takes else 'become'} {target}"
        if biggest > 1
        else None,
    )


def key(*standings: Assessment) -> str | None:
    """How to read the working, if any of it uses groups."""
    if all(standing.is_misere_endgame for standing in standings):
        return None
    return (
        "-# To split a number into groups, take out the biggest of 1, 2, 4, 8… that fits, and "
        "repeat. Equal groups pair off. Those left over, in bold, add up to the nim-sum, and 0 "
        "means balanced."
    )
