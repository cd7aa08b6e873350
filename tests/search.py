"""An exhaustive search that knows the rules of Nim and nothing of nim-sums or of the solver."""

from functools import cache
from operator import itemgetter


def _is_prime(number):
    return number > 1 and all(number % factor for factor in range(2, number))


RULES = {
    "squares": lambda stones, size: round(stones**0.5) ** 2 == stones,
    "powers of 2": lambda stones, size: f"{stones:b}".count("1") == 1,
    "primes": lambda stones, size: _is_prime(stones),
    "1 or primes": lambda stones, size: stones == 1 or _is_prime(stones),
    "divisors": lambda stones, size: size % stones == 0 and stones != size,
    "half": lambda stones, size: 2 * stones <= size,
}


def _allows(takes, stones, size):
    return RULES[takes](stones, size) if takes in RULES else not takes or stones in takes


def _state(position):
    """Each heap's size, and its takes as a rule's name or a tuple of numbers."""
    each = (position.rules.takes_for(heap) for heap in range(len(position.heaps)))
    return tuple(zip(position.heaps, (takes.rule or takes.listed for takes in each), strict=True))


def _options(state):
    for index, (size, takes) in enumerate(state):
        for stones in range(1, size + 1):
            if _allows(takes, stones, size):
                yield (index, stones), (*state[:index], (size - stones, takes), *state[index + 1 :])


def _canonical(state):
    return tuple(sorted((heap for heap in state if heap[0]), key=itemgetter(0)))


@cache
def _wins(state, misere):
    afters = [after for _, after in _options(state)]
    if not afters:
        return misere
    return any(not _wins(_canonical(after), misere) for after in afters)


def options(position):
    """Every move, and the heaps that it leaves."""
    for move, after in _options(_state(position)):
        yield move, tuple(size for size, _ in after)


def wins(position):
    """Whether the player to move can force a win."""
    return _wins(_canonical(_state(position)), position.rules.ending == "misere")


def winning_moves(position):
    misere = position.rules.ending == "misere"
    options = _options(_state(position))
    return [move for move, after in options if not _wins(_canonical(after), misere)]
