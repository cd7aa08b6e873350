"""A whole game, one line a move, with its turning points."""

from collections.abc import Iterable
from itertools import zip_longest

from bot.nim import solver
from bot.nim.analysis import Judgement, Verdict
from bot.nim.game import Game, side_of
from bot.nim.review import best_play, judge_game, turning_points
from bot.storage.models import Match
from bot.ui import words
from bot.ui.board import result
from bot.ui.controls import MENU_SIZE, Action, button, lead_button, menu, row
from bot.ui.explanation import LABELS, MARKS
from bot.ui.language import _
from bot.ui.screen import BLUE, Item, Part, Screen, lines
from bot.ui.variants import presenter

PAGE_LENGTH = 1600  # characters of moves, which leaves room for the summary on the first page
_NAMED_TURNING_POINTS = 6
_BEST_PLAY_LENGTH = 10

Names = tuple[str, str]
Judgements = dict[int, Judgement]


def summary(game: Game, judgements: Judgements, names: Names) -> list[str | None]:
    """Who should have won, and where that changed."""
    favourite = names[0 if solver.is_won(game.start) else 1]
    start, look = words.span(game.start.heaps), presenter(game.start.rules)
    if solver.values(game.start):
        start += f" (nim-sum {solver.nim_sum(game.start)})"
    opening = f"From {start}, best play wins for {favourite}."
    mistakes = turning_points(judgements)
    if not mistakes:
        return [f"{opening} No move changed that." if judgements else opening]
    named = [
        f"- Move {n}: {look.played(names[side_of(n)], judgements[n].move)}, but "
        f"{words.move_list(judgements[n].before.winning_moves, most=3)} would have won."
        for n in mistakes[:_NAMED_TURNING_POINTS]
    ]
    rest = len(mistakes) - len(named)
    return [
        opening,
        lines("**Turning points**", *named, f"- …and {rest} more in the table." if rest else None),
    ]


def move_lines(judgements: Judgements, names: Names) -> dict[int, str]:
    return {
        n: f"**{n}.** {words.sentence(names[side_of(n)])}: {j.move} → "
        f"{words.span(j.after.position.heaps)} "
        + (f"({j.after.nim_sum}) " if j.after.values else "")
        + f"{MARKS[j.verdict]} {_(LABELS[j.verdict])}"
        + (f", missing {j.before.winning_moves[0]}" if j.verdict is Verdict.MISTAKE else "")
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
    if not solver.values(game.start):
        return lines(heading, _("-# Player: move → heaps verdict"), *shown)
    key = _("-# The nim-sum is 0 when the position is balanced, and a winner keeps leaving 0.")
    exception = _("-# Near the end, because the last move loses, odd or even decides instead.")
    columns = _("-# Player: move → heaps (nim-sum) verdict")
    return lines(heading, columns, *shown, key, exception if rules.misere else None)


def review(match: Match, viewer_id: int | None, page: int, offer: bool) -> Screen:
    """One page, slow to make for a long game.

    It is private to `viewer_id`, and may `offer` Share; or with None it is shared, and may
    `offer` everyone a review of their own.
    """
    game, names = match.game, words.names(match, viewer_id)
    judgements = judge_game(game)
    pages = paginate(move_lines(judgements, names), PAGE_LENGTH)
    page = min(page, len(pages) - 1)
    about = f"-# {words.sentence(words.rules_of(game.start.rules))}"
    if len(pages) > 1:
        about += f" · page {page + 1} of {len(pages)}"
    parts: list[Part] = [f"### Review of game {match.id}\n{about}"]
    shown = list(game.positions())
    if page == 0:
        parts += [result(match, viewer_id), *summary(game, judgements, names)]
        for first in turning_points(judgements)[:1]:
            line = best_play(shown[first - 1], _BEST_PLAY_LENGTH)
            parts.append(_should_have_gone(line, first, names))
            shown += line.positions()
    parts.append(table(game, pages[page].values()) if judgements else "No moves were made.")
    if viewer_id is None:
        opens = button("Review", Action.REVIEW, match.id) if offer else None
        return Screen([*parts, row(opens)], BLUE, reveals=shown, within=match)
    side = match.side_of(viewer_id)
    own_mistakes = [n for n in turning_points(judgements) if side_of(n) == side]
    actions = row(
        lead_button("Retry", Action.RETRY, match.id, own_mistakes[0]) if own_mistakes else None,
        button("Share", Action.SHARE_REVIEW, match.id) if offer else None,
    )
    explain = _explain_menu(match, {n: judgements[n] for n in pages[page]})
    controls = explain, _paging(match, page, len(pages) - 1), actions
    return Screen([*parts, *controls], BLUE, reveals=shown, within=match)


def _should_have_gone(line: Game, first: int, names: Names) -> str:
    winner = names[side_of(first)]
    left = [words.span(position.heaps) for position in line.positions()][1::2]
    rounds = (
        f"- **{move}** → {heaps}" + (f", answered by {reply}" if reply else "")
        for move, heaps, reply in zip_longest(line.moves[::2], left, line.moves[1::2])
    )
    return lines(
        "**How it should have gone**",
        f"From move {first}, at {words.span(line.start.heaps)}, this wins for {winner}:",
        *rounds,
        "- …and so on." if line.winner is None else None,
    )


def _explain_menu(match: Match, judgements: Judgements) -> Item | None:
    # A page can hold more moves than a menu, so mistakes get in first.
    by_interest = sorted(judgements, key=lambda n: judgements[n].verdict is not Verdict.MISTAKE)
    options = {
        str(n): f"Move {n}: {LABELS[judgements[n].verdict]}"
        for n in sorted(by_interest[:MENU_SIZE])
    }
    return menu("Explain a move", options, Action.PICK_MOVE, match.id) if options else None


def _paging(match: Match, page: int, last: int) -> Item | None:
    return row(
        button("First", Action.REVIEW_PAGE, match.id, 0) if page > 1 else None,
        button("Previous", Action.REVIEW_PAGE, match.id, page - 1) if page > 0 else None,
        button("Next", Action.REVIEW_PAGE, match.id, page + 1) if page < last else None,
        button("Last", Action.REVIEW_PAGE, match.id, last) if page < last - 1 else None,
    )


def suggestion(match: Match, viewer_id: int) -> str:
    """A finished game as an autocomplete lists it."""
    won = match.winner == match.side_of(viewer_id)
    outcome = "no result" if match.winner is None else "won" if won else "lost"
    opponent = f"the {match.level} bot" if match.level else "a friend"
    heaps = words.spaced(match.game.start.heaps)
    name = presenter(match.game.start.rules).name()
    return f"Game {match.id}: {outcome} against {opponent}, {name} from {heaps}"[:100]
