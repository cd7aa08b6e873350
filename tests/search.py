"""An exhaustive search that knows the rules of Nim and nothing of nim-sums or of the solver."""

from functools import cache


def options(heaps, takes):
    for index, size in enumerate(heaps):
        for stones in range(1, size + 1):
            if not takes or stones in takes:
                yield (index, stones), (*heaps[:index], size - stones, *heaps[index + 1 :])


@cache
def _wins(heaps, misere, takes):
    afters = [after for _, after in options(heaps, takes)]
    if not afters:
        return misere
    return any(not _wins(_canonical(after), misere, takes) for after in afters)


def _canonical(heaps):
    return tuple(sorted(size for size in heaps if size))


def wins(position):
    """Whether the player to move can force a win."""
    return _wins(
        _canonical(position.heaps), position.rules.ending == "misere", position.rules.takes
    )


def winning_moves(position):
    misere, takes = position.rules.ending == "misere", position.rules.takes
    return [
        move
        for move, after in options(position.heaps, takes)
        if not _wins(_canonical(after), misere, takes)
    ]
