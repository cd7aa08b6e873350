"""Why typed input or a move was refused, and what would work."""

from bot.nim.notation import Field, NotationError, Problem
from bot.nim.position import IllegalMove, letter
from bot.ui.words import amounts, heap_choices, literal, plural, sentence

_ADVICE = {
    Field.HEAPS: "Give the heaps as whole numbers with spaces between, like `3 4 5`.",
    Field.TAKES: "Give takes as a range, like `1-3` for up to three, or a list like `1 3 4`.",
    Field.MOVES: "Give the moves as a list, like `3 from D, 1 from E`.",
    Field.HEAP: "Name one heap by its letter or number, like `B` or `2`.",
    Field.COUNT: "Press the button again, and type just the number to take, like `12`.",
}


def unreadable(error: NotationError) -> str:
    return f"{_cause(error)} {_ADVICE[error.field]}"


def _cause(error: NotationError) -> str:
    text = literal(error.text)
    match error.problem, error.field:
        case Problem.EMPTY, Field.COUNT:
            return "The box was empty."
        case Problem.EMPTY, _:
            return f"I found nothing to read in `{error.field.name.lower()}`."
        case Problem.UNREADABLE, Field.MOVES:
            return f"I can't read move {error.number}, {text}."
        case Problem.UNREADABLE, Field.HEAP:
            return f"{text} is not the name of a heap."
        case Problem.NEGATIVE, _:
            return f"{text} is negative, but a number of stones can't be."
        case Problem.RANGE_OR_LIST, _:
            return f"{text} could be a range or two heaps."
        case Problem.THOUSANDS_OR_LIST, _:
            return f"{text} could be one big heap or two. Leave out thousands separators."
        case Problem.TOO_MANY, _:
            return f"That is {error.text} heaps, and the most I can use here is {error.number}."
        case Problem.TOO_LARGE, Field.HEAPS:
            return f"{text} is too big: a heap here holds at most {error.number} stones."
        case Problem.TOO_LARGE, Field.TAKES:
            return f"{text} is too big: the largest take is {error.number}."
        case Problem.TOO_LARGE, _:
            return f"{text} is more than the heap holds."
        case Problem.NO_STONES, _:
            return f"{text} is all zeros: at least one heap needs a stone."
        case Problem.BACKWARDS, _:
            return f"{text} runs backwards."
        case Problem.ZERO_TAKE, _:
            return f"{text} includes 0, but a move takes at least one stone."
        case Problem.NEEDS_ONE, _:
            return f"{text} must include 1, so that the last stone can always be taken."
        case _:
            return f"{text} is not a whole number in plain digits."


def illegal(error: IllegalMove) -> str:
    reason = _obstacle(error)
    return f"Move {error.number} can't be played: {reason}" if error.number else sentence(reason)


def _obstacle(error: IllegalMove) -> str:
    position, (heap, stones) = error.position, error.move
    if position.is_over:
        return "the game is already over. End the list before it."
    if not 0 <= heap < len(position.heaps):
        name = f"{letter(heap)} (number {heap + 1})" if 0 <= heap < 26 else "by that name"
        return f"there is no heap {name}. Choose {heap_choices(position)}."
    name, size = letter(heap), position.heaps[heap]
    if size == 0:
        return f"heap {name} is empty. Choose {heap_choices(position)}."
    if stones < 1:
        cause = "a move takes at least one stone"
    elif stones > size:
        cause = f"heap {name} has only {plural(size, 'stone')}"
    else:
        cause = f"this game does not allow taking {stones}"
    return f"{cause}. You can take {amounts(position.rules.counts(size))} from {name}."
