"""How a game ended, in words."""

from bot.language import N_, _
from bot.storage.models import Match, Outcome
from bot.ui import words
from bot.ui.presenter import presenter
from bot.ui.words import You

WITHOUT_A_WINNER = {
    Outcome.IDLE: N_("Closed with no result, after 7 days without a move."),
    Outcome.STOPPED: N_("Closed by a moderator, with no result."),
    Outcome.FORGOTTEN: N_("Closed with no result, because a player left."),
    Outcome.ABANDONED: N_("Closed with no result, because I was removed from the server."),
}


def result(match: Match, viewer_id: int | None = None) -> str:
    """How a finished game ended, in a sentence."""
    if match.outcome is Outcome.STOPPED and match.class_id:
        return _("Closed by the teacher or a moderator, with no result.")
    if match.winner is None:
        assert match.outcome
        return _(WITHOUT_A_WINNER[match.outcome])
    names = words.names(match, viewer_id)
    winner, loser = names[match.winner], names[1 - match.winner]
    yours, theirs, others = _endings(match)
    text = yours if isinstance(winner, You) else theirs if isinstance(loser, You) else others
    return words.sentence(text.format(winner=winner, loser=loser))


def _endings(match: Match) -> tuple[str, str, str]:
    """The same news in three forms: for the winner, for the loser, and for anyone else."""
    rules = match.game.start.rules
    by_stones = presenter(rules).ends_with_last_stone(rules)
    if match.outcome is Outcome.RESIGNED:
        return (
            _("You won: {loser} resigned."),
            _("{winner} won: you resigned."),
            _("{winner} won: {loser} resigned."),
        )
    if match.outcome is Outcome.OUT_OF_TIME:
        return (
            _("You won: {loser} ran out of time."),
            _("{winner} won: you ran out of time."),
            _("{winner} won: {loser} ran out of time."),
        )
    if rules.misere and by_stones:
        return (
            _("You won: {loser} took the last stone."),
            _("{winner} won: you took the last stone."),
            _("{winner} won: {loser} took the last stone."),
        )
    if rules.misere:
        return (
            _("You won: {loser} made the last move."),
            _("{winner} won: you made the last move."),
            _("{winner} won: {loser} made the last move."),
        )
    if by_stones:
        won = _("{winner} won by taking the last stone.")
        return _("You won by taking the last stone."), won, won
    won = _("{winner} won by making the last move.")
    return _("You won by making the last move."), won, won
