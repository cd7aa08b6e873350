"""A game as three numbers, so that a button can carry it with nothing stored.

Posted buttons outlive releases, so numbers that mean a game today must always mean that game.
"""

from itertools import islice

from bot.engine.game import Game
from bot.engine.position import Position
from bot.engine.rules import NAMES, Ending, Rules
from bot.engine.take_rules import TakeRule
from bot.engine.takes import Takes

_VARIANTS = 8  # How many games there is room for. Four are in use.
_MOST_MOVES = 100  # No custom_id has room for more, and packing thousands would be slow.
# One heap's takes fill a slot of 30 bits. Bit n, from 1 to 25, is set if a move may take n stones,
# and the top four bits give a named rule's place in _RULES. In the first slot, bit 0 means misère.
# A sum of games goes on with one bit for `mixed`, and then a slot for each other heap. Those slots
# always have bit 0 set, so that the length of the number shows how many there are.
_RULES, _RULE_BIT, _SLOT = (None, *TakeRule), 26, 30


def _pack_takes(takes: Takes) -> int:
    return sum(1 << take for take in takes.listed) | _RULES.index(takes.rule) << _RULE_BIT


def _unpack_takes(bits: int) -> Takes:
    listed = tuple(take for take in range(1, _RULE_BIT) if bits >> take & 1)
    return Takes(listed, _RULES[bits % (1 << _SLOT) >> _RULE_BIT])


def pack_rules(rules: Rules) -> int:
    first, *others = map(_pack_takes, rules.takes)
    rest = sum((slot | 1) << _SLOT * place for place, slot in enumerate(others))
    bits = (rest * 2 + rules.mixed) << _SLOT | first | rules.misere
    return bits * _VARIANTS + NAMES.index(rules.variant)


def unpack_rules(packed: int) -> Rules:
    bits, variant = divmod(packed, _VARIANTS)
    rest, mixed = divmod(bits >> _SLOT, 2)
    slots = [bits, *(rest >> shift for shift in range(0, rest.bit_length(), _SLOT))]
    ending = Ending.MISERE if bits & 1 else Ending.NORMAL
    return Rules(ending, tuple(map(_unpack_takes, slots)), NAMES[variant], bool(mixed))


def pack(game: Game) -> tuple[int, int, int] | None:
    """Give the packed rules, a base and one big number, or None if the game has too many moves.

    The big number's digits in that base are a series of lists, each after its length: the heaps,
    then each move. If the start has a layout, an empty list comes next, and then the layout.
    """
    if len(game.moves) > _MOST_MOVES:
        return None
    start = game.start
    layout = [(), *start.layout] if start.layout else []
    lists = [start.heaps, *map(tuple, game.moves), *layout]
    digits = [digit for numbers in lists for digit in (len(numbers), *numbers)]
    base, number = max(digits) + 1, 0
    for digit in digits:
        number = number * base + digit
    return pack_rules(start.rules), base, number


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
