"""Judging a whole game."""

from itertools import pairwise

from bot.engine.analysis import Judgement, assess
from bot.engine.crux import Crux
from bot.engine.game import Game, side_of


def judge_game(game: Game, most_wins: int) -> dict[int, Judgement]:
    """Judge every move, by its number. A low `most_wins` makes a long game much quicker."""
    standings = (assess(position, most_wins) for position in game.positions())
    steps = zip(game.moves, pairwise(standings), strict=True)
    return {n: Judgement(before, move, after) for n, (move, (before, after)) in enumerate(steps, 1)}


def losing_move(game: Game, side: int) -> int | None:
    """The number of the move after which a side could never force a win again, if any."""
    mistakes = Crux(game, game.winner).mistakes
    return mistakes[-1] if mistakes and side_of(mistakes[-1]) == side else None
