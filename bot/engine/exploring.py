"""Choosing moves to show, in positions that may have hundreds of thousands of them."""

from collections.abc import Sequence
from itertools import islice
from typing import TypeVar

from bot.engine import solver
from bot.engine.analysis import MOST_WINS, assess, best_move
from bot.engine.game import Game
from bot.engine.position import AnyMove, Position

_Item = TypeVar("_Item")

_FEW_MOVES = 20
_MOST_LISTED = 20_000  # A sample comes from this many moves at most, to keep it quick.


def best_try(position: Position) -> AnyMove:
    """A winning move if there is one, and otherwise a move to hold out with.

    In a small position, it is the move that hints and verdicts name. A menu asks this for each of
    its moves, so in a bigger one, where comparing them is slow, it is the first that will do.
    """
    variant = position.variant
    wins = list(islice(variant.winning_moves(position), 2))
    if not wins and position.is_playable:
        return solver.stubborn_move(position)
    if not wins:
        return next(variant.moves(position))
    if len(wins) > 1 and position.is_playable and position.move_count() <= _FEW_MOVES:
        return best_move(assess(position))
    return variant.plainest_win(position) or wins[0]


def best_play(position: Position, length: int) -> Game:
    """Up to `length` moves in which the winner never slips and the loser holds out."""
    game = Game(position)
    while len(game.moves) < length and not game.position.is_over:
        game = game.play(best_try(game.position))
    return game


def spread(items: Sequence[_Item], count: int) -> list[_Item]:
    """Up to `count` of the items, evenly spaced."""
    count = min(count, len(items))
    return [items[place * len(items) // count] for place in range(count)]


def some_moves(position: Position, count: int) -> list[AnyMove]:
    """Up to `count` moves: first some that win, if any does, and then some that lose."""
    variant = position.variant
    wins = list(islice(variant.winning_moves(position), MOST_WINS))
    listed = list(islice(variant.moves(position), _MOST_LISTED))
    # The first two moves are always tried, because an even spacing can fall on winning moves only.
    tried = dict.fromkeys([*listed[:2], *spread(listed, 2 * count)])
    losses = [move for move in tried if solver.is_won(position.play(move))]
    shown_wins = spread(wins, max(count // 2, count - len(losses)))
    return shown_wins + spread(losses, count - len(shown_wins))
