"""Takes as they are typed, so that what a screen shows can be pasted into a command."""

from itertools import groupby

from bot.engine.position import letter
from bot.engine.rules import Rules
from bot.engine.takes import Takes
from bot.language import _
from bot.ui.vocabulary import rule_name

_BRIEF_LENGTH = 20


def takes_name(takes: Takes) -> str:
    """Write one heap's takes, such as `1-3`, `1 3 4`, `squares` or `any`."""
    if takes.rule:
        return rule_name(takes.rule)
    if not takes.listed:
        # Translators: typed too. It is the rule of a heap from which any number may be taken.
        return _("any")
    # Within a run of consecutive numbers, each is the same distance from its index.
    runs = groupby(enumerate(takes.listed), key=lambda each: each[1] - each[0])
    written = []
    for _distance, run in runs:
        numbers = [str(number) for _index, number in run]
        is_range = len(numbers) > 2 or len(numbers) == len(takes.listed) == 2
        written += [f"{numbers[0]}-{numbers[-1]}"] if is_range else numbers
    return " ".join(written)


def brief_name(takes: Takes) -> str:
    """Write one heap's takes for a row of its own, where a long list has no room."""
    name = takes_name(takes)
    return name if len(name) <= _BRIEF_LENGTH else name[:_BRIEF_LENGTH].rpartition(" ")[0] + "…"


def takes_of_each(rules: Rules) -> str:
    """Write the takes of a sum of games in a code span, such as `A: 1-3, B: any`."""
    each = (f"{letter(heap)}: {takes_name(takes)}" for heap, takes in enumerate(rules.takes))
    return f"`{', '.join(each)}`"
