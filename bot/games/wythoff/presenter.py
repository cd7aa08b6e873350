"""How Wythoff's game looks and is spoken of."""

from PIL.Image import Image

from bot.engine.analysis import Assessment, best_move
from bot.engine.position import AnyMove, IllegalMove, Position, letter
from bot.engine.reading.errors import Field, Problem
from bot.engine.rules import Rules
from bot.engine.table import traps_of_two_heaps
from bot.games.wythoff.picture import draw_move, draw_traps
from bot.games.wythoff.rules import BOTH, Both, difference, most_taken, partner, trap
from bot.language import N_, _, ngettext
from bot.ui import words
from bot.ui.canvas import Figure
from bot.ui.presenter import Chart, Misreadings, OwnTestPresenter
from bot.ui.screen import lines, sentences
from bot.ui.spans import span
from bot.ui.stones import StonesPresenter

_FIRST_TRAPS = 3  # This many are enough to show the pattern.
_BUILT_BY_HAND = 10  # Past this many traps, the formula is quicker than listing them.
_MISREADINGS: Misreadings = {
    Problem.TOO_FEW: N_("Wythoff is played with exactly two heaps, not {count}."),
    Problem.TOO_MANY: N_("Wythoff is played with exactly two heaps, not {count}."),
    Problem.NOT_ONE_MOVE: N_(
        "Move {number}, {text}, is not one move from {heaps}. One heap must shrink, or "
        "both by the same number, and an emptied heap stays as a 0."
    ),
}
_HOW_TO_TYPE = {
    Field.HEAPS: N_("Give two whole numbers with a space between, like `7 10`."),
    Field.MOVES: N_("Give the moves as a list, like `3 from A, 2 from both`."),
    Field.HEAP: N_("Choose `A`, `B` or `both`."),
}


def _pair(number: int) -> str:
    small, large = trap(number)
    # Translators: two heaps. It must not read as a decimal, or break across lines at a space.
    return _("({small},{large})").format(small=small, large=large)


def _trap_holding(size: int) -> int:
    """The number of the one trap that has a heap of this size. It is also its difference."""
    return abs(partner(size) - size)


def _traps_up_to(last: int) -> str:
    first = ", ".join(map(_pair, range(1, _FIRST_TRAPS + 1)))
    if last <= _FIRST_TRAPS:
        return f"{first}…"
    return f"{first}{',' if last == _FIRST_TRAPS + 1 else ' …'} {_pair(last)}…"


def _best_trap(standing: Assessment) -> str:
    return _pair(difference(standing.position.play(best_move(standing))))


class _WythoffPresenter(StonesPresenter, OwnTestPresenter):
    misreadings, how_to_type = _MISREADINGS, _HOW_TO_TYPE

    def name(self) -> str:
        return _("Wythoff")

    def move_type(self) -> type:
        return Both  # Its other moves are Nim's, and Nim's presenter words them.

    def spoken(self, move: Both) -> str:
        # Translators: a move, which people paste back: keep the order, and list the words as typed.
        return _("{stones} from both").format(stones=move.stones)

    def rule(self, rules: Rules) -> str:
        return _("Take any number from one heap, or the same number from both")

    def menu_title(self, position: Position, heap: int) -> str:
        if heap == BOTH:
            return _("Take from both ({size})").format(size=min(position.heaps))
        return super().menu_title(position, heap)

    def suggestions(self, position: Position) -> dict[str, str]:
        offered, most = super().suggestions(position), min(position.heaps)
        if most:
            label = ngettext("both (up to {size} stone)", "both (up to {size} stones)", most)
            offered["both"] = label.format(size=most)
        return offered

    def choices(self, position: Position) -> str:
        a, b = position.heaps
        return (
            _("A ({a}), B ({b}) or both").format(a=a, b=b) if a and b else super().choices(position)
        )

    def obstacle(self, error: IllegalMove) -> str:
        position, (heap, stones) = error.position, error.move
        both = isinstance(error.move, Both)
        choose = _("Choose {heaps}.").format(heaps=self.choices(position))
        if not both and heap not in (0, 1):
            return sentences(_("This game has only two heaps, A and B."), choose)
        size = most_taken(position)[heap]
        smaller = position.heaps.index(size) if both else heap
        if not size:
            return sentences(_("Heap {heap} is empty.").format(heap=letter(smaller)), choose)
        text = (
            _("You can take {counts} from both.")
            if both
            else _("You can take {counts} from {heap}.")
        )
        allowed = text.format(counts=words.amounts(range(1, size + 1)), heap=letter(smaller))
        return sentences(self.wrong_count(stones, smaller, size), allowed)

    def disguise(self, rules: Rules) -> str:
        return _(
            "No nim-sum applies here: one move can change both heaps, so they are not independent. "
            "Instead, build the traps one by one. Each starts with the least number not yet used, "
            "and the difference between its heaps grows by one."
        )

    def why(self, standing: Assessment) -> str:
        position = standing.position
        (a, b), apart = position.heaps, difference(position)
        if not standing.is_won:
            return _(
                "The traps go {traps} No two share a number or a difference, so no move leads "
                "from one to another."
            ).format(traps=_traps_up_to(apart))
        if not (a and b):
            text = _("Only heap {heap} is left, so whoever moves next can take it all, and win.")
            return text.format(heap=letter(position.open_heaps[0]))
        if a == b:
            return _("The heaps are equal, so whoever moves next can take them both, and win.")
        text = _("Whoever moves next can leave {trap}, a **trap**: no move from there wins.")
        return text.format(trap=_best_trap(standing))

    def working(self, standing: Assessment) -> str:
        position, apart = standing.position, difference(standing.position)
        reached = {move: difference(position.play(move)) for move in standing.winning_moves}
        near = {abs(apart - 1), apart, apart + 1, *map(_trap_holding, position.heaps)}

        def line(number: int) -> str:
            moves = [move for move in reached if reached[move] == number]
            if moves:
                text = _("Difference {number}: {trap}, reached by {moves}")
                return text.format(number=number, trap=_pair(number), moves=words.move_list(moves))
            if number == apart and not standing.is_won:
                text = _("Difference {number}: **{trap}**, this position")
            else:
                text = _("Difference {number}: {trap}")
            return text.format(number=number, trap=_pair(number))

        rows = [_("The traps nearby:"), *map(line, sorted(near))]
        if max(near) > _BUILT_BY_HAND:
            rows.append(
                _("-# A short cut: a trap starts at its difference × 1.618…, rounded down.")
            )
        return "\n".join(rows)

    def where(self, position: Position, move: AnyMove) -> str:
        return _("Take from both heaps.") if move.heap == BOTH else super().where(position, move)

    def aim(self, standing: Assessment) -> str:
        if standing.position.play(best_move(standing)).is_over:
            return _("Aim to leave nothing at all.")
        return _("Aim to leave the heaps at {trap}, in either order.").format(
            trap=_best_trap(standing)
        )

    def scene(self, standing: Assessment, before: Position | None) -> Image:
        return draw_move(standing, before)

    def scene_key(self) -> str:
        return _("-# 🔶 is a trap, and an arrow is a move.")

    def chart(self, rules: Rules, size: int) -> Chart:
        pairs = ", ".join(span(heaps) for heaps in traps_of_two_heaps(rules, size) if any(heaps))
        traps = _("Traps: {pairs}").format(pairs=pairs) if pairs else _("Traps: none this small")
        key = _("-# Whoever must move from a trap, in either order, loses against best play.")
        alt = _("Heaps A and B from 0 to {size}. The traps lie along two lines that start at 0 0.")
        figure = Figure(draw_traps, (size,), alt.format(size=size))
        pattern = lines(_("Can you find the pattern?"), f"||{self.disguise(rules)}||")
        return Chart(f"{traps}\n{key}", figure, pattern)


PRESENTER = _WythoffPresenter()
