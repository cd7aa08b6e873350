"""Any position, solved."""

from bot.engine.analysis import Assessment, assess, judge
from bot.engine.game import Game
from bot.engine.position import Position
from bot.engine.solver import values
from bot.features.coaching.ui.explanation import verdict_working
from bot.features.coaching.ui.working import reasoning, working, working_screen
from bot.policy.spoiler import Spoiler, Typed
from bot.ui import reasons, words
from bot.ui.controls import Action, button, lead_button, row
from bot.ui.language import _
from bot.ui.pictures.panels import Picture
from bot.ui.presenter import presenter
from bot.ui.screen import BLUE, Screen, lines, sentences
from bot.ui.spans import spaced, span

_MOST_NAMED = 10


def outlook(standing: Assessment) -> str:
    return _("The player to move wins") if standing.is_won else _("The player to move loses")


def ways_to_win(standing: Assessment, most: int) -> str:
    if not standing.winning_moves:
        return _("No move wins against best play.")
    return reasons.winning_moves(standing, most)


def _surprise(standing: Assessment) -> str | None:
    """People expect a move to make a heap count as less, so a win that does not gets a note."""
    named = reasons.wins_to_name(standing, _MOST_NAMED)[:_MOST_NAMED]
    raises = any(judge(standing.position, move).raises_value for move in named)
    return _("A move can make something count as more, and still win.") if raises else None


def _no_nim_sum(position: Position) -> str | None:
    return None if values(position) else presenter(position.rules).disguise(position.rules)


def solved(position: Position, shareable: bool) -> Screen:
    """Who wins, by which moves, and why. A card that is not `shareable` is the shared one."""
    standing, game = assess(position), Game(position)
    about = f"-# {span(position.heaps)} · {words.rules_of(position.rules)}"
    aside = _("-# The nim-sum is {sum}, but here odd or even is what matters.")
    counted = aside.format(sum=standing.nim_sum) if standing.is_counted else None
    lead = _("The position is {heaps}.").format(heaps=span(position.heaps))
    return Screen(
        [
            f"### {outlook(standing)}\n{about}",
            sentences(ways_to_win(standing, _MOST_NAMED), _surprise(standing)),
            *reasoning(standing, lead="" if standing.is_plain or standing.lap else lead),
            Picture({spaced(position.heaps): standing}),
            lines(working(standing), counted) if standing.values else _no_nim_sum(position),
            row(
                lead_button(_("What if?"), Action.WHAT_IF, game, 0),
                button(_("Working"), Action.WORKING, game),
                button(_("Share"), Action.SHARE, game) if shareable else None,
            ),
        ],
        BLUE,
        spoiler=Spoiler(position, Typed.ANALYSIS),
    )


def working_of(game: Game) -> Screen:
    """The Working of a position or, if the game has a move, of the verdict on that move."""
    if game.moves:
        return verdict_working(judge(game.start, game.moves[0]))
    return working_screen({_("The position"): assess(game.start)})
