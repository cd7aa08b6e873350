"""An exhaustive search that knows how coins slide, and nothing of pairs, gaps or the solver."""

from functools import cache


def options(squares):
    for coin, square in enumerate(squares):
        target = square - 1
        while target >= 1 and target not in squares:
            yield (coin, target), tuple(sorted({*squares, target} - {square}))
            target -= 1


@cache
def winning_moves(squares):
    return [move for move, after in options(squares) if not winning_moves(after)]
