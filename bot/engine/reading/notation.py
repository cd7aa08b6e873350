"""Reading heaps, takes and moves as people type them. What is ambiguous is refused."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from bot.engine.position import Position, variant_named
from bot.engine.reading.errors import Field, NotationError, Problem, in_terms_of
from bot.engine.reading.tokens import Tokens, pattern
from bot.engine.rules import ANALYZE, DEFAULT, PLAY, Ending, Limits, Rules
from bot.engine.take_rules import TakeRule, counts_under
from bot.engine.takes import Takes

LARGEST_TAKE = 25
_LONGEST = 1000
_RULE_NAMED = {rule.replace(" ", ""): rule for rule in TakeRule}

_SEPARATORS = "(?: [COMMA AND] | CLOSE? DOT $)*"
_DASHED_LIST = pattern(f"NUMBER (?: DASH NUMBER){{2,}} {_SEPARATORS} $")
# A dot, an apostrophe or a typesetter's space, as other languages write thousands.
_GROUPED_DIGITS = re.compile(r"(?<![\d.])\d{1,2}[.'’\u00a0\u2009\u202f]\d{3}(?!\d)")
_SPACED_LIST = re.compile(r"\d[\u00a0\u2009\u202f]\d{1,2}(?!\d)")  # so they part heaps
_NEGATIVE = pattern("NEGATIVE")
_BLAMELESS = pattern("(?: HEAP? LETTER | HEAP NUMBER) [COLON HOLDS] (?= .) | UP_TO (?! NUMBER | $)")

_HEAPS_OPENING = pattern(
    "(?: (?: HEAPS [COLON HOLDS]? | HEAP [COLON HOLDS]) OPEN? | LETTER COLON OPEN"
    # In German and French the plural is the singular.
    f"  | HEAP (?= NUMBER [COMMA AND] | NUMBER{{3}}))? {_SEPARATORS}"
)
_LABEL = (
    "(?: HEAP? (?= LETTER) | HEAP (?= NUMBER [COLON HOLDS]))"
    "(?P<label> .) [COLON HOLDS DASH DOT OPEN CLOSE]?"
)
_HEAP_SIZE = pattern(
    f"(?: {_LABEL})? (?P<size> NUMBER) (?P<range> [DASH TO] NUMBER)? STONES?"
    f"(?(label) DRAWING* CLOSE?) {_SEPARATORS}"
)

_TAKES_OPENING = pattern("[TAKE TOOK]? (?: LETTER (?= [COLON OPEN]))? COLON? OPEN? FROM? COMMA*")
_CHAINED_TAKES = pattern(f"NUMBER (?: [DASH TO] NUMBER){{2,}} {_SEPARATORS} $")
_BOUNDS = [
    pattern("(?P<low> NUMBER)? [UP_TO TO] COLON? (?P<high> NUMBER) STONES? DOT? $"),
    pattern("BETWEEN (?P<low> NUMBER) AND (?P<high> NUMBER) STONES? DOT? $"),
]
_TAKE_RANGE = pattern(
    "(?P<low> NUMBER) (?: [DASH TO] (?P<high> NUMBER))? STONES? (?: [COMMA AND OR] | CLOSE? DOT $)*"
)

# Phones can send an autocomplete's label, `B (4 stones)`, in place of its value.
_HEAP_NAME = pattern("(?: HEAP COLON?)? (?P<name> [LETTER NUMBER]) (?: OPEN NUMBER STONES)? DOT? $")
_COUNT = pattern("[TAKE TOOK]? (?P<count> NUMBER) STONES? DOT? $")


def _tokens(text: str, field: Field) -> Tokens:
    """These are read on the event loop, so thousands of characters are refused unread."""
    text = " ".join(text.split())
    if len(text) > _LONGEST and not text.isdecimal():
        raise NotationError(field, Problem.TOO_LONG, text)
    return Tokens(text)


def _number(tokens: Tokens, at: int, field: Field, largest: int) -> int:
    if (number := tokens.number(at)) > largest:
        raise NotationError(field, Problem.TOO_LARGE, tokens[at], largest)
    return number


def _not_a_number(tokens: Tokens, at: int) -> Problem:
    return Problem.NEGATIVE if tokens.match(_NEGATIVE, at) else Problem.UNREADABLE


def _items(tokens: Tokens, at: int, item: re.Pattern[str], field: Field) -> Iterator[re.Match[str]]:
    """Every item of a list, which must hold nothing else."""
    while at < len(tokens):
        if not (found := tokens.match(item, at)):
            at = tokens.skip(_BLAMELESS, at)
            raise NotationError(field, _not_a_number(tokens, at), tokens.word(at))
        yield found
        at = found.end()


def _sizes(tokens: Tokens) -> list[int]:
    """The indexes of the tokens that give the heaps' sizes."""
    at = tokens.skip(_HEAPS_OPENING, 0)
    if tokens.match(_DASHED_LIST, at):  # with only two numbers it could be a range
        return tokens.numbers(at, len(tokens))
    items = list(_items(tokens, at, _HEAP_SIZE, Field.HEAPS))
    for heap, item in enumerate(items):
        size, label = item.start("size"), item.start("label")
        if item["range"]:
            text = tokens.quote(size, item.end("range"))
            raise NotationError(Field.HEAPS, Problem.RANGE_OR_LIST, text)
        if item["label"] and not items[0]["label"]:  # such as `3 x 4`
            raise NotationError(Field.HEAPS, Problem.UNREADABLE, tokens.word(label))
        if items[0]["label"] and not (item["label"] and tokens.heap(label) == heap):
            text = tokens.quote(item.start(), size + 1)
            raise NotationError(Field.HEAPS, Problem.MISLABELLED, text, heap + 1)
    return [item.start("size") for item in items]


def _refuse_other_numerals(text: str, sizes: list[str], limits: Limits) -> None:
    # The look-behind keeps this linear: without it, every digit of a long run starts a scan.
    thousands = re.search(r"(?<!\d)\d+[, ]+0\d\d\b", text)
    if not thousands and limits.stones >= 1000:
        thousands = re.search(r"(?<![\d,])\d{1,3},\d{3}(?!,?\d)", text)
    binary = (
        set("".join(sizes)) <= {"0", "1"}
        and any(len(size) > 1 and size.startswith("0") for size in sizes)
        and any("1" in size[:-1] for size in sizes)  # or else both readings agree
    )
    if binary and (not thousands or len(set(map(len, sizes))) == 1):
        raise NotationError(Field.HEAPS, Problem.BINARY, text)
    if thousands:
        raise NotationError(Field.HEAPS, Problem.THOUSANDS_OR_LIST, thousands[0])


def parse_heaps(text: str, limits: Limits = PLAY) -> tuple[int, ...]:
    """Read heap sizes such as `3 4 5`, `[3, 4, 5]`, `3-4-5` or `A: 3 B: 4`."""
    tokens = _tokens(text, Field.HEAPS)
    if grouped := _GROUPED_DIGITS.search(tokens.text if _SPACED_LIST.search(text) else text):
        raise NotationError(Field.HEAPS, Problem.THOUSANDS_OR_LIST, grouped[0])
    sizes = _sizes(tokens)
    _refuse_other_numerals(tokens.text, [tokens[at] for at in sizes], limits)
    heaps = tuple(_number(tokens, at, Field.HEAPS, limits.stones) for at in sizes)
    if not heaps:
        raise NotationError(Field.HEAPS, Problem.EMPTY)
    if len(heaps) > limits.heaps:
        raise NotationError(Field.HEAPS, Problem.TOO_MANY, str(len(heaps)), limits.heaps)
    if not any(heaps):
        raise NotationError(Field.HEAPS, Problem.NO_STONES, tokens.text)
    return heaps


def _takes(tokens: Tokens) -> Iterator[int]:
    def take(at: int) -> int:
        return _number(tokens, at, Field.TAKES, LARGEST_TAKE)

    at = tokens.skip(_TAKES_OPENING, 0)
    if tokens.match(_CHAINED_TAKES, at):
        yield from map(take, tokens.numbers(at, len(tokens)))
        return
    up_to = next(filter(None, (tokens.match(form, at) for form in _BOUNDS)), None)
    for item in [up_to] if up_to else _items(tokens, at, _TAKE_RANGE, Field.TAKES):
        high = take(item.start("high" if item["high"] else "low"))
        low = take(item.start("low")) if item["low"] else min(1, high)
        if low > high:
            text = tokens.quote(item.start(), item.end("high"))
            raise NotationError(Field.TAKES, Problem.BACKWARDS, text)
        yield from range(low, high + 1)


def parse_takes(text: str) -> tuple[int, ...]:
    """Read move sizes such as `1-3`, `up to 3`, `1 3 4` or `1-3, 5`."""
    tokens = _tokens(text, Field.TAKES)
    if not (takes := set(_takes(tokens))):
        raise NotationError(Field.TAKES, Problem.EMPTY)
    if 0 in takes:
        raise NotationError(Field.TAKES, Problem.ZERO_TAKE, tokens.text)
    return tuple(sorted(takes))


def _folded(name: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def learn_rule_names(rule: TakeRule, names: Iterable[str]) -> None:
    _RULE_NAMED.update(dict.fromkeys(map(_folded, names), rule))


def _rule_named(text: str) -> TakeRule | None:
    tokens = _tokens(text, Field.TAKES)
    at = tokens.skip(_TAKES_OPENING, 0)
    if tokens.text.rstrip(" })]").endswith(("…", "...")):  # as a board lists them: 1, 4, 9, 16…
        listed = tuple(map(tokens.number, tokens.numbers(at, len(tokens))))
        fitting = (
            r
            for r in TakeRule
            if len(listed) > 3 and not r.depends_on_heap and counts_under(r, listed[-1]) == listed
        )
        if rule := next(fitting, None):
            return rule
    whole = _RULE_NAMED.get(_folded(tokens.text))
    return whole or (
        _RULE_NAMED.get(_folded(tokens.quote(at, len(tokens)))) if at < len(tokens) else None
    )


def parse_rules(ending: str | None, takes: str | None, variant: str | None = None) -> Rules:
    """The rules for a command's options, any of which may have been left out."""
    name, end = variant or DEFAULT, Ending(ending or Ending.NORMAL)
    if not variant_named(name).has_options and (takes is not None or end is Ending.MISERE):
        field = Field.ENDING if end is Ending.MISERE else Field.TAKES
        raise NotationError(field, Problem.OPTION_OF_NIM, variant=name)
    if takes is None or not (rule := _rule_named(takes)):
        return Rules(end, (Takes(() if takes is None else parse_takes(takes)),), name)
    if rule is TakeRule.DIVISORS and end is Ending.MISERE:
        raise NotationError(Field.ENDING, Problem.NO_MISERE)
    return Rules(end, (Takes(rule=rule),), name)


def parse_start(text: str, rules: Rules, limits: Limits | None = None) -> Position:
    """Read a position that has a move. The limits are by default those of play."""
    variant = variant_named(rules.variant)
    with in_terms_of(rules.variant):
        start = variant.start(parse_heaps(text, limits or variant.limits), rules)
        if start.is_over:
            smallest = min(takes.smallest for takes in rules.takes)
            raise NotationError(Field.HEAPS, Problem.NO_MOVE, text, smallest)
    return start


def parse_heap(text: str) -> int:
    """Read a heap's letter or number as an index, which may lie outside the position."""
    tokens = _tokens(text, Field.HEAP)
    found = tokens.match(_HEAP_NAME)
    if not found or len(tokens[found.start("name")]) > 2:
        problem = Problem.UNREADABLE if tokens.text else Problem.EMPTY
        raise NotationError(Field.HEAP, problem, tokens.text)
    return tokens.heap(found.start("name"))


def parse_count(text: str) -> int:
    """Read a number of stones typed into a form."""
    tokens = Tokens(text)
    if not tokens.text:
        raise NotationError(Field.COUNT, Problem.EMPTY)
    if not (found := tokens.match(_COUNT)):
        raise NotationError(Field.COUNT, _not_a_number(tokens, 0), tokens.text)
    return _number(tokens, found.start("count"), Field.COUNT, ANALYZE.stones)
