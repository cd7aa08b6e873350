"""The bot's play. Below perfect, it finds a win only if it recognises the trap that is left."""

from random import Random

from bot.engine import solver
from bot.engine.levels import Level
from bot.engine.position import AnyMove, Position


def choose_move(position: Position, level: Level, rng: Random) -> AnyMove:
    wins = solver.winning_moves(position)
    if level is Level.PERFECT:
        return rng.choice(wins) if wins else solver.stubborn_move(position)
    seen = [move for move in wins if position.variant.recognises(level, position.play(move))]
    return rng.choice(seen or position.moves())
