"""Reading the sizes of the heaps."""

import re
from collections.abc import Sequence

from bot.engine.reading.errors import Field, NotationError, Problem
from bot.engine.reading.lists import items, number_up_to, short_list, short_tokens
from bot.engine.reading.tokens import Tokens, pattern
from bot.engine.rules import ANALYZE, PLAY, Limits

_SEPARATORS = "(?: [COMMA AND] | PLUS (?= .) | CLOSE? DOT $)*"
_OPENING = pattern(
    "(?: [WHO FROM]? (?: [HEAPS SQUARE] [COLON HOLDS]? | HEAP [COLON HOLDS]) OPEN?"
    "  | LETTER COLON OPEN"
    # In German and French the word for heaps is also the word for one heap.
    f"  | HEAP (?= NUMBER [COMMA AND PLUS] | NUMBER{{3}}))? {_SEPARATORS}"
)
_LABEL = (
    "(?: HEAP? (?= LETTER) | HEAP (?= NUMBER [COLON HOLDS]))"
    "(?P<label> .) [COLON HOLDS DASH DOT OPEN CLOSE]?"
)
_HEAP = pattern(
    f"(?: {_LABEL})? (?P<size> NUMBER) (?P<range> [DASH TO] NUMBER)? [STONES SQUARE]?"
    f"(?(label) [DRAWING CLEAR]* CLOSE?) {_SEPARATORS}"
)

# Other languages mark thousands with a dot, an apostrophe or a no-break space.
_GROUPED_DIGITS = re.compile(r"(?<![\d.])\d{1,2}[.'’\u00a0\u2009\u202f]\d{3}(?!\d)")
# A no-break space before a short number shows that such spaces only separate the heaps.
_SPACED_LIST = re.compile(r"\d[\u00a0\u2009\u202f]\d{1,2}(?!\d)")


def parse_heaps(text: str, limits: Limits = PLAY) -> tuple[int, ...]:
    """Read heap sizes such as `3 4 5`, `[3, 4, 5]`, `3+4+5`, `A: 3 B: 4` or `1, 3, ..., 9`."""
    tokens = short_tokens(text, Field.HEAPS)
    _refuse_other_numerals(text, tokens.text, limits)
    heaps = _sizes(tokens, limits.stones)
    if not heaps:
        raise NotationError(Field.HEAPS, Problem.EMPTY)
    if len(heaps) > limits.heaps:
        raise NotationError(Field.HEAPS, Problem.TOO_MANY, str(len(heaps)), limits.heaps)
    if not any(heaps):
        raise NotationError(Field.HEAPS, Problem.NO_STONES, tokens.text)
    return tuple(heaps)


def count_heaps(text: str) -> int | None:
    """Count the heaps, up to one more than anything allows."""
    try:
        heaps = _sizes(short_tokens(text, Field.HEAPS), ANALYZE.stones)
    except NotationError:
        return None  # `parse_heaps` will refuse them, and it knows which limits apply.
    return min(len(heaps), ANALYZE.heaps + 1)


def _sizes(tokens: Tokens, largest: int) -> Sequence[int]:
    at = tokens.skip(_OPENING, 0)
    spelled_out = short_list(tokens, at, largest, Field.HEAPS)
    if spelled_out:
        return spelled_out
    heaps = list(items(tokens, at, _HEAP, Field.HEAPS))
    for index, heap in enumerate(heaps):
        size, label = heap.start("size"), heap.start("label")
        if heap["range"]:
            text = tokens.quote(size, heap.end("range"))
            raise NotationError(Field.HEAPS, Problem.RANGE_OR_LIST, text)
        if heap["label"] and not heaps[0]["label"]:  # Such as `3 x 4`, or `1e2`.
            raise NotationError(Field.HEAPS, Problem.UNREADABLE, tokens.word(label))
        if heaps[0]["label"] and not (heap["label"] and tokens.heap(label) == index):
            text = tokens.quote(heap.start(), size + 1)
            raise NotationError(Field.HEAPS, Problem.MISLABELLED, text, index + 1)
    return [number_up_to(largest, tokens, heap.start("size"), Field.HEAPS) for heap in heaps]


def _refuse_other_numerals(typed: str, text: str, limits: Limits) -> None:
    """Refuse what looks like binary, or like one number with its thousands set apart."""
    sizes = re.findall(r"(?<!\d)\d+(?!\d| ?[:=])", text)  # The 2 of `Row 2:` is no size.
    # The look-behind keeps this linear: without it, every digit of a long run starts a scan.
    thousands = re.search(r"(?<!\d)\d+[, ]+0\d\d\b", text)
    thousands = _GROUPED_DIGITS.search(text if _SPACED_LIST.search(typed) else typed) or thousands
    if not thousands and limits.stones >= 1000:
        thousands = re.search(r"(?<![\d,])\d{1,3},\d{3}(?!,?\d)", text)
    binary = (
        set("".join(sizes)) <= {"0", "1"}
        and any(len(size) > 1 and size.startswith("0") for size in sizes)
        and any("1" in size[:-1] for size in sizes)  # Otherwise both readings agree.
    )
    if binary and (not thousands or len(set(map(len, sizes))) == 1):
        raise NotationError(Field.HEAPS, Problem.BINARY, text)
    if thousands:
        raise NotationError(Field.HEAPS, Problem.THOUSANDS_OR_LIST, thousands[0])
