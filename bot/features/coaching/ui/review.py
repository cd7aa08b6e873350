"""The review of a game that was played here. `first_page` and `all_moves` have its words."""

from bot.engine.crux import Crux
from bot.engine.game import side_of
from bot.features.coaching.ui import all_moves
from bot.features.coaching.ui.explanation import retry_button
from bot.features.coaching.ui.first_page import Names, first_page
from bot.features.play.ui.onlookers import onlookers_row
from bot.features.play.ui.results import result
from bot.language import _
from bot.policy.spoiler import Spoiler
from bot.storage.models import Match
from bot.ui import words
from bot.ui.controls import Action, button, lead_button, row, rows
from bot.ui.presenter import presenter
from bot.ui.screen import BLUE, Item, Screen, lines, sentences
from bot.ui.spans import spaced
from bot.ui.words import You


def _heading(match: Match) -> str:
    title = _("### Review of game {number}").format(number=match.id)
    return lines(title, f"-# {words.sentence(words.rules_of(match.game.start.rules))}")


def _crux_for(match: Match, viewer_id: int) -> Crux:
    """Someone who let a win go, and won only because the other side stopped, sees their mistake."""
    crux = Crux(match.game, match.winner)
    was_let_off = crux.was_given_up and match.winner == match.side_of(viewer_id)
    return Crux(match.game, winner=None) if was_let_off and crux.mistakes else crux


def _names(match: Match, viewer_id: int | None) -> Names:
    """If the game ended before the choice of sides, neither side belonged to anyone yet."""
    return words.sides() if match.is_choosing else words.names(match, viewer_id)


def _choice(match: Match, crux: Crux, names: Names) -> str | None:
    """The verdict on choosing who starts, in a game that began with that choice."""
    if match.chooser is None or match.chose_well is None:
        return None
    player = names[match.chooser]
    if isinstance(player, You):
        chose = _("You chose to go second.") if match.chooser else _("You chose to go first.")
    elif match.chooser:
        chose = _("{player} chose to go second.")
    else:
        chose = _("{player} chose to go first.")
    chose = chose.format(player=words.sentence(player))
    if match.chose_well:
        return sentences("✅", chose, _("That was the winning side."))
    if match.winner == 1 - match.chooser and not crux.mistakes:
        return sentences("❌", chose, _("**That choice lost the game.**"))
    return sentences("❌", chose, _("That was the losing side."))


def _what_if(match: Match, crux: Crux, *, is_blue: bool = False) -> Item:
    kind = lead_button if is_blue else button
    return kind(_("What if?"), Action.GAME_WHAT_IF, match, len(crux.lead_up.moves))


def _own_buttons(match: Match, crux: Crux, viewer_id: int, last: Item | None) -> list[Item]:
    """The blue button is Retry for whoever went wrong, and a lesson for any other loser."""
    side, number = match.side_of(viewer_id), crux.number
    has_lost = side is not None and match.winner == 1 - side
    went_wrong = number is not None and side_of(number) == side
    retry = _("Retry move {number}").format(number=number)
    kind_of_retry = lead_button if went_wrong else button
    kind_of_lesson = button if went_wrong else lead_button
    return rows(
        kind_of_retry(retry, Action.RETRY, match, number) if number and side is not None else None,
        _what_if(match, crux, is_blue=not (went_wrong or has_lost)),
        button(_("All moves"), Action.REVIEW_PAGE, match, 0),
        kind_of_lesson(_("Learn the trick"), Action.LEARN_TRICK, match) if has_lost else None,
        button(_("Share"), Action.SHARE_REVIEW, match),
        last,
    )


def _first_page(
    match: Match, crux: Crux, viewer_id: int | None, controls: list[Item | None]
) -> Screen:
    names = _names(match, viewer_id)
    above = [_heading(match), lines(result(match, viewer_id), _choice(match, crux, names))]
    spoiler = Spoiler(match.game.start, match, reaches=crux.position)
    return Screen(first_page(crux, names, above, controls), BLUE, spoiler=spoiler)


def review(match: Match, viewer_id: int, is_visiting: bool = False) -> Screen:
    """Where the bot only visits, a friend may have no commands, and needs a way to `Forget me`."""
    crux = _crux_for(match, viewer_id)
    your_data = button(_("Your data"), Action.COMMANDS) if is_visiting else None
    controls = [*_own_buttons(match, crux, viewer_id, your_data), onlookers_row(match, viewer_id)]
    return _first_page(match, crux, viewer_id, controls)


def shared_review(match: Match, is_open_to_all: bool) -> Screen:
    """`is_open_to_all` says that everyone who will see it may have the whole review."""
    crux = Crux(match.game, match.winner)
    controls = row(
        _what_if(match, crux),
        button(_("All moves"), Action.REVIEW_PAGE, match, 0) if is_open_to_all else None,
    )
    return _first_page(match, crux, None, [controls])


def moves_page(match: Match, viewer_id: int, number: int) -> Screen:
    """One page of All moves, counted from 0. It is slow to make for a long game."""
    crux, names = _crux_for(match, viewer_id), _names(match, viewer_id)
    actions, choice = (Action.REVIEW_PAGE, Action.PICK_MOVE), _choice(match, crux, names)
    parts = all_moves.page(crux, number, match, actions, _heading(match), names, choice=choice)
    # Retry is for the first page's move if that was the viewer's, and else for their last mistake.
    own = [n for n in (*crux.mistakes, crux.number) if n and side_of(n) == match.side_of(viewer_id)]
    back = button(_("Back"), Action.BACK_TO_REVIEW, match)
    ways_on = row(retry_button(match, own[-1]) if own else None, _what_if(match, crux), back)
    return Screen([*parts, ways_on], BLUE, spoiler=Spoiler(match.game.start, match))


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
