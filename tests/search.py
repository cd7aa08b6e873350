"""An exhaustive search that knows the rules of Nim and nothing of nim-sums or of the solver."""

from functools import cache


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


def options(heaps, takes):
    for index, size in enumerate(heaps):
        for stones in range(1, size + 1):
            if RULES[takes](stones, size) if takes in RULES else not takes or stones in takes:
                yield (index, stones), (*heaps[:index], size - stones, *heaps[index + 1 :])


@cache
def _wins(heaps, misere, takes):
    afters = [after for _, after in options(heaps, takes)]
    if not afters:
        return misere
    return any(not _wins(_canonical(after), misere, takes) for after in afters)


def _canonical(heaps):
    return tuple(sorted(size for size in heaps if size))


def _terms(rules):
    return rules.ending == "misere", rules.rule or rules.takes


def wins(position):
    """Whether the player to move can force a win."""
    return _wins(_canonical(position.heaps), *_terms(position.rules))


def winning_moves(position):
    misere, takes = _terms(position.rules)
    return [
        move
        for move, after in options(position.heaps, takes)
        if not _wins(_canonical(after), misere, takes)
    ]
