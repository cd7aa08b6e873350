"""Kayles: knock down one pin, or two side by side. docs/strategy.md has the solution.

A position's `heaps` are its unbroken runs, and its `layout` has each one's row and first pin.
"""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, reduce
from itertools import combinations, compress
from operator import xor
from random import Random
from typing import NamedTuple

from bot.engine.grundy import Period
from bot.engine.levels import Level, Tier
from bot.engine.pairing import Pairing, pair_up
from bot.engine.position import Layout, Position, Reading, Variant, letter, sizes_changed
from bot.engine.reading.errors import Field, NotationError, Problem
from bot.engine.reading.tokens import Tokens, pattern
from bot.engine.rules import Limits, Rules

PERIOD, PERIODIC_FROM = 12, 71
# In a run this long, 12 knocks in a row each leave two runs whose values already repeat.
_LONG = 2 * PERIODIC_FROM + 2 + PERIOD

_STARTS = [rows for count in (2, 3) for rows in combinations(range(3, 9), count)]

_PINS = pattern(
    "(?: [TAKE TOOK] COLON?)? STONES? (?P<row> LETTER) (?P<first> NUMBER)"
    "(?: DASH (?P<again> LETTER)? (?P<last> NUMBER))?"
)
# This reads `pin 4` or `pins 3-4 of row B`.
_BY_NUMBER = pattern(
    "(?: [TAKE TOOK] COLON?)? WHO? STONES (?P<first> NUMBER) (?: [DASH AND] (?P<last> NUMBER))?"
    "(?: [FROM HOLDS] WHO? HEAP? (?P<row> LETTER))?"
)
# This reads `all of row B`.
_WHOLE_ROW = pattern(
    "(?: [TAKE TOOK]? WHO? ALL HOLDS? WHO? STONES? [FROM IN HOLDS TO]? | CLEAR)"
    "WHO? HEAP? (?P<row> LETTER)"
)
_ONLY_A_ROW = pattern("HEAP? LETTER $")


class Knock(NamedTuple):
    """A move that knocks down `count` pins of row `heap`, from `pin` on. Pins count from 1."""

    heap: int
    count: int  # type: ignore[assignment]  # The name hides tuple.count.
    pin: int

    def __str__(self) -> str:
        return pins_name(self.heap, self.pin, self.count)


class Run(NamedTuple):
    row: int
    first: int
    length: int

    @property
    def pins(self) -> range:
        return range(self.first, self.first + self.length)

    def __str__(self) -> str:
        return pins_name(*self)


def pins_name(row: int, first: int, count: int = 1) -> str:
    return f"{letter(row)}{first}" + (f"-{first + count - 1}" if count > 1 else "")


def _layout(position: Position) -> Layout:
    return position.layout or tuple((row, 1) for row in range(len(position.heaps)))


def runs(position: Position) -> dict[int, Run]:
    """Each run, by its index in `heaps`. A row that began empty has an index, but no run."""
    places = enumerate(zip(_layout(position), position.heaps, strict=True))
    return {part: Run(row, first, length) for part, ((row, first), length) in places if length}


def standing_pins(position: Position) -> dict[int, list[int]]:
    """The numbers of the standing pins in each row that has any. There may be thousands."""
    rows: dict[int, list[int]] = {}
    for run in runs(position).values():
        rows.setdefault(run.row, []).extend(run.pins)
    return rows


def _cuts(length: int) -> Iterator[tuple[int, int]]:
    """Each knock in a run, as the number of pins to its left and the number that fall."""
    return ((left, count) for left in range(length) for count in (1, 2) if left + count <= length)


def _first_values() -> bytes:
    table = bytearray()
    for length in range(PERIODIC_FROM + PERIOD):
        reachable = {table[left] ^ table[length - left - count] for left, count in _cuts(length)}
        table.append(min(set(range(len(reachable) + 1)) - reachable))
    return bytes(table)


_VALUES = _first_values()


def run_value(length: int) -> int:
    """The Nim heap that a run counts as."""
    if length < PERIODIC_FROM:
        return _VALUES[length]
    return _VALUES[PERIODIC_FROM + (length - PERIODIC_FROM) % PERIOD]


@cache
def _cuts_by_value(length: int) -> dict[int, list[tuple[int, int]]]:
    found: dict[int, list[tuple[int, int]]] = {}
    for left, count in _cuts(length):
        value = run_value(left) ^ run_value(length - left - count)
        found.setdefault(value, []).append((left, count))
    return found


def _cuts_leaving(length: int, value: int) -> Iterator[tuple[int, int]]:
    """Yield each knock in a run that leaves pieces which together count as `value`.

    A very long run is not searched. Values repeat, so it has the same knocks as a run that is
    `extra` pins shorter: those near each end, and those in the middle again in every period.
    """
    extra = max(0, length - _LONG) // PERIOD * PERIOD
    cuts = _cuts_by_value(length - extra).get(value, [])
    if not extra:
        yield from cuts
        return
    yield from (cut for cut in cuts if cut[0] < PERIODIC_FROM)
    middle = [cut for cut in cuts if 0 <= cut[0] - PERIODIC_FROM < PERIOD]
    if middle:
        for shift in range(0, extra, PERIOD):
            yield from ((left + shift, count) for left, count in middle)
    yield from ((left + extra, count) for left, count in cuts if left >= PERIODIC_FROM)


def _read_by_number(tokens: Tokens, at: int, position: Position) -> Reading | None:
    """Read a move such as `pins 3-4 of row B`. The row can be left out if only one has pins."""
    rows = {run.row for run in runs(position).values()}
    found = tokens.match(_BY_NUMBER, at)
    if not found or not (found["row"] or len(rows) == 1):
        return None
    row = tokens.heap(found.start("row")) if found["row"] else rows.pop()
    pins = [tokens.number(each) for each in tokens.numbers(*found.span())]
    return Reading(Knock(row, max(pins) - min(pins) + 1, min(pins)), found.end())


def _read_whole_row(tokens: Tokens, at: int, position: Position) -> Reading | None:
    """Read a move that knocks down all that stands in a row, which may be too much."""
    found = tokens.match(_WHOLE_ROW, at)
    if not found:
        return None
    row = tokens.heap(found.start("row"))
    pins = [pin for run in runs(position).values() if run.row == row for pin in run.pins] or [1]
    return Reading(Knock(row, pins[-1] - pins[0] + 1, pins[0]), found.end())


class _Kayles(Variant):
    limits = Limits(heaps=5, stones=13)

    def moves(self, position: Position) -> Iterator[Knock]:
        for row, first, length in runs(position).values():
            for left, count in _cuts(length):
                yield Knock(row, count, first + left)

    def move_count(self, position: Position) -> int:
        return sum(2 * length - 1 for length in position.heaps if length)

    def moves_to(self, position: Position, other: Position) -> int | None:
        gone, new = sizes_changed(filter(None, position.heaps), filter(None, other.heaps))
        if not gone and not new:
            return 0
        return 1 if len(gone) == 1 and len(new) <= 2 and gone[0] - sum(new) in (1, 2) else None

    def is_playable(self, position: Position) -> bool:
        most = self.limits
        every = runs(position).values()
        return all(run.row < most.heaps and run.pins[-1] <= most.stones for run in every)

    def renamed(self, start: Position, move: Knock) -> Knock:
        """Each run of `start` becomes a row, whose pins are numbered from 1."""
        part = self.part_changed(start, move)
        _row, first = _layout(start)[part]
        return Knock(part, move.count, move.pin - first + 1)

    def part_changed(self, position: Position, move: Knock) -> int:
        return bisect_right(_layout(position), (move.heap, move.pin)) - 1

    def is_legal(self, position: Position, move: Knock) -> bool:
        part = self.part_changed(position, move)
        if move.count not in (1, 2) or part < 0:
            return False
        row, first = _layout(position)[part]
        return row == move.heap and move.pin + move.count <= first + position.heaps[part]

    def after(self, position: Position, move: Knock) -> Position:
        part, beyond = self.part_changed(position, move), move.pin + move.count
        lengths, layout = list(position.heaps), list(_layout(position))
        row, first = layout[part]
        lengths[part : part + 1] = move.pin - first, first + lengths[part] - beyond
        layout.insert(part + 1, (row, beyond))
        heaps = tuple(filter(None, lengths)) or (0,)
        return Position(heaps, position.rules, tuple(compress(layout, lengths)))

    def values(self, position: Position) -> tuple[int, ...]:
        return tuple(map(run_value, position.heaps))

    def matches(self, position: Position, values: tuple[int, ...]) -> Pairing:
        """Pair runs of equal length first, as the mirror trick does, and then by value."""
        twins = pair_up(position.heaps)
        rest = pair_up([values[part] for part in twins.unpaired])
        part = twins.unpaired.__getitem__
        pairs = [*twins.pairs, *((part(left), part(right)) for left, right in rest.pairs)]
        return Pairing(tuple(sorted(pairs)), tuple(map(part, rest.unpaired)))

    def can_even_up(self, position: Position) -> bool:
        """Only trimming an end can do it, because a split would leave three unmatched runs."""
        values = self.values(position)
        low, high = sorted(self.matches(position, values).unpaired, key=values.__getitem__)
        trimmed = (run_value(position.heaps[high] - pins) for pins in (1, 2))
        return values[low] in trimmed or bool(self.plainest_win(position))

    def winning_moves(self, position: Position) -> Iterator[Knock]:
        values = self.values(position)
        total = reduce(xor, values)
        if total:
            for (row, first), length, value in zip(
                _layout(position), position.heaps, values, strict=True
            ):
                for left, count in _cuts_leaving(length, total ^ value):
                    yield Knock(row, count, first + left)

    def plainest_win(self, position: Position) -> Knock | None:
        """A move that gives every run a twin, by halving one or trimming one to match another."""
        every = runs(position)
        spare = [every[part] for part in pair_up(position.heaps).unpaired]
        match sorted(spare, key=lambda run: run.length):
            case [Run(row, first, length)]:
                return Knock(row, 2 - length % 2, first + (length - 1) // 2)
            case [Run(length=shorter), Run(row, first, length)] if length - shorter <= 2:
                return Knock(row, length - shorter, first + shorter)
        return None

    def period(self, rules: Rules) -> Period:
        return Period(PERIODIC_FROM, PERIOD)

    def recognises(self, level: Level, trap: Position) -> bool:
        pins = sum(trap.heaps)
        spare = sum(trap.heaps[part] for part in pair_up(trap.heaps).unpaired)
        match level:
            case Level.EASY:
                return pins == 0
            case Level.MEDIUM:
                return spare == 0 and pins <= 6  # It sees twins, once few pins are left.
            case _:
                return spare <= 6  # It sees any twins, and small traps such as 1 4 and 1 2 3.

    def random_heaps(self, rules: Rules, rng: Random) -> Iterator[tuple[int, ...]]:
        """Two or three rows of 3 to 8 pins."""
        for rows in rng.sample(_STARTS, len(_STARTS)):
            yield tuple(rng.sample(rows, len(rows)))

    def puzzle_heaps(self, tier: Tier, rules: Rules, rng: Random) -> tuple[int, ...]:
        longest = min(tier.largest, self.limits.stones)
        return tuple(rng.randint(1, longest) for _ in range(min(tier.heaps, self.limits.heaps)))

    def move_of(self, *numbers: int) -> Knock:
        return Knock(*numbers)

    def move_taking(self, position: Position, count: int, heap: str | None) -> Knock | None:
        tokens = Tokens(heap or "")
        if heap is None or tokens.match(_ONLY_A_ROW):
            fitting = [move for move in self.moves(position) if move.count == count]
            if heap is not None:
                fitting = [move for move in fitting if move.heap == tokens.heap(len(tokens) - 1)]
            return fitting[0] if len(fitting) == 1 else None
        reading = self.read_move(tokens, 0, position)
        if not reading or reading.end < len(tokens):
            problem = Problem.UNREADABLE if tokens.text else Problem.EMPTY
            raise NotationError(Field.HEAP, problem, tokens.text)
        row, named, pin = reading.move
        if named not in (1, count):
            raise NotationError(Field.HEAP, Problem.NOT_ONE_MOVE, tokens.text, count)
        return Knock(row, count, pin)

    def read_move(self, tokens: Tokens, at: int, position: Position) -> Reading | None:
        found = tokens.match(_PINS, at)
        if not found:
            return _read_by_number(tokens, at, position) or _read_whole_row(tokens, at, position)
        row, last = tokens.heap(found.start("row")), "last" if found["last"] else "first"
        again = found.start("again")
        if found["again"] and not (tokens.heap(again) == row and tokens.touches_previous(again)):
            last = "first"  # With spaces, `B3 - B4` is two moves.
        low, high = sorted(tokens.number(found.start(end)) for end in ("first", last))
        return Reading(Knock(row, high - low + 1, low), found.end(last))


VARIANT = _Kayles()
