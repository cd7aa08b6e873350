"""An exhaustive search of Kayles on sets of (row, pin), which knows nothing of runs or values."""

_KNOWN = {}


def set_up(rows):
    return frozenset((row, pin) for row, size in enumerate(rows) for pin in range(1, size + 1))


def knocks(pins):
    """Each move, as (row, count, first pin), and the pins that it leaves."""
    for row, pin in sorted(pins):
        yield (row, 1, pin), pins - {(row, pin)}
        if (row, pin + 1) in pins:
            yield (row, 2, pin), pins - {(row, pin), (row, pin + 1)}


def is_won(pins):
    # All that tells two sets apart is which pins have a neighbour on their right.
    if (touching := tuple([(row, pin + 1) in pins for row, pin in sorted(pins)])) not in _KNOWN:
        _KNOWN[touching] = any(not is_won(left) for _move, left in knocks(pins))
    return _KNOWN[touching]


def winning_moves(pins):
    return [move for move, left in knocks(pins) if not is_won(left)]
