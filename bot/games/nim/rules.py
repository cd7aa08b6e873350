"""Nim itself, under either ending and any takes. docs/strategy.md has the proof."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, reduce
from itertools import combinations, cycle, starmap
from operator import xor
from random import Random

from bot.engine.grundy import Period
from bot.engine.levels import Level, Tier
from bot.engine.position import Move, Position, Reading, Variant, sizes_changed
from bot.engine.reading import move_forms
from bot.engine.reading.notation import parse_heap
from bot.engine.reading.tokens import Tokens
from bot.engine.rules import PLAY, Rules
from bot.engine.takes import Takes

_STARTS = [heaps for count in (3, 4) for heaps in combinations(range(1, 8), count)]
_SUM_HEAP = 15  # The largest heap that is drawn for a sum of games.


def _targets(worth: Sequence[int], misere: bool) -> list[int]:
    """For each heap, give the value that a winning move in that heap must leave."""
    total = reduce(xor, worth)
    big_heaps = len(worth) - worth.count(0) - worth.count(1)
    if misere and big_heaps <= 1:
        # A move that leaves no value above 1 must leave an odd number of 1s, not a nim-sum of 0.
        return [total ^ value ^ (big_heaps == (value > 1)) for value in worth]
    return [total ^ value for value in worth]


def _heaps(position: Position) -> Iterator[tuple[int, Takes]]:
    """Pair each heap's size with its takes."""
    return zip(position.heaps, cycle(position.rules.takes))


def _playable_sizes(position: Position) -> list[int]:
    return [size for size, takes in _heaps(position) if size >= takes.smallest]


def _heap_shape(size: int, takes: Takes) -> Hashable:
    """Give a value that is equal for heaps of one size that will always allow the same moves."""
    if takes.rule and takes.rule.depends_on_heap:
        return size, takes.rule
    counts = takes.counts(size)
    return size, None if len(counts) == size else counts


def _takes_leaving(takes: Takes, size: int, value: int) -> list[int]:
    """List the numbers of stones that can be taken so that the heap counts as `value`."""
    if not takes.is_limited:
        return [size - value] if value < size else []
    table = takes.values(size)
    if value == table[size] or value >= size:
        return []  # No move can leave that value, so there is no need to try thousands.
    return [stones for stones in takes.counts(size) if table[size - stones] == value]


def _contenders(position: Position) -> Iterator[Move]:
    """Yield the few moves of plain Nim that can be the most stubborn.

    The top bit of the nim-sum left decides how many replies win, so for each top bit only the
    smallest take counts. Leaving 0 or 1 is kept too, as misère treats those differently.
    """
    total = reduce(xor, position.heaps)
    for heap, size in enumerate(position.heaps):
        others = total ^ size
        bits = (1 << place for place in range(size.bit_length()))
        sizes = {0, 1, size - 1, others, *((others ^ bit) | (bit - 1) for bit in bits)}
        yield from (Move(heap, size - left) for left in sizes if 0 <= left < size)


def _shared_starts(takes: Takes, rng: Random) -> Iterator[tuple[int, ...]]:
    """Yield three or four heaps, each of up to 7 times the smallest take."""
    unit = takes.smallest
    step = min(unit, (PLAY.stones + 1 - unit) // 7)
    for heaps in rng.sample(_STARTS, len(_STARTS)):
        sizes = rng.sample(heaps, len(heaps))
        if unit > 1:
            sizes = [unit + (size - 1) * step + rng.randrange(step) for size in sizes]
        yield tuple(sizes)
    # All of those might favour one side. These heaps count as 1 each, so each side wins one start.
    yield from ((unit,) * count for count in (3, 4))


def _sum_starts(rules: Rules, rng: Random) -> Iterator[tuple[int, ...]]:
    """Yield heaps of up to 15, or bigger ones where a heap's smallest take needs them.

    Among its first four multiples of the smallest take, a heap can count as 1, and also as 0 or
    as both 2 and 3. So some of these starts are won, and some are lost.
    """
    while rules.mixed:
        yield tuple(rng.sample(range(3, _SUM_HEAP + 1), rng.randint(3, 4)))
    while True:
        units = (takes.smallest for takes in rules.takes)
        yield tuple(rng.randint(unit, max(_SUM_HEAP, 4 * unit)) for unit in units)


def _puzzle_heap(takes: Takes, tier: Tier, rng: Random) -> int:
    """Draw one heap, from a range that is wide enough for its takes to offer a choice."""
    largest = tier.largest
    if takes.is_limited:
        values = takes.values(PLAY.stones)[: PLAY.stones + 1]
        first_choice = values.index(2) if 2 in values else 0
        longest = max(takes.listed, default=6)
        largest = min(max(largest * takes.smallest, longest + 3, first_choice), PLAY.stones)
    return rng.randint(takes.smallest, largest)


@lru_cache(maxsize=256)
def _moves_in(heap: int, counts: Sequence[int]) -> tuple[Move, ...]:
    return tuple(Move(heap, stones) for stones in counts)


class _Nim(Variant):
    has_options = True

    def moves(self, position: Position) -> Iterator[Move]:
        for heap, (size, takes) in enumerate(_heaps(position)):
            # Every board lists its moves, so they are cached, unless the heap is too big to play.
            listing = _moves_in if size <= PLAY.stones else _moves_in.__wrapped__
            yield from listing(heap, takes.counts(size))

    def move_count(self, position: Position) -> int:
        return sum(len(takes.counts(size)) for size, takes in _heaps(position))

    def is_legal(self, position: Position, move: Move) -> bool:
        heaps, (heap, stones) = position.heaps, move
        return 0 <= heap < len(heaps) and stones in position.counts(heap)

    def after(self, position: Position, move: Move) -> Position:
        return self.replay(position, [move])

    def replay(self, position: Position, moves: Iterable[Move]) -> Position:
        heaps = list(position.heaps)
        for heap, stones in moves:
            heaps[heap] -= stones
        return Position(tuple(heaps), position.rules)

    def is_over(self, position: Position) -> bool:
        return all(size < takes.smallest for size, takes in _heaps(position))

    def shape(self, position: Position) -> Hashable:
        """Ignore the order of the heaps, those with no move, and takes too big to be made."""
        playable = ((size, takes) for size, takes in _heaps(position) if size >= takes.smallest)
        return frozenset(Counter(starmap(_heap_shape, playable)).items()), position.rules.ending

    def moves_to(self, position: Position, other: Position) -> int | None:
        # One move cannot change two playable heaps. That quick test settles nearly every case.
        differing = sorted(set(position.heaps).difference(other.heaps))
        if len(differing) > 1 and all(differing[-2] >= t.smallest for t in position.rules.takes):
            return None
        gone, new = sizes_changed(_playable_sizes(position), _playable_sizes(other))
        if len(gone) > 1 or len(new) > len(gone):
            return None
        wanted = self.shape(other)
        if not gone:
            return 0 if self.shape(position) == wanted else None
        for heap, (size, takes) in enumerate(_heaps(position)):
            # With no new size, the move must leave its heap too small to take from.
            for left in (new or range(takes.smallest)) if size == gone[0] else ():
                move = Move(heap, size - left)
                if (
                    self.is_legal(position, move)
                    and self.shape(self.after(position, move)) == wanted
                ):
                    return 1
        return None

    def values(self, position: Position) -> tuple[int, ...]:
        if not position.rules.is_limited:
            return position.heaps
        return tuple(takes.value(size) for size, takes in _heaps(position))

    def is_plain(self, rules: Rules) -> bool:
        return not rules.is_limited

    def is_won(self, position: Position) -> bool:
        worth = self.values(position)
        return (reduce(xor, worth) != 0) != (position.rules.misere and max(worth) <= 1)

    def winning_moves(self, position: Position) -> Iterator[Move]:
        targets = _targets(self.values(position), position.rules.misere)
        for heap, (size, takes) in enumerate(_heaps(position)):
            for stones in _takes_leaving(takes, size, targets[heap]):
                yield Move(heap, stones)

    def stubborn_move(self, position: Position) -> Move:
        rules, worth, move_count = position.rules, self.values(position), position.move_count()
        tables = [takes.values(size) for size, takes in _heaps(position)]

        @cache
        def wins_in_heap(heap: int, size: int, target: int) -> int:
            return len(_takes_leaving(rules.takes_for(heap), size, target))

        def ease_of_reply(move: Move) -> tuple[float, int]:
            # Making a Position for each move would take several times as long.
            heaps, after = list(position.heaps), list(worth)
            size, takes = heaps[move.heap], rules.takes_for(move.heap)
            heaps[move.heap] = left = size - move.stones
            after[move.heap] = tables[move.heap][left]
            wins = sum(map(wins_in_heap, range(len(heaps)), heaps, _targets(after, rules.misere)))
            replies = move_count - len(takes.counts(size)) + len(takes.counts(left))
            return wins / replies if replies else 1, move.stones

        contenders = self.moves(position) if rules.is_limited else _contenders(position)
        return min(contenders, key=ease_of_reply)

    def period(self, rules: Rules) -> Period | None:
        return rules.shared.period if rules.shared else None

    def recognises(self, level: Level, trap: Position) -> bool:
        heaps = [size // takes.smallest for size, takes in _heaps(trap)]
        # Heaps look like a pair only if they have the same takes too.
        alike = Counter(zip(heaps, cycle(trap.rules.takes)))
        stones, unpaired = sum(heaps), sum(size for (size, _), n in alike.items() if n % 2)
        match level:
            case Level.EASY:
                return stones <= 1  # It sees only that it can finish the last heap.
            case Level.MEDIUM:
                # It sees equal pairs, single stones, and the last few moves.
                return unpaired == 0 or max(heaps) == 1 or stones <= 4
            case Level.HARD if trap.rules.is_limited:
                # Short moves make every small position easy, so it must see less to err as often.
                return unpaired <= 1 or stones <= 9
            case _:
                return unpaired <= 10  # It sees small traps, such as 1 2 3 and 1 4 5.

    def random_heaps(self, rules: Rules, rng: Random) -> Iterator[tuple[int, ...]]:
        return _shared_starts(rules.shared, rng) if rules.shared else _sum_starts(rules, rng)

    def puzzle_heaps(self, tier: Tier, rules: Rules, rng: Random) -> tuple[int, ...]:
        if rules.mixed:  # Its takes are drawn afterwards, and need two heaps to differ.
            each = rules.takes * max(tier.heaps, 2)
            tier = replace(tier, largest=min(tier.largest, _SUM_HEAP))
        else:
            each = rules.takes if rules.is_sum else rules.takes * tier.heaps
        heaps = [_puzzle_heap(takes, tier, rng) for takes in each]
        if rules.misere and rng.random() < 1 / 3:
            # Misère differs when just one heap counts as more than 1, which chance seldom gives.
            big = rng.randrange(len(each))
            heaps = [heaps[n] if n == big else takes.smallest for n, takes in enumerate(each)]
        return tuple(heaps)

    def move_of(self, *numbers: int) -> Move:
        return Move(*numbers)

    def move_taking(self, position: Position, count: int, heap: str | None) -> Move | None:
        if heap is not None:
            return Move(parse_heap(heap), count)
        only, *others = move_forms.playable_heaps(position)
        return None if others else Move(only, count)

    def read_move(self, tokens: Tokens, at: int, position: Position) -> Reading | None:
        return move_forms.read_move(tokens, at, position)

    def move_between(self, before: Position, after: tuple[int, ...]) -> Move | None:
        return move_forms.move_between(before, after)


VARIANT = _Nim()
