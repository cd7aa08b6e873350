"""The four games on raw tuples, for proving advice. Nothing here asks the bot's engine anything.

A "part" is whatever advice treats as one heap: a heap, a run of pins, or a gap between coins.
"""

from dataclasses import dataclass
from functools import cache, reduce
from itertools import count
from operator import xor
from string import ascii_uppercase as LETTERS

from tests.games.coins import search as coins
from tests.search import RULES


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """One move, with all that a sentence might ask about it."""

    part: int
    size: int  # of that part, before the move
    left: tuple[int, ...]  # the size of what is left of it: two sizes, if a run was split
    becomes: int  # what that counts as
    after: tuple[int, ...]  # the new state
    sizes: tuple[int, ...]  # of every part, after the move
    values: tuple[int, ...]  # what each of those counts as
    detail: tuple[int, ...] = ()  # whatever else the game needs to name the move

    @property
    def taken(self):
        return self.size - sum(self.left)


def _least_missing(numbers):
    numbers = set(numbers)
    return next(n for n in count() if n not in numbers)


class Game:
    def __init__(self, rules):
        self.rules, self.misere = rules, rules.ending == "misere"
        self.steps, self.wins, self.value = cache(self.steps), cache(self.wins), cache(self.value)

    def wins(self, state):
        """Whether the player to move can force a win."""
        steps = self.steps(state)
        return any(not self.wins(step.after) for step in steps) if steps else self.misere

    def sizes(self, state):
        return state

    def value(self, part, size):
        return size

    def values(self, state):
        return tuple(self.value(*each) for each in enumerate(self.sizes(state)))

    def names(self, position):
        """What a card calls each part."""
        return list(LETTERS[: len(position.heaps)])

    def _step(self, state, part, left, after, *detail):
        becomes = reduce(xor, (self.value(part, size) for size in left))
        size = self.sizes(state)[part]
        return Step(part, size, left, becomes, after, self.sizes(after), self.values(after), detail)


class Nim(Game):
    def _sizes_left(self, heap, size):
        takes = self.rules.takes_for(heap)
        for stones in range(1, size + 1):
            is_listed = not takes.listed or stones in takes.listed
            if RULES[takes.rule](stones, size) if takes.rule else is_listed:
                yield size - stones

    def value(self, part, size):
        return _least_missing(self.value(part, left) for left in self._sizes_left(part, size))

    def steps(self, state):
        return [
            self._step(state, heap, (left,), (*state[:heap], left, *state[heap + 1 :]))
            for heap, size in enumerate(state)
            for left in self._sizes_left(heap, size)
        ]

    def say(self, position, step):
        return f"{step.taken} from {LETTERS[step.part]}"


class Kayles(Game):
    """A state is the lengths of the runs. After a move they are sorted, to shorten the search."""

    @staticmethod
    def _cuts(length):
        return [(a, length - a - pins) for pins in (1, 2) for a in range(length - pins + 1)]

    def value(self, part, size):
        return _least_missing(self.value(0, a) ^ self.value(0, b) for a, b in self._cuts(size))

    def steps(self, state):
        return [
            self._step(state, run, cut, tuple(sorted(filter(None, (*rest, *cut)))))
            for run, length in enumerate(state)
            for rest in [state[:run] + state[run + 1 :]]
            for cut in self._cuts(length)
        ]

    @staticmethod
    def _pins(position, run, skipped, pins):
        row, first = position.layout[run] if position.layout else (run, 1)
        first += skipped
        return f"{LETTERS[row]}{first}" + (f"-{first + pins - 1}" if pins > 1 else "")

    def names(self, position):
        return [self._pins(position, run, 0, size) for run, size in enumerate(position.heaps)]

    def say(self, position, step):
        return self._pins(position, step.part, step.left[0], step.taken)


class Coins(Game):
    """A state is the squares of the coins, and its parts are the gaps inside their pairs."""

    def sizes(self, state):
        squares = (0,) * (len(state) % 2) + state
        return tuple(b - a - 1 for a, b in zip(squares[::2], squares[1::2], strict=True))

    def steps(self, state):
        return [
            self._step(state, gap, (self.sizes(after)[gap],), after, coin, square)
            for (coin, square), after in coins.options(state)
            for gap in [(coin + len(state) % 2) // 2]
        ]

    def names(self, position):
        rights = range(1 - len(position.heaps) % 2, len(position.heaps), 2)
        return [f"{LETTERS[coin - 1]}-{LETTERS[coin]}" if coin else "A" for coin in rights]

    def say(self, position, step):
        return f"{LETTERS[step.detail[0]]} to {step.detail[1]}"


class Wythoff(Game):
    """Part 2 stands for both heaps. Nothing counts as anything."""

    def steps(self, state):
        a, b = state
        return [
            Step(part, most, (most - n,), 0, after, after, ())
            for part, most in enumerate((a, b, min(state)))
            for n in range(1, most + 1)
            for after in [(a - n * (part != 1), b - n * (part != 0))]
        ]

    def names(self, position):
        return ["A", "B", "both"]

    def say(self, position, step):
        return f"{step.taken} from {self.names(position)[step.part]}"


@cache
def game_of(rules):
    return {"nim": Nim, "kayles": Kayles, "coins": Coins, "wythoff": Wythoff}[rules.variant](rules)
