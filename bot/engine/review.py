"""Judging a whole game."""

from itertools import pairwise

from bot.engine import solver
from bot.engine.analysis import MOST_WINS, Judgement, Verdict, assess, best_move
from bot.engine.game import Game
from bot.engine.position import Position


def judge_game(game: Game, most_wins: int = MOST_WINS) -> dict[int, Judgement]:
    """Judge every move, by its number. A low `most_wins` makes a long game much quicker."""
    standings = (assess(position, most_wins) for position in game.positions())
    steps = zip(game.moves, pairwise(standings), strict=True)
    return {n: Judgement(before, move, after) for n, (move, (before, after)) in enumerate(steps, 1)}


def turning_points(judgements: dict[int, Judgement]) -> list[int]:
    """The numbers of the moves that handed the win to the other side."""
    return [n for n, judgement in judgements.items() if judgement.verdict is Verdict.MISTAKE]


def best_play(position: Position, length: int) -> Game:
    """Up to `length` moves in which the winner never slips and the loser holds out."""
    game = Game(position)
    while len(game.moves) < length and not game.position.is_over:
        game = game.play(best_move(assess(game.position)))
    return game


def losing_move(game: Game, side: int) -> int | None:
    """The number of the move after which a side could never force a win again, if any."""
    won = [solver.is_won(position) for position in game.positions()]
    last_chance = max((n + 1 for n in range(side, len(won), 2) if won[n]), default=0)
    return last_chance if 0 < last_chance < len(won) and won[last_chance] else None
