"""The words that strategies are written in. A test is `test(step, turn)`, true of some moves."""

from collections import Counter
from functools import cache, reduce
from operator import xor

from tests.advice.prover import Plan


def both(*tests):
    return lambda step, turn: all(test(step, turn) for test in tests)


def now(*tests):
    """Make a move that passes these tests, this once."""
    return Plan(both(*tests), is_once=True)


def look_for(*tests):
    """A clue, which narrows the search: some move that passes these tests must win."""
    return Plan(both(*tests), is_once=True, is_warning=True)


def always(*tests):
    return Plan(both(*tests))


def reply(*tests):
    """Answer every move of the opponent's like this."""
    return Plan(both(*tests), when=lambda turn: turn.last is not None)


def can(test):
    return lambda turn: any(test(step, turn) for step in turn.steps)


@cache
def if_you_can(test):
    return Plan(test, when=can(test))


def never(test):
    return Plan(lambda step, turn: not test(step, turn), is_warning=True)


def nim_sum(numbers):
    return reduce(xor, numbers, 0)


def is_paired(numbers):
    return all(times % 2 == 0 for number, times in Counter(numbers).items() if number)


def standing(sizes):
    """The sizes in order, without the empty ones."""
    return tuple(sorted(filter(None, sizes)))


def big(numbers):
    return sum(number > 1 for number in numbers)


def anything(step, turn):
    return True


def nothing_left(step, turn):
    return not any(step.sizes)


def twins(step, turn):
    return is_paired(step.sizes)


def pairs(step, turn):
    return is_paired(step.values)


def zeros(step, turn):
    return not any(step.values)


def balanced(step, turn):
    return nim_sum(step.values) == 0


def odd_singles(step, turn):
    return not big(step.sizes) and sum(step.sizes) % 2 == 1


def odd_ones(step, turn):
    return not big(step.values) and sum(step.values) % 2 == 1


def emptied(step, turn):
    return not any(step.left)


def copies(step, turn):
    """The opponent's move again, in any part as big as theirs was."""
    return (step.size, sorted(step.left)) == (turn.last.size, sorted(turn.last.left))


def in_part(part):
    return lambda step, turn: step.part == part


def counts_as(value):
    return lambda step, turn: step.becomes == value


@cache
def leaves(*traps):
    """One of these, in any order."""
    wanted = set(map(standing, traps))
    return lambda step, turn: standing(step.sizes) in wanted


@cache
def makes_up_to(lap):
    return reply(lambda step, turn: step.taken + turn.last.taken == lap)


@cache
def leaves_multiple(lap, over):
    return always(lambda step, turn: sum(step.sizes) % lap == over)


def has_biggest_spare_group(step, turn):
    spare = nim_sum(turn.values)
    return bool(spare and turn.values[step.part] >> spare.bit_length() - 1 & 1)


def fits_the_others(step, turn):
    """The heap is cut to just the groups that the others need as partners."""
    return step.becomes == nim_sum(turn.values) ^ turn.values[step.part]


ANY_MOVE, BALANCE, MATCH, COPY = always(anything), always(balanced), always(pairs), reply(copies)
RECIPE = always(has_biggest_spare_group, fits_the_others)
ODD_ONES = always(odd_ones)
# Once only single stones are left there is no choice to make, so the plan has nothing more to say.
STOP = Plan(
    lambda step, turn: not big(turn.sizes) or odd_singles(step, turn),
    when=lambda turn: big(turn.sizes) <= 1,
    overrides=True,
)
STOP_ON_VALUES = Plan(odd_ones, when=lambda turn: big(turn.values) <= 1, overrides=True)


def _wythoff_traps():
    """Each starts with the least number not yet used, and the difference grows by one."""
    traps, used = [], set()
    for difference in range(30):
        least = min(set(range(len(used) + 1)) - used)
        traps.append((least, least + difference))
        used.update(traps[-1])
    return traps


BUILD_TRAPS = always(leaves(*_wythoff_traps()))
