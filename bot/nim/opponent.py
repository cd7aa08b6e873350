"""The bot's play. Like a learner, a level finds only the wins whose result it recognises."""

from enum import StrEnum
from random import Random

from bot.nim import solver
from bot.nim.analysis import pair_up
from bot.nim.position import Move, Position


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    PERFECT = "perfect"


def _recognises(level: Level, left: Position) -> bool:
    stones = sum(left.heaps)
    unpaired = sum(left.heaps[heap] for heap in pair_up(left.heaps).unpaired)
    match level:
        case Level.EASY:
            return stones <= 1  # the last heap
        case Level.MEDIUM:
            return unpaired == 0 or max(left.heaps) == 1 or stones <= 4  # pairs, singles, the end
        case Level.HARD if left.rules.takes:
            # Short moves make every small position easy, so it must see less to err as often.
            return unpaired <= 1 or stones <= 9
        case _:
            return unpaired <= 10  # small positions, such as 1 2 3 and 1 4 5


def choose_move(position: Position, level: Level, rng: Random) -> Move:
    wins = solver.winning_moves(position)
    if level is Level.PERFECT:
        return rng.choice(wins) if wins else solver.stubborn_move(position)
    seen = [move for move in wins if _recognises(level, position.play(move))]
    return rng.choice(seen or position.moves())
