"""Judging a whole game."""

from itertools import pairwise

from bot.engine import solver
from bot.engine.analysis import MOST_WINS, Judgement, assess
from bot.engine.game import Game


def judge_game(game: Game, most_wins: int = MOST_WINS) -> dict[int, Judgement]:
    """Judge every move, by its number. A low `most_wins` makes a long game much quicker."""
    standings = (assess(position, most_wins) for position in game.positions())
    steps = zip(game.moves, pairwise(standings), strict=True)
    return {n: Judgement(before, move, after) for n, (move, (before, after)) in enumerate(steps, 1)}


def losing_move(game: Game, side: int) -> int | None:
    """The number of the move after which a side could never force a win again, if any."""
    won = [solver.is_won(position) for position in game.positions()]
    last_chance = max((n + 1 for n in range(side, len(won), 2) if won[n]), default=0)
    return last_chance if 0 < last_chance < len(won) and won[last_chance] else None
