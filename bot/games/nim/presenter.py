"""How Nim looks and is spoken of."""

from collections.abc import Iterable

from bot.engine.analysis import Assessment
from bot.engine.position import IllegalMove, Move, Position, letter
from bot.engine.reading.move_forms import playable_heaps
from bot.engine.rules import MIXED_TAKES, Rules
from bot.engine.table import traps_of_two_heaps
from bot.engine.take_rules import TakeRule
from bot.games.nim.picture import draw_nim_sums
from bot.language import N_, _
from bot.ui import words
from bot.ui.canvas import Figure
from bot.ui.presenter import Chart, Piece
from bot.ui.reasons import stop_rule
from bot.ui.screen import lines, sentences
from bot.ui.spans import spaced
from bot.ui.stones import StonesPresenter
from bot.ui.takes import takes_name, takes_of_each
from bot.ui.vocabulary import rule_name

_READ_UNZOOMED = 15  # A larger nim-sum grid cannot be read on a phone without zooming in.
_LARGEST_GRID = 31
_RULES = {
    TakeRule.SQUARES: N_("Take a square number from one heap: 1, 4, 9, 16…"),
    TakeRule.POWERS_OF_2: N_("Take a power of 2 from one heap: 1, 2, 4, 8…"),
    TakeRule.PRIMES: N_("Take a prime number from one heap: 2, 3, 5, 7, 11…"),
    TakeRule.ONE_OR_PRIMES: N_("Take 1 or a prime number from one heap: 1, 2, 3, 5, 7…"),
    TakeRule.DIVISORS: N_("Take a number that divides the heap exactly, but never the whole heap"),
    TakeRule.HALF: N_("Take at most half of one heap"),
}
_PATTERNS = {
    TakeRule.DIVISORS: N_(
        "A heap counts as the number of times that you can halve it with no remainder, so "
        "every odd heap is a trap."
    ),
    TakeRule.HALF: N_(
        "An even heap counts as half its size. An odd one counts the same as a heap of half its "
        "size, rounded down."
    ),
}


class NimPresenter(StonesPresenter):
    def name(self) -> str:
        return _("Nim")

    def move_type(self) -> type:
        return Move

    def spoken(self, move: Move) -> str:
        # Translators: a move, which people paste back: keep the order, and list the word as typed.
        return _("{stones} from {heap}").format(stones=move.stones, heap=letter(move.heap))

    def ends_with_last_stone(self, rules: Rules) -> bool:
        return all(takes.smallest == 1 for takes in rules.takes)

    def rule(self, rules: Rules) -> str | None:
        if rules.is_sum:
            return _rule_of_sum(rules)
        takes = rules.takes_for(0)
        if takes.rule:
            return _(_RULES[takes.rule])
        if not takes.listed:
            return _("Take any number from one heap")
        return _("A move takes **{takes}** from one heap").format(takes=words.amounts(takes.listed))

    def rules_in_brief(self, rules: Rules, ending: str) -> str:
        if rules.is_sum:
            return f"{ending} · {takes_of_each(rules) if rules.is_dealt else _('mixed takes')}"
        takes = rules.takes_for(0)
        if takes.rule:
            return _("{ending} · takes: {rule}").format(ending=ending, rule=rule_name(takes.rule))
        if not takes.listed:
            return ending
        return _("{ending} · take {takes}").format(ending=ending, takes=words.amounts(takes.listed))

    def obstacle(self, error: IllegalMove) -> str:
        position, (heap, stones) = error.position, error.move
        if heap not in playable_heaps(position):
            choose = _("Choose {heaps}.").format(heaps=self.choices(position))
            return f"{_wrong_heap(position, heap)} {choose}"
        text, counts = _("You can take {counts} from {heap}."), words.amounts(position.counts(heap))
        cause = self.wrong_count(stones, heap, position.heaps[heap])
        return sentences(cause, text.format(counts=counts, heap=letter(heap)))

    def pieces(self, position: Position) -> dict[int, Piece]:
        return {heap: Piece(letter(heap), position.heaps[heap]) for heap in position.open_heaps}

    def disguise(self, rules: Rules) -> str | None:
        if not rules.is_limited:
            return None
        if rules.is_sum:
            return _disguise_of_sum(rules, range(len(rules.takes)))
        takes = rules.takes_for(0)
        if takes.divisor:
            text = _("With these takes, a heap **counts as** its remainder after dividing by {n}.")
            return text.format(n=takes.divisor)
        return _(
            "With these takes, a heap **counts as** the smallest number, from 0, that no move can "
            "make it count as."
        )

    def disguise_in(self, position: Position) -> str | None:
        if position.rules.is_sum:
            return _disguise_of_sum(position.rules, position.open_heaps)
        return super().disguise_in(position)

    def counts_as(self, standing: Assessment) -> str | None:
        if not standing.position.rules.is_sum:
            return None
        text = _("By each heap's own rule, that counts as **{values}**.")
        return text.format(values=spaced(standing.values))

    def table_sizes(self, rules: Rules) -> tuple[int, int]:
        return super().table_sizes(rules) if rules.is_limited else (_READ_UNZOOMED, _LARGEST_GRID)

    def pattern(self, rules: Rules) -> str | None:
        rule = rules.takes_for(0).rule
        return _(_PATTERNS[rule]) if rule in _PATTERNS else None

    def chart(self, rules: Rules, size: int) -> Chart | None:
        if rules.is_limited:
            return None
        grid = _(
            "The **nim-sum** of two heaps is where the row of one meets the column of the other. "
            "To work one out, split both into groups of 1, 2, 4…, cancel equal groups, and add up "
            "the rest."
        )
        traps = (
            _("Traps: one stone alone, or two equal heaps of 2 or more.")
            if rules.misere
            else _("Traps: two equal heaps, whose nim-sum is 0.")
        )
        key = _("-# Whoever must move from a trap loses against best play.")
        zoom = _("-# Open the picture to zoom in, or choose a smaller `size`.")
        alt = _("The nim-sum of every two heaps from 0 to {size}. The traps are bright discs.")
        figure = Figure(
            draw_nim_sums, (size, frozenset(traps_of_two_heaps(rules, size))), alt.format(size=size)
        )
        several = sentences(
            _("With more heaps, add them all in the same way, and leave a nim-sum of 0."),
            stop_rule(rules) if rules.misere else None,
        )
        text = f"{grid}\n\n{traps}\n{key}\n\n{several}"
        return Chart(text, figure, zoom if size > _READ_UNZOOMED else None)


def _rule_of_sum(rules: Rules) -> str:
    if not rules.is_dealt:
        text = _("How many you may take is drawn for each heap: {takes}")
        return text.format(takes=words.listing(map(takes_name, MIXED_TAKES), "or"))
    named = dict.fromkeys(takes.rule for takes in rules.takes if takes.rule)
    return lines(
        _("Each heap has its own rule"),
        f"-# {takes_of_each(rules)}",
        *(f"-# **{rule_name(rule)}** · {_(_RULES[rule])}" for rule in named),
    )


def _disguise_of_sum(rules: Rules, heaps: Iterable[int]) -> str:
    divided, plain, others = [], [], []
    for heap in heaps:
        takes = rules.takes_for(heap)
        if takes.divisor:
            divided.append(_("{heap} by {n}").format(heap=letter(heap), n=takes.divisor))
        elif takes.is_limited:
            others.append(heap)
        else:
            plain.append(heap)
    divide = _("Divide {heaps}, and keep the remainder.")
    keep = _("For {heaps}, keep the size.")
    work_out = _("For {heaps}, find the smallest number that no move can make it count as.")
    return sentences(
        _("Each heap **counts as** a Nim heap by its own rule, and then it is plain Nim."),
        divide.format(heaps=words.listing(divided)) if divided else None,
        keep.format(heaps=words.letters(plain)) if plain else None,
        work_out.format(heaps=words.letters(others)) if others else None,
    )


def _wrong_heap(position: Position, heap: int) -> str:
    if heap < 0:
        return _("There is no heap by that name: heaps count from 1, not from 0.")
    if heap in position.open_heaps:
        return _("Heap {heap} is too small for any move.").format(heap=letter(heap))
    if heap < len(position.heaps):
        return _("Heap {heap} is empty.").format(heap=letter(heap))
    if heap < 26:
        text = _("There is no heap {heap} (number {number}).")
        return text.format(heap=letter(heap), number=heap + 1)
    return _("There is no heap by that name.")


PRESENTER = NimPresenter()
