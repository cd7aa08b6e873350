"""How Kayles looks and is spoken of."""

from PIL.Image import Image

from bot.engine.analysis import Assessment, Reason
from bot.engine.pairing import pair_up
from bot.engine.position import IllegalMove, Position, letter
from bot.engine.reading.errors import Field, Problem
from bot.engine.rules import Rules
from bot.games.kayles.picture import draw_pins
from bot.games.kayles.rules import VARIANT, Knock, pins_name, run_value, runs, standing_pins
from bot.language import N_, _, ngettext
from bot.ui import words
from bot.ui.presenter import Misreadings, Piece, Presenter
from bot.ui.screen import sentences
from bot.ui.spans import spaced, span

_MOST_KEYCAPS = 8  # A row of more emoji than this would wrap on a phone.
_MOST_TWINS_NAMED = 2
_MOST_RUNS_NAMED = 7
_MISREADINGS: Misreadings = {
    (Problem.UNREADABLE, Field.HEAP): N_("{text} is not the name of a pin."),
    (Problem.NOT_ONE_MOVE, Field.HEAP): N_("{text} does not agree with `count:{number}`."),
    Problem.NEGATIVE: N_("{text} is negative, but a number of pins can't be."),
    Problem.RANGE_OR_LIST: N_("{text} could be a range or two rows."),
    Problem.THOUSANDS_OR_LIST: N_(
        "{text} could be one long row or two. Leave out thousands separators."
    ),
    Problem.MISLABELLED: N_(
        "{text} comes in place {number}, but is not labelled as that row. "
        "Label every row in order, from A or from 1, or label none."
    ),
    Problem.TOO_MANY: lambda error: ngettext(
        "That is {count} row, and the most I can use here is {number}.",
        "That is {count} rows, and the most I can use here is {number}.",
        int(error.text),
    ),
    (Problem.TOO_LARGE, Field.HEAPS): lambda error: ngettext(
        "{text} is too long: a row here holds at most {number} pin.",
        "{text} is too long: a row here holds at most {number} pins.",
        error.number,
    ),
    Problem.NO_STONES: N_("{text} is all zeros: at least one row needs a pin."),
    Problem.WRONG_BEFORE: N_(
        "Move {number}, {text}, starts from the wrong runs: they are {heaps}."
    ),
    Problem.NOT_ONE_MOVE: N_("Move {number}, {text}, does not say which pins fell."),
}
_HOW_TO_TYPE = {
    Field.HEAPS: N_("Give the number of pins in each row, with spaces between, like `5 7`."),
    Field.MOVES: N_("Name the pins that fall in each move, like `B3, A1-2`."),
    Field.HEAP: N_("Name a pin by its row and number: `count:2 heap:B3` knocks down B3-4."),
}


class KaylesPresenter(Presenter):
    moves_can_split = True
    misreadings, how_to_type = _MISREADINGS, _HOW_TO_TYPE

    def name(self) -> str:
        return _("Kayles")

    def move_type(self) -> type:
        return Knock

    def spoken(self, move: Knock) -> str:
        return str(move)

    def rule(self, rules: Rules) -> str:
        return _("Knock down one pin, or two side by side")

    def rows(self, position: Position, start: Position) -> str:
        """Each pin is drawn as its number, and a gap is as wide as a pin."""
        standing = standing_pins(position)
        lengths = {row: pins[-1] for row, pins in standing_pins(start).items()}
        roomy = max(lengths.values()) <= _MOST_KEYCAPS

        def drawn(row: int, pin: int) -> str:
            if pin not in standing.get(row, ()):
                return "➖" if roomy else "・"
            return f"{pin}\ufe0f\u20e3" if roomy else chr(ord("①") + pin - 1)

        return "\n".join(
            f"`{letter(row)}` {''.join(drawn(row, pin) for pin in range(1, length + 1))}"
            for row, length in lengths.items()
        )

    def column(self) -> str:
        return _("runs")

    def numbers(self, position: Position) -> str:
        return _("unbroken runs {runs}").format(runs=span(position.heaps))

    def label(self, move: Knock) -> str:
        return _("Knock down {move}").format(move=move)

    def menu_title(self, position: Position, heap: int) -> str:
        return _("Knock down in row {row}").format(row=letter(heap))

    def played(self, player: str, move: Knock) -> str:
        if isinstance(player, words.You):
            return _("you knocked down {move}").format(move=move)
        return _("{player} knocked down {move}").format(player=player, move=move)

    def suggestions(self, position: Position) -> dict[str, str]:
        pins = [pins_name(run.row, pin) for run in runs(position).values() for pin in run.pins]
        return {pin: pin for pin in pins}

    def which_heap(self, position: Position) -> str:
        return _(
            "Which pin? Put it in `heap`, like `{pin}`. With `count:2`, the pin to its right falls "
            "too."
        ).format(pin=next(VARIANT.moves(position)))

    def obstacle(self, error: IllegalMove) -> str:
        row, count, first = error.move
        every = runs(error.position).values()
        left = [run for run in every if run.row == row]
        if count not in (1, 2):
            return _("A move knocks down one pin, or two side by side.")
        if not left:
            return _("No pin stands in row {row}. Choose row {rows}.").format(
                row=letter(row), rows=words.letters(sorted({run.row for run in every}), "or")
            )
        cause = (
            _("{pin} can only fall alone or with a pin to its left: no pin stands at {next}.")
            if any(first in run.pins for run in left)
            else _("No pin stands at {pin}.")
        )
        cause = cause.format(pin=pins_name(row, first), next=pins_name(row, first + 1))
        if len(left) > _MOST_RUNS_NAMED:
            return cause
        still = _("Row {row} still has {runs}.").format(
            row=letter(row), runs=words.listing(map(str, left))
        )
        return f"{cause} {still}"

    def pieces(self, position: Position) -> dict[int, Piece]:
        return {part: Piece(str(run), run.length) for part, run in runs(position).items()}

    def disguise(self, rules: Rules) -> str:
        longest = VARIANT.limits.stones
        values = spaced([run_value(length) for length in range(1, longest + 1)])
        return _(
            "Each unbroken run of pins **counts as** a Nim heap: lengths 1 to {longest} count as "
            "{values}."
        ).format(longest=longest, values=values)

    def why(self, standing: Assessment) -> str | None:
        position = standing.position
        if max(position.heaps) == 1:
            return _lone_pins(sum(position.heaps))
        # The picture of these pairs nothing, so words about twins would not agree with it.
        if standing.reason in (Reason.OVER, Reason.SINGLES):
            return None
        if not pair_up(position.heaps).unpaired:
            return _twins(position)
        return _one_from_twins(position) if VARIANT.plainest_win(position) else None

    def where(self, position: Position, move: Knock) -> str:
        run = runs(position)[VARIANT.part_changed(position, move)]
        text = _("Aim at the lone pin {run}.") if run.length == 1 else _("Aim at the run {run}.")
        return text.format(run=run)

    def aim(self, standing: Assessment) -> str | None:
        if max(standing.position.heaps) == 1:
            return _("Any pin will do.")
        if sum(standing.position.heaps) == 2:
            return _("Aim to leave nothing at all.")
        return _("Aim to leave every run with an equal twin.") if self.why(standing) else None

    def sign(self, position: Position, move: Knock) -> str:
        return str(move)

    def how_values_combine(self) -> str:
        return _(
            "**That is for one run alone.** With several runs, split their values into groups of "
            "1, 2, 4…, and leave every group with a partner."
        )

    def scene(self, standing: Assessment, before: Position | None) -> Image | None:
        return draw_pins(standing, before)


def _lone_pins(count: int) -> str:
    if count == 1:
        return _("Only one pin is left, and the next move knocks it down.")
    tally = (
        _("{count} is an odd number, so whoever moves next gets the last one.")
        if count % 2
        else _("{count} is an even number, so whoever moves next does not get the last one.")
    )
    return sentences(_("No two pins touch, so they fall one at a time."), tally.format(count=count))


def _twins(position: Position) -> str:
    every, pairs = runs(position), pair_up(position.heaps).pairs
    named = (_("{first} with {second}").format(first=every[a], second=every[b]) for a, b in pairs)
    twins = (
        _("Each run has an equal twin: {pairs}.")
        if len(pairs) <= _MOST_TWINS_NAMED
        else _("Each run of pins has an equal twin.")
    )
    mirror = _("Any move can be mirrored in the twin, down to the last pin.")
    return f"{twins.format(pairs=words.listing(named))} {mirror}"


def _one_from_twins(position: Position) -> str:
    every = runs(position)
    spare = [every[part] for part in pair_up(position.heaps).unpaired]
    *shorter, run = sorted(spare, key=lambda run: run.length)
    if len(every) == 1 and run.length == 2:
        return _("Only {run} is left, and one move knocks both pins down.").format(run=run)
    if shorter:
        text = _("Trimming {run} to the length of {other} gives each run an equal twin.")
    elif len(every) == 1:
        text = _("Only {run} is left, and knocking out its middle leaves twins: two equal runs.")
    elif run.length <= 2:
        text = _("Only {run} has no equal twin, and one move knocks it down.")
    else:
        text = _("Only {run} has no equal twin, and knocking out its middle splits it into twins.")
    mirror = _("After that, any move can be mirrored.")
    return f"{text.format(run=run, other=''.join(map(str, shorter)))} {mirror}"


PRESENTER = KaylesPresenter()
