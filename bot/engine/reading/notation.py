"""Reading the options of a command as rules, a start, a heap or a count."""

import re

from bot.engine.position import Position, variant_named
from bot.engine.reading.errors import Field, NotationError, Problem, in_terms_of
from bot.engine.reading.heaps import count_heaps, parse_heaps
from bot.engine.reading.lists import number_up_to, short_tokens, why_not_a_number
from bot.engine.reading.takes import parse_each_heaps_takes
from bot.engine.reading.tokens import Tokens, pattern
from bot.engine.reading.words import english_name
from bot.engine.rules import ANALYZE, DEFAULT, Ending, Limits, Rules
from bot.engine.take_rules import TakeRule

# Phones can send an autocomplete's label, `B (4 stones)`, in place of its value.
_HEAP_NAME = pattern("(?: HEAP COLON?)? (?P<name> [LETTER NUMBER]) (?: OPEN NUMBER STONES)? DOT? $")
_COUNT = pattern("[TAKE TOOK]? (?P<count> NUMBER) STONES? DOT? $")


def parse_rules(
    ending: str | None,
    takes: str | None,
    variant: str | None = None,
    heaps: str | None = None,
) -> Rules:
    """Read the rules from a command's options, any of which may have been left out.

    `heaps` is read only to count them, since `takes` may give each its own.
    """
    name, end = variant or DEFAULT, Ending(ending or Ending.NORMAL)
    if not variant_named(name).has_options and (takes is not None or end is Ending.MISERE):
        field = Field.ENDING if end is Ending.MISERE else Field.TAKES
        raise NotationError(field, Problem.OPTION_OF_NIM, variant=name)
    if takes is None:
        return Rules(end, variant=name)
    heap_count = count_heaps(heaps) if heaps else None
    if english_name(short_tokens(takes, Field.TAKES).text) == "mixed":
        if heap_count == 1:
            raise NotationError(Field.TAKES, Problem.MIXED_NEEDS_HEAPS)
        return Rules(end, variant=name, mixed=True)
    each = parse_each_heaps_takes(takes, heap_count)
    if end is Ending.MISERE and any(one.rule is TakeRule.DIVISORS for one in each):
        raise NotationError(Field.ENDING, Problem.NO_MISERE)
    return Rules(end, each, name)


def parse_start(text: str, rules: Rules, limits: Limits | None = None) -> Position:
    """Read a position that has a move. The limits are by default those of play."""
    variant = variant_named(rules.variant)
    with in_terms_of(rules.variant):
        start = variant.start(parse_heaps(text, limits or variant.limits), rules)
        if start.is_over:
            smallest = min(takes.smallest for takes in rules.takes)
            problem = Problem.NO_MOVE_IN_SUM if rules.is_sum else Problem.NO_MOVE
            raise NotationError(Field.HEAPS, problem, text, smallest)
    return start


def parse_analysed(
    heaps: str, ending: str | None, takes: str | None, variant: str | None
) -> Position:
    """Read a position that is to be solved and not played, and so may be far bigger."""
    rules = parse_rules(ending, takes, variant, heaps)
    if rules.mixed:
        raise NotationError(Field.TAKES, Problem.MIXED_IS_RANDOM)
    return parse_start(heaps, rules, variant_named(rules.variant).analysis_limits)


def parse_heap(text: str, form: re.Pattern[str] = _HEAP_NAME) -> int:
    """Read a heap's letter or number as an index, which may lie outside the position."""
    tokens = short_tokens(text, Field.HEAP)
    found = tokens.match(form)
    if not found or len(tokens[found.start("name")]) > 2:
        problem = Problem.UNREADABLE if tokens.text else Problem.EMPTY
        raise NotationError(Field.HEAP, problem, tokens.text)
    return tokens.heap(found.start("name"))


def parse_count(text: str) -> int:
    """Read a number of stones typed into a form."""
    tokens = Tokens(text)
    if not tokens.text:
        raise NotationError(Field.COUNT, Problem.EMPTY)
    found = tokens.match(_COUNT)
    if not found:
        raise NotationError(Field.COUNT, why_not_a_number(tokens, 0), tokens.text)
    return number_up_to(ANALYZE.stones, tokens, found.start("count"), Field.COUNT)
