"""The arithmetic behind a reason, written out heap by heap."""

from bot.nim import solver
from bot.nim.analysis import Assessment, groups
from bot.nim.position import letter
from bot.nim.rules import Rules
from bot.ui.reasons import odd_or_even, why
from bot.ui.screen import lines
from bot.ui.words import amounts, listing

_SAMPLE = 9  # heaps in the sample of values


def reasoning(standing: Assessment, mover: str, other: str, lead: str = "") -> list[str]:
    """The reason in paragraphs, after `lead` and, under `takes`, what the heaps count as."""
    rules, reason = standing.position.rules, why(standing, mover, other)
    if rules.takes:
        return [f"{lead} {_counts_as(rules)} {_heap_values(standing)}".lstrip(), reason]
    return [f"{lead} {reason}".lstrip()]


def _counts_as(rules: Rules) -> str:
    opening = f"When a move takes {amounts(rules.takes)}, a heap **counts as**"
    if rules.takes[-1] == len(rules.takes):
        return f"{opening} its remainder after dividing by {len(rules.takes) + 1}."
    sample = solver.grundy_values(rules.takes, _SAMPLE)[:_SAMPLE]
    return (
        f"{opening} a plain Nim heap of another size. To find it, list what the heap could count "
        "as after one move, and pick the smallest number missing. "
        f"Heaps of 0 to {_SAMPLE - 1} stones count as {listing(sample)}."
    )


def _heap_values(standing: Assessment) -> str:
    position = standing.position
    each = (
        f"{letter(heap)} ({position.heaps[heap]}) counts as {standing.values[heap]}"
        for heap in position.open_heaps
    )
    return f"Here {listing(each)}."


def _nim_sum_lines(standing: Assessment) -> str:
    spare = groups(standing.nim_sum)
    if not spare:
        return "Left over: nothing\nNim-sum **0**: balanced"
    return f"Left over: {' + '.join(map(str, spare))}\nNim-sum **{standing.nim_sum}**: unbalanced"


def working(standing: Assessment) -> str:
    """Each heap in groups, leftovers in bold, then the nim-sum. The misère endgame is counted."""
    position = standing.position
    if position.is_over:
        return "No stones left."
    if standing.parity_decides:
        singles = "Heaps that count as 1" if position.rules.takes else "Single stones"
        total = f"{singles}: **{standing.singles}**, an {odd_or_even(standing.singles)} number"
        shown = position.open_heaps if position.rules.takes else []
        return lines(*(_heap_line(standing, heap, {}) for heap in shown), total)
    leftovers = {group: standing.pairing(group).unpaired[0] for group in groups(standing.nim_sum)}
    paired = [group for group in standing.group_sizes if standing.pairing(group).pairs]
    return lines(
        *(_heap_line(standing, heap, leftovers) for heap in position.open_heaps),
        f"Pairs of {listing(f'{group}s' for group in paired)} cancel" if paired else None,
        _nim_sum_lines(standing),
    )


def _heap_line(standing: Assessment, heap: int, leftovers: dict[int, int]) -> str:
    value = standing.values[heap]
    line = f"{letter(heap)}: {standing.position.heaps[heap]}"
    if standing.position.rules.takes:
        line += f" counts as {value}"
    if standing.parity_decides or not value:
        return line
    marked = (f"**{g}**" if leftovers.get(g) == heap else str(g) for g in groups(value))
    return f"{line} = {' + '.join(marked)}"


def key(*standings: Assessment) -> str | None:
    """How to read the working, if any of it uses groups."""
    if all(standing.parity_decides for standing in standings):
        return None
    return (
        "-# To split a number, take out the biggest of 1, 2, 4, 8… that fits, and repeat. Equal "
        "groups cancel in pairs, and what is left over adds up to the **nim-sum**."
    )
