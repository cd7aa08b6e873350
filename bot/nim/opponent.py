"""The bot's play. Like a learner, a level finds only the wins whose result it recognises."""

from random import Random

from bot.nim import solver
from bot.nim.levels import Level as Level
from bot.nim.position import AnyMove, Position


def choose_move(position: Position, level: Level, rng: Random) -> AnyMove:
    wins = solver.winning_moves(position)
    if level is Level.PERFECT:
        return rng.choice(wins) if wins else solver.stubborn_move(position)
    seen = [move for move in wins if position.variant.recognises(level, position.play(move))]
    return rng.choice(seen or position.moves())
