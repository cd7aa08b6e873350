"""A game as three numbers, so that a button can carry it with nothing stored.

Posted buttons outlive releases, so numbers that mean a game today must always mean that game.
"""

from itertools import islice

from bot.engine.game import Game
from bot.engine.position import Position
from bot.engine.rules import NAMES, Ending, Rules
from bot.engine.take_rules import TakeRule

_VARIANTS = 8  # How many games there is room for. Four are in use.
_RULES = (None, *TakeRule)
_RULE_BIT = 26  # Bit 0 is the ending, bits 1 to 25 are listed takes, and a rule's index is above.
_MOST_MOVES = 100  # No custom_id has room for more, and packing thousands would be slow.


def _takes_from_bits(bits: int) -> tuple[int, ...]:
    return tuple(take for take in range(bits.bit_length()) if bits >> take & 1)


def pack_rules(rules: Rules) -> int:
    bits = sum(1 << take for take in rules.takes) | rules.misere
    bits |= _RULES.index(rules.rule) << _RULE_BIT
    return bits * _VARIANTS + NAMES.index(rules.variant)


def unpack_rules(packed: int) -> Rules:
    bits, variant = divmod(packed, _VARIANTS)
    ending = Ending.MISERE if bits & 1 else Ending.NORMAL
    rule, bits = divmod(bits, 1 << _RULE_BIT)
    return Rules(ending, _takes_from_bits(bits & ~1), NAMES[variant], _RULES[rule])


def pack(game: Game) -> tuple[int, int, int] | None:
    """Give the packed rules, a base and one big number, or None if they cannot hold this game.

    The big number's digits in that base are a series of lists, each after its length: the heaps,
    then each move. If the start has a layout, an empty list comes next, and then the layout.
    """
    start = game.start
    rules = pack_rules(start.rules)
    if len(game.moves) > _MOST_MOVES or unpack_rules(rules) != start.rules:
        return None
    layout = [(), *start.layout] if start.layout else []
    lists = [start.heaps, *map(tuple, game.moves), *layout]
    digits = [digit for numbers in lists for digit in (len(numbers), *numbers)]
    base, number = max(digits) + 1, 0
    for digit in digits:
        number = number * base + digit
    return rules, base, number


def unpack(rules: int, base: int, number: int) -> Game:
    backwards = []
    while number:
        number, digit = divmod(number, base)
        backwards.append(digit)
    digits = reversed(backwards)
    heaps, *rest = (tuple(islice(digits, length)) for length in digits)
    divide = rest.index(()) if () in rest else len(rest)
    start = Position(heaps, unpack_rules(rules), tuple(rest[divide + 1 :]))
    return Game(start, tuple(start.variant.move_of(*numbers) for numbers in rest[:divide]))
