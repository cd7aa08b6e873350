"""A start and its moves as three numbers, so that a button can carry what nothing stores."""

from itertools import islice

from bot.engine.game import Game
from bot.engine.position import Position
from bot.engine.rules import NAMES, Ending, Rules
from bot.engine.take_rules import TakeRule

_VARIANTS = 8  # room for those to come, since posted buttons outlive releases
_RULES, _RULE_BIT = (None, *TakeRule), 26  # the bits below are the listed takes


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


def pack(game: Game) -> tuple[int, int, int]:
    """The rules, a base, and a number whose digits in it are each list, after its length."""
    lists = [game.start.heaps, *map(tuple, game.moves)]
    digits = [digit for numbers in lists for digit in (len(numbers), *numbers)]
    base, number = max(digits) + 1, 0
    for digit in digits:
        number = number * base + digit
    return pack_rules(game.start.rules), base, number


def unpack(rules: int, base: int, number: int) -> Game:
    backwards = []
    while number:
        number, digit = divmod(number, base)
        backwards.append(digit)
    digits = reversed(backwards)
    heaps, *moves = (tuple(islice(digits, length)) for length in digits)
    start = Position(heaps, unpack_rules(rules))
    return Game(start, tuple(start.variant.move_of(*numbers) for numbers in moves))
