"""Why typed input or a move was refused, and what would work."""

from bot.engine.position import IllegalMove, Position, letter
from bot.engine.reading.errors import Field, NotationError, Problem
from bot.engine.reading.move_lists import TypedMove
from bot.engine.take_rules import TakeRule
from bot.language import N_, _, ngettext
from bot.ui.presenter import Misreadings, presenter, presenter_named
from bot.ui.screen import sentences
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
_MISPRINTS = {Problem.MISPRINT, Problem.WRONG_NIM_SUM, Problem.WRONG_START, Problem.WRONG_START_SUM}
_ABOUT_EACH_HEAP = {
    Problem.OVERLAP,
    Problem.NO_SUCH_HEAP,
    Problem.REPEATED,
    Problem.NO_TAKES,
    Problem.LISTS_AND_HEAPS,
    Problem.MIXED_IS_RANDOM,
}
_CAUSES: Misreadings = {
    (Problem.EMPTY, Field.COUNT): N_("The box was empty."),
    Problem.EMPTY: N_("I found nothing to read in `{option}`."),
    (Problem.UNREADABLE, Field.HEAP): N_("{text} is not the name of a heap."),
    (Problem.UNREADABLE, Field.TAKES): N_(
        "{text} is neither a whole number nor a rule that I know."
    ),
    Problem.NO_MISERE: N_(
        "`ending:misere` does not go with `takes:divisors`, where my method for it fails. "
        "Leave `ending` out."
    ),
    Problem.WRONG_START: N_("The table in `moves` starts from {says}, but `heaps` is {heaps}."),
    Problem.WRONG_START_SUM: N_(
        "The start does not add up: its nim-sum is {heaps}, but the row says {says}."
    ),
    Problem.DOTS: N_(
        "I can't tell what the dots in {text} stand for. Write out every number, or give "
        "equal steps and an end, like `1, 3, ..., 9`."
    ),
    Problem.OVERLAP: N_("{text} names some takes twice, as if they were for different heaps."),
    Problem.NO_SUCH_HEAP: N_("`takes` names {text}, but the heaps here go no further than {last}."),
    (Problem.REPEATED, Field.TAKES): N_("`takes` names {text} twice."),
    Problem.NO_TAKES: N_("`takes` names {text}, but does not say what may be taken from it."),
    Problem.LISTS_AND_HEAPS: N_(
        "The number of lists in `takes` is {count}, but the number of heaps is {number}."
    ),
    Problem.MIXED_NEEDS_HEAPS: N_(
        "`takes:mixed` gives the heaps different takes, so it needs two heaps or more."
    ),
    Problem.MIXED_IS_RANDOM: N_(
        "`takes:mixed` draws takes at random, but an analysis must know them."
    ),
    Problem.NO_MOVE_IN_SUM: N_(
        "There is no move from {text}: every heap is too small for its takes."
    ),
    Problem.NEGATIVE: N_("{text} is negative, but a number of stones can't be."),
    Problem.RANGE_OR_LIST: N_("{text} could be a range or two heaps."),
    Problem.THOUSANDS_OR_LIST: N_(
        "{text} could be one big heap or two. Leave out thousands separators."
    ),
    Problem.BINARY: N_("{text} looks like binary. Use ordinary numbers: 5, not 101."),
    Problem.MISLABELLED: N_(
        "{text} comes in place {number}, but is not labelled as that heap. "
        "Label every heap in order, from A or from 1, or label none."
    ),
    Problem.TOO_MANY: lambda error: ngettext(
        "That is {count} heap, and the most I can use here is {number}.",
        "That is {count} heaps, and the most I can use here is {number}.",
        int(error.text),
    ),
    (Problem.TOO_LARGE, Field.HEAPS): lambda error: ngettext(
        "{text} is too big: a heap here holds at most {number} stone.",
        "{text} is too big: a heap here holds at most {number} stones.",
        error.number,
    ),
    (Problem.TOO_LARGE, Field.TAKES): N_("{text} is too big: the largest take is {number}."),
    Problem.TOO_LARGE: N_("{text} is more than the heap holds."),
    Problem.TOO_LONG: N_("{text} is far too long."),
    Problem.NO_STONES: N_("{text} is all zeros: at least one heap needs a stone."),
    Problem.BACKWARDS: N_("{text} runs backwards."),
    Problem.ZERO_TAKE: N_("{text} includes 0, but a move takes at least one stone."),
    Problem.NO_MOVE: N_("There is no move from {text}: some heap needs {number} or more stones."),
    (Problem.OPTION_OF_NIM, Field.ENDING): N_(
        "`ending:misere` belongs to Nim. In {game}, the last move always wins, so leave "
        "`ending` out."
    ),
    Problem.OPTION_OF_NIM: N_(
        "`takes` belongs to Nim. {game} has its own moves, so leave `takes` out."
    ),
    Problem.UNREADABLE: N_("{text} is not a whole number in plain digits."),
    # The rest are about one move of a list.
    Problem.WHICH_HEAP: N_(
        "Move {number}, {text}, does not say which heap of {heaps} to take from."
    ),
    (Problem.THOUSANDS_OR_LIST, Field.MOVES): N_(
        "Move {number}, {text}, could be one move or two. "
        "Leave out thousands separators, and put a space after a comma."
    ),
    (Problem.TOO_MANY, Field.MOVES): N_(
        "Move {number}, {text}, splits the game into more parts than I can follow."
    ),
    Problem.MISNUMBERED: N_(
        "{text} is move {number} of this list, but carries another number. "
        "Is a move missing or out of order?"
    ),
    Problem.OUT_OF_TURN: N_("Move {number}, {text}, is played out of turn. Is a move missing?"),
    Problem.WRONG_BEFORE: N_(
        "Move {number}, {text}, starts from the wrong heaps: they are {heaps}."
    ),
    Problem.MISPRINT: N_(
        "Move {number}, {text}, does not add up: it leaves {heaps}, but the row says {says}."
    ),
    Problem.WRONG_NIM_SUM: N_(
        "Move {number}, {text}, does not add up: it leaves a nim-sum of {heaps}, "
        "but the row says {says}."
    ),
    Problem.UNKNOWN_WORD: N_("I don't know the word {says} in move {number}, {text}."),
    Problem.NAME_OR_WORD: N_(
        "I don't know the word {says} in move {number}, {text}. If it is a name, give it "
        "a capital, and name the same two players in turn before every move."
    ),
    Problem.NOT_ONE_MOVE: N_(
        "Move {number}, {text}, is not one move from {heaps}. "
        "Exactly one heap must shrink, and an emptied heap stays as a 0."
    ),
    (Problem.UNREADABLE, Field.MOVES): N_("I can't read move {number}, {text}."),
}
_HOW_TO_TYPE = {
    Field.HEAPS: N_("Give the heaps as whole numbers with spaces between, like `3 4 5`."),
    Field.TAKES: N_("Give takes as a range like `1-3`, a list like `1 3 4`, or a rule: {rules}."),
    Field.MOVES: N_("Give the moves as a list, like `2 from A, 1 from B`."),
    Field.HEAP: N_("Name one heap by its letter or number, like `B` or `2`."),
    Field.COUNT: N_("Press the button again, and type just the number to take, like `12`."),
}


def unreadable(error: NotationError) -> str:
    """Name the cause of a refusal, in the game's own words, and then say what would work."""
    look = presenter_named(error.variant)
    causes = _CAUSES | look.misreadings
    cause = causes.get((error.problem, error.field)) or causes[error.problem]
    filled = (_(cause) if isinstance(cause, str) else cause(error)).format(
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
    elif error.field is Field.TAKES and error.problem in _ABOUT_EACH_HEAP:
        advice = _("Give each heap its own takes like this: `A: 1-3, B: 1 3 4`.")
    else:
        rules = listing((f"`{rule_name(rule)}`" for rule in TakeRule), "or")
        advice = _((_HOW_TO_TYPE | look.how_to_type)[error.field]).format(rules=rules)
    return f"{filled} {advice}"


def illegal(error: IllegalMove) -> str:
    """Say why a move cannot be played and, in a list of moves, which one it is."""
    if error.position.is_over:
        obstacle = _("The game is already over. End the list before it.")
    else:
        obstacle = presenter(error.position.rules).obstacle(error)
    blame = _("Move {number}, {text}, can't be played.")
    return sentences(
        blame.format(number=error.number, text=literal(error.text)) if error.number else None,
        obstacle,
    )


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
