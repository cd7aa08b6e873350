"""What only the teacher sees: each member's progress, every game, and the commonest mistake."""

from collections.abc import Sequence
from itertools import groupby

from bot.features.classes.classes import Progress
from bot.features.classes.mistakes import Mistake
from bot.features.classes.ui.card import game_line
from bot.features.coaching.ui.explanation import verdict_screen
from bot.features.lessons.course import LESSONS, finished_lessons
from bot.storage.models import ClassGame, Classroom
from bot.storage.progress import Member
from bot.ui.controls import MENU_SIZE, Action, button, menu, row
from bot.ui.language import _, ngettext
from bot.ui.paging import in_pages, turned_to
from bot.ui.screen import BLUE, Item, Screen, lines
from bot.ui.words import mention, span

_MEMBERS_PER_PAGE = 20


def _member_line(member: Member) -> str:
    results = _("{member}: {won} won, {lost} lost").format(
        member=mention(member.user_id), won=member.won, lost=member.lost
    )
    if member.assisted:
        helped = ngettext("({count} assisted)", "({count} assisted)", member.assisted)
        results += " " + helped.format(count=member.assisted)
    done = len(finished_lessons(member.exercises))
    facts = [_("Lessons {done} of {total}").format(done=done, total=len(LESSONS))]
    if member.chances:
        accuracy = _("Accuracy {percent}% ({kept} of {chances})")
        share = round(100 * member.kept / member.chances)
        facts.append(accuracy.format(percent=share, kept=member.kept, chances=member.chances))
    if tried := member.puzzles.tried:
        right = member.puzzles.solved
        facts.append(_("Puzzles {right} of {tried}").format(right=right, tried=tried))
    # A narrow screen then breaks the line between facts, and not inside one.
    unbroken = (fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in facts)
    return lines(results, f"-# {' · '.join(unbroken)}")


def _newest_first(games: Sequence[ClassGame]) -> list[ClassGame]:
    return sorted(games, key=lambda game: -game.round)


def _review_menu(games: Sequence[ClassGame]) -> Item | None:
    finished = [game for game in games if not game.is_live][:MENU_SIZE]
    label = _("Game {number}, round {round}")
    options = {str(game.id): label.format(number=game.id, round=game.round) for game in finished}
    return menu(_("Review a game"), options, Action.PICK_REVIEW) if options else None


def progress_card(progress: Progress, page: int) -> Screen:
    class_id, games = progress.room.id, progress.games
    pages = in_pages(progress.members, _MEMBERS_PER_PAGE)
    members, _number, caption, turns = turned_to(pages, page, Action.PROGRESS, class_id)
    key = _(
        "-# Lessons counts those finished anywhere. Accuracy is how often they found a winning "
        "move when they could have gone wrong, in this class. Puzzles counts right first answers "
        "to those set here."
    )
    every_game = button(_("All games"), Action.CLASS_GAMES, class_id, 0) if games else None
    return Screen(
        [
            lines(_("### Progress"), caption),
            lines(*map(_member_line, members)) or _("Nobody has joined yet."),
            _review_menu(_newest_first(games)),
            row(*turns, every_game),
            key if members else None,
        ],
        BLUE,
    )


def games_card(room: Classroom, every_game: Sequence[ClassGame], page: int) -> Screen:
    pages = in_pages(_newest_first(every_game), MENU_SIZE)
    games, _number, caption, turns = turned_to(pages, page, Action.CLASS_GAMES, room.id)
    rounds = (
        lines(_("**Round {number}**").format(number=number), *(game_line(g, room) for g in played))
        for number, played in groupby(games, key=lambda game: game.round)
    )
    back = button(_("Progress"), Action.PROGRESS, room.id, 0) if room.is_open else None
    controls = _review_menu(games), row(*turns, back)
    return Screen([lines(_("### The class's games"), caption), *rounds, *controls], BLUE)


def mistake_card(mistake: Mistake, *, shared: bool) -> Screen:
    """It names nobody."""
    match, count = mistake.match, mistake.count
    about = ngettext(
        "Round {round}, at {heaps}: the commonest first mistake, made by {count} player",
        "Round {round}, at {heaps}: the commonest first mistake, made by {count} players",
        count,
    ).format(round=match.round, count=count, heaps=span(mistake.judgement.before.position.heaps))
    here = match.id, mistake.number
    controls = row(
        button(_("Working"), Action.MOVE_WORKING, *here),
        None if shared else button(_("Share"), Action.SHARE_MISTAKE, *here, count),
    )
    return verdict_screen(mistake.judgement, "", "", about, controls, within=match)
