"""Why typed input or a move was refused, and what would work."""

from bot.engine.position import IllegalMove, Position, letter
from bot.engine.reading.errors import Field, IllegalTypedMove, NotationError, Problem
from bot.engine.reading.move_lists import TypedMove
from bot.engine.take_rules import TakeRule
from bot.language import _, ngettext
from bot.ui.presenter import presenter, presenter_named
from bot.ui.spans import span
from bot.ui.vocabulary import rule_name
from bot.ui.words import listing, literal

# The sentences for these problems need no advice after them.
_SAY_WHAT_WORKS = {
    Problem.OPTION_OF_NIM,
    Problem.NO_MISERE,
    Problem.MIXED_NEEDS_HEAPS,
    Problem.NAME_OR_WORD,
}
_MISPRINTS = {Problem.MISPRINT, Problem.WRONG_NIM_SUM, Problem.WRONG_START}
_ABOUT_EACH_HEAP = {
    Problem.OVERLAP,
    Problem.NO_SUCH_HEAP,
    Problem.REPEATED,
    Problem.NO_TAKES,
    Problem.LISTS_AND_HEAPS,
    Problem.MIXED_IS_RANDOM,
}


def unreadable(error: NotationError) -> str:
    """Name the cause of a refusal, in the game's own words, and then say what would work."""
    cause = _move_cause(error) if error.field is Field.MOVES and error.number else _cause(error)
    look = presenter_named(error.variant)
    filled = look.misread(error) or cause.format(
        text=literal(error.text),
        number=error.number,
        count=error.text,
        heaps=span(error.heaps),
        says=literal(error.says),
        last=letter(error.number - 1) if error.problem is Problem.NO_SUCH_HEAP else "",
        option=error.field.name.lower(),
        game=look.name(),
    )
    if error.problem in _SAY_WHAT_WORKS:
        return filled
    if error.problem in _MISPRINTS:
        advice = _("If you copied it exactly, the source has a misprint. Mend it and try again.")
        return f"{filled} {advice}"
    if error.field is Field.TAKES and error.problem in _ABOUT_EACH_HEAP:
        advice = _("Give each heap its own takes like this: `A: 1-3, B: 1 3 4`.")
        return f"{filled} {advice}"
    return f"{filled} {look.how_to_type(error.field) or _advice(error.field)}"


def _advice(field: Field) -> str:
    match field:
        case Field.HEAPS:
            return _("Give the heaps as whole numbers with spaces between, like `3 4 5`.")
        case Field.TAKES | Field.ENDING:
            return _(
                "Give takes as a range like `1-3`, a list like `1 3 4`, or a rule: {rules}."
            ).format(rules=listing((f"`{rule_name(rule)}`" for rule in TakeRule), "or"))
        case Field.MOVES:
            return _("Give the moves as a list, like `2 from A, 1 from B`.")
        case Field.HEAP:
            return _("Name one heap by its letter or number, like `B` or `2`.")
        case Field.COUNT:
            return _("Press the button again, and type just the number to take, like `12`.")


def _cause(error: NotationError) -> str:
    match error.problem, error.field:
        case Problem.EMPTY, Field.COUNT:
            return _("The box was empty.")
        case Problem.EMPTY, _:
            return _("I found nothing to read in `{option}`.")
        case Problem.UNREADABLE, Field.HEAP:
            return _("{text} is not the name of a heap.")
        case Problem.UNREADABLE, Field.TAKES:
            return _("{text} is neither a whole number nor a rule that I know.")
        case Problem.NO_MISERE, _:
            return _(
                "`ending:misere` does not go with `takes:divisors`, where my method for it fails. "
                "Leave `ending` out."
            )
        case Problem.WRONG_START, _:
            return _("The table in `moves` starts from {says}, but `heaps` is {heaps}.")
        case Problem.WRONG_NIM_SUM, _:
            return _("The start does not add up: its nim-sum is {heaps}, but the row says {says}.")
        case Problem.DOTS, _:
            return _(
                "I can't tell what the dots in {text} stand for. Write out every number, or give "
                "equal steps and an end, like `1, 3, ..., 9`."
            )
        case Problem.OVERLAP, _:
            return _("{text} names some takes twice, as if they were for different heaps.")
        case Problem.NO_SUCH_HEAP, _:
            return _("`takes` names {text}, but the heaps here go no further than {last}.")
        case Problem.REPEATED, Field.TAKES:
            return _("`takes` names {text} twice.")
        case Problem.NO_TAKES, _:
            return _("`takes` names {text}, but does not say what may be taken from it.")
        case Problem.LISTS_AND_HEAPS, _:
            return _(
                "The number of lists in `takes` is {count}, but the number of heaps is {number}."
            )
        case Problem.MIXED_NEEDS_HEAPS, _:
            return _(
                "`takes:mixed` gives the heaps different takes, so it needs two heaps or more."
            )
        case Problem.MIXED_IS_RANDOM, _:
            return _("`takes:mixed` draws takes at random, but an analysis must know them.")
        case Problem.NO_MOVE_IN_SUM, _:
            return _("There is no move from {text}: every heap is too small for its takes.")
        case Problem.NEGATIVE, _:
            return _("{text} is negative, but a number of stones can't be.")
        case Problem.RANGE_OR_LIST, _:
            return _("{text} could be a range or two heaps.")
        case Problem.THOUSANDS_OR_LIST, _:
            return _("{text} could be one big heap or two. Leave out thousands separators.")
        case Problem.BINARY, _:
            return _("{text} looks like binary. Use ordinary numbers: 5, not 101.")
        case Problem.MISLABELLED, _:
            return _(
                "{text} comes in place {number}, but is not labelled as that heap. "
                "Label every heap in order, from A or from 1, or label none."
            )
        case Problem.TOO_MANY, _:
            return ngettext(
                "That is {count} heap, and the most I can use here is {number}.",
                "That is {count} heaps, and the most I can use here is {number}.",
                int(error.text),
            )
        case Problem.TOO_LARGE, Field.HEAPS:
            return ngettext(
                "{text} is too big: a heap here holds at most {number} stone.",
                "{text} is too big: a heap here holds at most {number} stones.",
                error.number,
            )
        case Problem.TOO_LARGE, Field.TAKES:
            return _("{text} is too big: the largest take is {number}.")
        case Problem.TOO_LARGE, _:
            return _("{text} is more than the heap holds.")
        case Problem.TOO_LONG, _:
            return _("{text} is far too long.")
        case Problem.NO_STONES, _:
            return _("{text} is all zeros: at least one heap needs a stone.")
        case Problem.BACKWARDS, _:
            return _("{text} runs backwards.")
        case Problem.ZERO_TAKE, _:
            return _("{text} includes 0, but a move takes at least one stone.")
        case Problem.NO_MOVE, _:
            return _("There is no move from {text}: some heap needs {number} or more stones.")
        case Problem.OPTION_OF_NIM, Field.ENDING:
            return _(
                "`ending:misere` belongs to Nim. In {game}, the last move always wins, so leave "
                "`ending` out."
            )
        case Problem.OPTION_OF_NIM, _:
            return _("`takes` belongs to Nim. {game} has its own moves, so leave `takes` out.")
        case _:
            return _("{text} is not a whole number in plain digits.")


def _move_cause(error: NotationError) -> str:
    match error.problem:
        case Problem.WHICH_HEAP:
            return _("Move {number}, {text}, does not say which heap of {heaps} to take from.")
        case Problem.THOUSANDS_OR_LIST:
            return _(
                "Move {number}, {text}, could be one move or two. "
                "Leave out thousands separators, and put a space after a comma."
            )
        case Problem.TOO_MANY:
            return _("Move {number}, {text}, splits the game into more parts than I can follow.")
        case Problem.MISNUMBERED:
            return _(
                "{text} is move {number} of this list, but carries another number. "
                "Is a move missing or out of order?"
            )
        case Problem.OUT_OF_TURN:
            return _("Move {number}, {text}, is played out of turn. Is a move missing?")
        case Problem.WRONG_BEFORE:
            return _("Move {number}, {text}, starts from the wrong heaps: they are {heaps}.")
        case Problem.MISPRINT:
            return _(
                "Move {number}, {text}, does not add up: it leaves {heaps}, "
                "but the row says {says}."
            )
        case Problem.WRONG_NIM_SUM:
            return _(
                "Move {number}, {text}, does not add up: it leaves a nim-sum of {heaps}, "
                "but the row says {says}."
            )
        case Problem.UNKNOWN_WORD:
            return _("I don't know the word {says} in move {number}, {text}.")
        case Problem.NAME_OR_WORD:
            return _(
                "I don't know the word {says} in move {number}, {text}. If it is a name, give it "
                "a capital, and name the same two players in turn before every move."
            )
        case Problem.NOT_ONE_MOVE:
            return _(
                "Move {number}, {text}, is not one move from {heaps}. "
                "Exactly one heap must shrink, and an emptied heap stays as a 0."
            )
        case _:
            return _("I can't read move {number}, {text}.")


def illegal(error: IllegalMove) -> str:
    """Say why a move cannot be played and, in a list of moves, which one it is."""
    if isinstance(error, IllegalTypedMove):
        blame = _("Move {number}, {text}, can't be played.").format(
            number=error.number, text=literal(error.text)
        )
    elif error.number:
        blame = _("Move {number} can't be played.").format(number=error.number)
    else:
        return _obstacle(error)
    return f"{blame} {_obstacle(error)}"


def _obstacle(error: IllegalMove) -> str:
    if error.position.is_over:
        return _("The game is already over. End the list before it.")
    return presenter(error.position.rules).obstacle(error)


def note_on_heaps(start: Position) -> str | None:
    """Point out that `1357` was read as one heap, which in plain Nim is seldom what is meant."""
    digits = str(start.heaps[0])
    is_plain = len(start.heaps) == 1 and start.variant.is_plain(start.rules)
    if not is_plain or len(digits) < 3 or "0" in digits:
        return None
    return _("I read {heap} as one heap. For separate heaps, put spaces between: {heaps}.").format(
        heap=span(start.heaps), heaps=span(tuple(map(int, digits)))
    )


def note_on(moves: list[TypedMove]) -> str | None:
    """Say how a list was read, if it starts late or a heap's number could have been a size."""
    if moves and moves[0].left_out:
        return _(
            "Your list starts at move {number}, so I took `heaps` as the position just before it."
        ).format(number=moves[0].left_out + 1)
    for number, typed in enumerate(moves, 1):
        named = typed.move.heap
        other_sizes = (size for heap, size in enumerate(typed.before.heaps) if heap != named)
        if typed.by_number and named + 1 in other_sizes:
            return _(
                "I read move {number}, {text}, as taking from heap {heap}: "
                "a number names a heap by its place, not by its size."
            ).format(number=number, text=literal(typed.text), heap=letter(named))
    return None
