"""Any position, solved."""

from bot.engine.analysis import Assessment, assess, judge
from bot.engine.game import Game
from bot.features.coaching.ui.explanation import verdict_working
from bot.features.coaching.ui.working import disguise, reasoning, working, working_screen
from bot.language import _
from bot.policy.spoiler import Spoiler, Typed
from bot.ui import reasons, words
from bot.ui.controls import Action, button, lead_button, row
from bot.ui.pictures.panels import Picture
from bot.ui.presenter import presenter
from bot.ui.screen import BLUE, Screen, lines, sentences
from bot.ui.spans import spaced, span

_MOST_NAMED = 10


def _surprise(standing: Assessment) -> str | None:
    """People expect a move to make a heap count as less, so a win that does not gets a note."""
    named = reasons.wins_to_name(standing, _MOST_NAMED)[:_MOST_NAMED]
    raises = any(judge(standing.position, move).raises_value for move in named)
    return _("A move can make something count as more, and still win.") if raises else None


def _arithmetic(standing: Assessment) -> str | None:
    """The working, with whichever of its terms the reason above it has not explained."""
    rules = standing.position.rules
    terms = None if disguise(standing) else presenter(rules).disguise(rules)
    if not standing.values:
        return terms
    if standing.is_counted:
        aside = _("-# The nim-sum is {sum}, but here odd or even is what matters.")
    else:
        aside = _("-# The nim-sum is what is left over once groups of 1, 2, 4… are paired off.")
    return lines(terms, working(standing), aside.format(sum=standing.nim_sum))


def solved(game: Game, *, shared: bool = False) -> Screen:
    """Who wins from the start of a game with no moves, by which moves, and why."""
    position, standing = game.start, assess(game.start)
    outcome = _("The player to move wins") if standing.is_won else _("The player to move loses")
    about = f"-# {span(position.heaps)} · {words.rules_of(position.rules)}"
    lead = _("The position is {heaps}.").format(heaps=span(position.heaps))
    wins = reasons.winning_moves(standing, _MOST_NAMED) or _("No move wins against best play.")
    return Screen(
        [
            f"### {outcome}\n{about}",
            sentences(wins, _surprise(standing)),
            *reasoning(standing, lead=lead if reasons.counts_as(standing) else ""),
            Picture({spaced(position.heaps): standing}),
            _arithmetic(standing),
            row(
                lead_button(_("What if?"), Action.WHAT_IF, game, 0),
                button(_("Working"), Action.WORKING, game),
                None if shared else button(_("Share"), Action.SHARE, game),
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
