"""The rest of any review, played or typed: a line for each move, and how it should have gone."""

from collections.abc import Sequence
from itertools import zip_longest

from bot.engine import solver
from bot.engine.analysis import Judgement, Verdict, judge_game
from bot.engine.crux import Crux
from bot.engine.exploring import best_play, spread
from bot.engine.game import Game, side_of
from bot.engine.rules import Rules
from bot.features.coaching.ui.explanation import LABELS, MARKS
from bot.features.coaching.ui.first_page import Names, favourite
from bot.language import _
from bot.ui import words
from bot.ui.controls import MENU_SIZE, Action, Argument, menu, row
from bot.ui.paging import turned_to
from bot.ui.presenter import presenter
from bot.ui.screen import Part, lines
from bot.ui.spans import span
from bot.ui.words import You

_PAGE_LENGTH = 1400  # Characters of moves. This leaves room for what else the first page has.
_BEST_PLAY_LENGTH = 10
_FEW_PAGES = 4  # With no more than these, the buttons reach every page at once.

Judgements = dict[int, Judgement]  # By the number of the move.


def _verdict(judgement: Judgement) -> str:
    label = _(LABELS[judgement.verdict])
    if judgement.verdict is Verdict.MISTAKE:
        missed = words.spoken(judgement.before.winning_moves[0])
        label = _("{verdict}, missing {move}").format(verdict=label, move=missed)
    return f"{MARKS[judgement.verdict]} {label}"


def _move_line(number: int, judgement: Judgement, names: Names) -> str:
    """It is in a form that pastes into `/nim analyze`."""
    player, after = words.sentence(names[side_of(number)]), judgement.after
    played = f"{words.spoken(judgement.move)} → {span(after.position.heaps)}"
    nim_sum = f" ({after.nim_sum})" if after.values else ""
    return f"**{number}.** {player}: {played}{nim_sum} {_verdict(judgement)}"


def pages_of(judgements: Judgements, names: Names) -> list[dict[int, str]]:
    """A line for each move, in pages that are short enough for one menu to list their moves."""
    pages: list[dict[int, str]] = [{}]
    used = 0
    for number, judgement in judgements.items():
        line = _move_line(number, judgement, names)
        if used + len(line) > _PAGE_LENGTH or len(pages[-1]) == MENU_SIZE:
            pages.append({})
            used = 0
        pages[-1][number] = line
        used += len(line) + 1
    return pages


def _table(game: Game, shown: Sequence[str]) -> str:
    """One page's lines, with what is needed to read them."""
    rules = game.start.rules
    if not shown:
        return _("No moves were made.")
    look, heading = presenter(rules), _("**The moves**")
    if not solver.values(game.start):
        columns = _("-# Player: move → {heaps}, verdict").format(heaps=look.column())
        return lines(heading, columns, *shown, f"-# {look.disguise(rules)}")
    columns = _("-# Player: move → {heaps} (nim-sum), verdict").format(heaps=look.column())
    return lines(heading, _nim_sum_key(rules), columns, *shown)


def _nim_sum_key(rules: Rules) -> str:
    key = _(
        "-# The nim-sum is what is left over once groups of 1, 2, 4… are paired off. If it is 0, "
        "the position is a trap."
    )
    exception = _("-# But once no heap counts as more than 1, the traps have a nim-sum of 1.")
    return lines(key, exception if rules.misere else None)


def _should_have_gone(crux: Crux, names: Names) -> str | None:
    """Best play from the move that the first page is about."""
    if not crux.number:
        return None
    line, winner = best_play(crux.position, _BEST_PLAY_LENGTH), names[side_of(crux.number)]
    left = [span(position.heaps) for position in line.positions()][1::2]
    moves = [words.spoken(move) for move in line.moves]
    answered = _("- **{move}** → {heaps}, answered by {reply}")
    unanswered = "- **{move}** → {heaps}"
    rounds = (
        (answered if reply else unanswered).format(move=move, heaps=heaps, reply=reply)
        for move, heaps, reply in zip_longest(moves[::2], left, moves[1::2])
    )
    opening = (
        _("From move {number}, at {heaps}, this wins for you:")
        if isinstance(winner, You)
        else _("From move {number}, at {heaps}, this wins for {player}:")
    )
    return lines(
        _("**How it should have gone**"),
        opening.format(number=crux.number, heaps=span(line.start.heaps), player=winner),
        *rounds,
        _("- …and so on.") if line.winner is None else None,
    )


def page(
    crux: Crux,
    number: int,
    key: Argument,
    actions: tuple[Action, Action],
    heading: str,
    names: Names,
    short_names: Names | None = None,
    choice: str | None = None,
) -> list[Part]:
    """The parts of one page, counted from 0. They are slow to make for a long game.

    The `actions` turn to a page and explain a move, and `key` tells their handlers which game.
    `choice` is the verdict on choosing sides, if the game began with that.
    """
    game, (turn, explain) = crux.game, actions
    judgements = judge_game(game, most_wins=1)
    pages = pages_of(judgements, short_names or names)
    shown, number, caption, turns = turned_to(pages, number, turn, key)
    start = span(game.start.heaps)
    if solver.values(game.start):
        start = _("{heaps} (nim-sum {sum})").format(heaps=start, sum=solver.nim_sum(game.start))
    label = _("Move {number}: {verdict}")
    moves = {
        str(n): label.format(number=n, verdict=_(LABELS[judgements[n].verdict])) for n in shown
    }
    stops = spread(range(len(pages)), MENU_SIZE) if len(pages) > _FEW_PAGES else []
    jumps = {str(n): _("Go to move {number}").format(number=min(pages[n])) for n in stops}
    return [
        lines(heading, caption),
        lines(favourite(crux, names, start), choice) if number == 0 else None,
        _table(game, list(shown.values())),
        _should_have_gone(crux, names) if number == 0 else None,
        menu(_("Explain a move"), moves, explain, key),
        menu(_("Go to a part of the game"), jumps, turn, key),
        row(*turns),
    ]
