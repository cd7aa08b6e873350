"""The arithmetic behind a reason, written out heap by heap."""

from bot.nim import solver
from bot.nim.analysis import Assessment, groups
from bot.nim.position import letter
from bot.nim.rules import Rules
from bot.ui.reasons import odd_or_even
from bot.ui.screen import lines
from bot.ui.words import amounts, listing

_SAMPLE = 9  # heaps in the sample of values


def counts_as(rules: Rules) -> str | None:
    """What "counts as" means under `takes`. It goes before any reason that uses the phrase."""
    if not rules.takes:
        return None
    opening = f"When a move takes {amounts(rules.takes)}, a heap **counts as**"
    if rules.takes[-1] == len(rules.takes):
        return f"{opening} its remainder after dividing by {len(rules.takes) + 1}."
    sample = solver.grundy_values(rules.takes, _SAMPLE)[:_SAMPLE]
    return (
        f"{opening} the smallest number, from 0 up, that no heap you can turn it into counts as. "
        f"Heaps of 0 to {_SAMPLE - 1} stones count as {listing(sample)}."
    )


def heap_values(standing: Assessment) -> str | None:
    """Under `takes`, what each heap of this position counts as."""
    position = standing.position
    if not position.rules.takes or position.is_over:
        return None
    each = (
        f"{letter(heap)} ({position.heaps[heap]}) counts as {standing.values[heap]}"
        for heap in position.open_heaps
    )
    return f"So {listing(each)}."


def nim_sum_line(standing: Assessment) -> str:
    spare = groups(standing.nim_sum)
    if not spare:
        return "Nothing left over: nim-sum **0**"
    return f"Left over: {' + '.join(map(str, spare))}, so nim-sum **{standing.nim_sum}**"


def working(standing: Assessment) -> str:
    """Each heap in groups, pairs struck out, then the nim-sum. The misère endgame is counted."""
    position = standing.position
    if position.is_over:
        return "No stones left."
    if standing.parity_decides:
        singles = "Heaps that count as 1" if position.rules.takes else "Single stones"
        total = f"{singles}: **{standing.singles}**, an {odd_or_even(standing.singles)} number"
        shown = position.open_heaps if position.rules.takes else []
        return lines(*(_heap_line(standing, heap, {}) for heap in shown), total)
    leftovers = {group: standing.pairing(group).unpaired[0] for group in groups(standing.nim_sum)}
    return lines(
        *(_heap_line(standing, heap, leftovers) for heap in position.open_heaps),
        nim_sum_line(standing),
    )


def _heap_line(standing: Assessment, heap: int, leftovers: dict[int, int]) -> str:
    value = standing.values[heap]
    line = f"{letter(heap)}: {standing.position.heaps[heap]}"
    if standing.position.rules.takes:
        line += f" counts as {value}"
    if standing.parity_decides or not value:
        return line
    marked = (f"**{g}**" if leftovers.get(g) == heap else f"~~{g}~~" for g in groups(value))
    return f"{line} = {' + '.join(marked)}"


def key(*standings: Assessment) -> str | None:
    """How to read the working, if any of it uses groups."""
    if all(standing.parity_decides for standing in standings):
        return None
    return (
        "-# Each heap is split into groups of 1, 2, 4, 8…, biggest first. Equal groups cancel in "
        "pairs. What is left over adds up to the **nim-sum**, and 0 means balanced."
    )
