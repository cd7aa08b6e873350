"""How a duel ended, and what decided it, in words."""

from bot.engine.crux import Crux
from bot.features.play.ui.results import WITHOUT_A_WINNER
from bot.language import _
from bot.storage.models import Duel, Match, Outcome
from bot.ui import words


def names(duel: Duel) -> list[str]:
    """What to call the host and the guest."""
    return [words.mention(user_id) if user_id else _("a former player") for user_id in duel.players]


def game_name(duel: Duel, match: Match) -> str:
    rounds_before, games_before = divmod(duel.games.index(match), 2)
    return _("round {round}, game {game}").format(round=rounds_before + 1, game=games_before + 1)


def result(duel: Duel) -> str:
    if duel.outcome in WITHOUT_A_WINNER:
        return _(WITHOUT_A_WINNER[duel.outcome])
    if duel.winner is None and duel.outcome is Outcome.PLAYED_OUT:
        return _("The duel is a draw: level after five rounds.")
    if duel.winner is None:
        return _("The duel was called off before its first game.")
    if duel.outcome is Outcome.RESIGNED:
        text = _("{winner} wins the duel: {loser} resigned.")
    elif duel.outcome is Outcome.OUT_OF_TIME:
        text = _("{winner} wins the duel: {loser} did not start the next game in time.")
    else:
        text = _("{winner} wins the duel!")
    winner, loser = names(duel)[duel.winner], names(duel)[1 - duel.winner]
    return words.sentence(text.format(winner=winner, loser=loser))


def deciding_game(duel: Duel) -> Match | None:
    """The last game in which the loser chose sides. They held a forced win, and lost it."""
    if duel.outcome is not Outcome.PLAYED_OUT or duel.winner is None:
        return None
    last_round = duel.games[-2:]
    return last_round[1 - duel.winner]


def what_decided(duel: Duel, match: Match) -> str:
    """Name the choice or move that lost this game. Only the private review says what was better."""
    game, side = match.game, int(match.winner == 0)
    crux = Crux(game, match.winner)
    number = None if crux.was_given_up else crux.number
    if number:
        text = _("It was decided in {game}: {player} played **{move}**, and let the win go.")
    elif not (match.is_choosing or crux.was_given_up):
        second = _("It was decided in {game}: {player} chose to go second, the losing side.")
        first = _("It was decided in {game}: {player} chose to go first, the losing side.")
        text = second if side else first
    elif match.outcome is Outcome.RESIGNED:
        text = _("It was decided in {game}: {player} resigned, but could have won.")
    else:
        text = _("It was decided in {game}: {player} ran out of time, but could have won.")
    move = words.spoken(game.moves[number - 1]) if number else None
    return text.format(game=game_name(duel, match), player=words.names(match)[side], move=move)
