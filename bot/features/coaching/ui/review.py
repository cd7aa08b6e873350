"""A whole game, one line a move, with its turning points."""

from collections.abc import Iterable
from itertools import zip_longest

from bot.engine import solver
from bot.engine.analysis import Judgement, Verdict, assess
from bot.engine.game import Game, side_of
from bot.engine.review import best_play, judge_game, losing_move, turning_points
from bot.features.coaching.ui.explanation import LABELS, MARKS, retry_button
from bot.features.play.ui.onlookers import onlookers_row
from bot.features.play.ui.results import result
from bot.policy.spoiler import Spoiler
from bot.storage.models import Match
from bot.ui import words
from bot.ui.controls import MENU_SIZE, Action, button, menu, row
from bot.ui.language import _
from bot.ui.paging import turned_to
from bot.ui.presenter import presenter
from bot.ui.screen import BLUE, Item, Part, Screen, lines, sentences
from bot.ui.spans import spaced, span
from bot.ui.words import You

PAGE_LENGTH = 1600  # characters of moves, which leaves room for the summary on the first page
_NAMED_TURNING_POINTS = 6
_BEST_PLAY_LENGTH = 10

Names = tuple[str, str]
Judgements = dict[int, Judgement]


def summary(game: Game, judgements: Judgements, names: Names) -> list[str | None]:
    """Who should have won, and where that changed."""
    favourite = names[0 if solver.is_won(game.start) else 1]
    start, look = span(game.start.heaps), presenter(game.start.rules)
    if solver.values(game.start):
        start = _("{heaps} (nim-sum {sum})").format(heaps=start, sum=solver.nim_sum(game.start))
    opening = (
        _("From {start}, best play wins for you.")
        if isinstance(favourite, You)
        else _("From {start}, best play wins for {player}.")
    ).format(start=start, player=favourite)
    if not (mistakes := turning_points(judgements)):
        return [sentences(opening, _("No move changed that.") if judgements else None)]
    named = [
        _("- Move {number}: {played}, but {moves} would have won.").format(
            number=n,
            played=look.played(names[side_of(n)], judgements[n].move),
            moves=words.move_list(assess(judgements[n].before.position).winning_moves, most=3),
        )
        for n in mistakes[:_NAMED_TURNING_POINTS]
    ]
    rest = len(mistakes) - len(named)
    more = _("- …and {count} more in the table.").format(count=rest) if rest else None
    return [opening, lines(_("**Turning points**"), *named, more)]


def _verdict(judgement: Judgement) -> str:
    label = _(LABELS[judgement.verdict])
    if judgement.verdict is Verdict.MISTAKE:
        missed = words.spoken(judgement.before.winning_moves[0])
        label = _("{verdict}, missing {move}").format(verdict=label, move=missed)
    return f"{MARKS[judgement.verdict]} {label}"


def move_lines(judgements: Judgements, names: Names) -> dict[int, str]:
    return {
        n: f"**{n}.** {words.sentence(names[side_of(n)])}: {words.spoken(j.move)} → "
        f"{span(j.after.position.heaps)} "
        + (f"({j.after.nim_sum}) " if j.after.values else "")
        + _verdict(j)
        for n, j in judgements.items()
    }


def paginate(numbered: dict[int, str], length: int) -> list[dict[int, str]]:
    pages: list[dict[int, str]] = [{}]
    used = 0
    for number, line in numbered.items():
        if used + len(line) > length:
            pages.append({})
            used = 0
        pages[-1][number] = line
        used += len(line) + 1
    return pages


def table(game: Game, shown: Iterable[str]) -> str:
    rules, heading = game.start.rules, _("**The moves**")
    column = presenter(rules).column()
    if not solver.values(game.start):
        return lines(heading, _("-# Player: move → {heaps}, verdict").format(heaps=column), *shown)
    key = _(
        "-# The nim-sum is what is left over once groups of 1, 2, 4… are paired off. A "
        "winner keeps leaving 0."
    )
    exception = _("-# Near the end, because the last move loses, odd or even decides instead.")
    columns = _("-# Player: move → {heaps} (nim-sum), verdict").format(heaps=column)
    return lines(heading, columns, *shown, key, exception if rules.misere else None)


def review(match: Match, viewer_id: int | None, page: int, offer: bool) -> Screen:
    """One page, slow to make for a long game.

    It is private to `viewer_id`, and may `offer` Share; or with None it is shared, and may
    `offer` everyone a review of their own.
    """
    game, names = match.game, words.names(match, viewer_id)
    judgements = judge_game(game, most_wins=1)
    pages = paginate(move_lines(judgements, names), PAGE_LENGTH)
    moves, page, caption, turns = turned_to(pages, page, Action.REVIEW_PAGE, match)
    title = _("### Review of game {number}").format(number=match.id)
    about = f"-# {words.sentence(words.rules_of(game.start.rules))}"
    parts: list[Part] = [lines(title, about, caption)]
    if page == 0:
        parts += [_what_lost_it(match, names), result(match, viewer_id)]
        parts += summary(game, judgements, names)
        for first in turning_points(judgements)[:1]:
            line = best_play(judgements[first].before.position, _BEST_PLAY_LENGTH)
            parts.append(_should_have_gone(line, first, names))
    parts.append(table(game, moves.values()) if judgements else _("No moves were made."))
    if viewer_id is None:
        opens = button(_("Review"), Action.REVIEW, match) if offer else None
        return Screen([*parts, row(opens)], BLUE, spoiler=Spoiler(game.start, match))
    side = match.side_of(viewer_id)
    own_mistakes = [n for n in turning_points(judgements) if side_of(n) == side]
    has_lost = side is not None and match.winner == 1 - side
    actions = row(
        retry_button(match, own_mistakes[-1]) if own_mistakes else None,
        button(_("Learn the trick"), Action.LEARN_TRICK, match) if has_lost else None,
        button(_("Share"), Action.SHARE_REVIEW, match) if offer else None,
    )
    explain = _explain_menu(match, {n: judgements[n] for n in moves})
    controls = explain, row(*turns), actions, onlookers_row(match, viewer_id)
    return Screen([*parts, *controls], BLUE, spoiler=Spoiler(game.start, match))


def _what_lost_it(match: Match, names: Names) -> str | None:
    game = match.game
    if match.winner is None or not (number := losing_move(game, 1 - match.winner)):
        return None
    before = game.rewound(number - 1).position
    return _("**Move {number} lost the game:** {played}, but {moves} would have won.").format(
        number=number,
        played=presenter(before.rules).played(names[side_of(number)], game.moves[number - 1]),
        moves=words.move_list(assess(before).winning_moves, most=3),
    )


def _should_have_gone(line: Game, first: int, names: Names) -> str:
    winner = names[side_of(first)]
    left = [span(position.heaps) for position in line.positions()][1::2]
    rounds = (
        (
            _("- **{move}** → {heaps}, answered by {reply}") if reply else "- **{move}** → {heaps}"
        ).format(move=words.spoken(move), heaps=heaps, reply=reply and words.spoken(reply))
        for move, heaps, reply in zip_longest(line.moves[::2], left, line.moves[1::2])
    )
    opening = (
        _("From move {number}, at {heaps}, this wins for you:")
        if isinstance(winner, You)
        else _("From move {number}, at {heaps}, this wins for {player}:")
    )
    return lines(
        _("**How it should have gone**"),
        opening.format(number=first, heaps=span(line.start.heaps), player=winner),
        *rounds,
        _("- …and so on.") if line.winner is None else None,
    )


def _explain_menu(match: Match, judgements: Judgements) -> Item | None:
    # A page can hold more moves than a menu, so mistakes get in first.
    by_interest = sorted(judgements, key=lambda n: judgements[n].verdict is not Verdict.MISTAKE)
    options = {
        str(n): _("Move {number}: {verdict}").format(
            number=n, verdict=_(LABELS[judgements[n].verdict])
        )
        for n in sorted(by_interest[:MENU_SIZE])
    }
    return menu(_("Explain a move"), options, Action.PICK_MOVE, match) if options else None


def suggestion(match: Match, viewer_id: int) -> str:
    """A finished game as an autocomplete lists it."""
    if match.winner is None:
        text = _("Game {number}: no result against {opponent}, {game} from {heaps}")
    elif match.winner == match.side_of(viewer_id):
        text = _("Game {number}: won against {opponent}, {game} from {heaps}")
    else:
        text = _("Game {number}: lost against {opponent}, {game} from {heaps}")
    return text.format(
        number=match.id,
        opponent=_(words.LEVELS[match.level]) if match.level else _("a friend"),
        game=presenter(match.game.start.rules).name(),
        heaps=spaced(match.game.start.heaps),
    )[:100]
