"""Why a position is won or lost, and whether a move was right. Facts only, no prose."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import reduce
from operator import or_

from bot.nim import solver
from bot.nim.position import Move, Position


class Reason(Enum):
    """The simplest true account of a position, simplest first. It speaks of heap values."""

    OVER = auto()
    ZEROS = auto()  # stones remain, but every heap counts as 0
    LAST_HEAP = auto()
    PAIRS = auto()
    SINGLES = auto()  # nothing exceeds 1, so odd or even decides
    SWITCH = auto()  # misère with one big heap: the time to stop balancing
    NEAR_PAIRS = auto()  # one move away from matching pairs
    GROUPS = auto()  # powers of two


class Verdict(Enum):
    WINNING = auto()
    MISTAKE = auto()
    ALREADY_LOST = auto()


@dataclass(frozen=True, slots=True)
class Pairing:
    """Heaps, by index, matched two by two from the left."""

    pairs: tuple[tuple[int, int], ...]
    unpaired: tuple[int, ...]


def pair_up(numbers: Sequence[int]) -> Pairing:
    """Match equal numbers, ignoring zeros."""
    waiting: dict[int, int] = {}
    pairs = []
    for index, number in enumerate(numbers):
        if number in waiting:
            pairs.append((waiting.pop(number), index))
        elif number:
            waiting[number] = index
    return Pairing(tuple(sorted(pairs)), tuple(sorted(waiting.values())))


def groups(number: int) -> list[int]:
    """The distinct powers of two that add up to `number`, largest first."""
    return [1 << bit for bit in reversed(range(number.bit_length())) if number >> bit & 1]


@dataclass(frozen=True, slots=True)
class Assessment:
    position: Position
    values: tuple[int, ...]
    nim_sum: int
    winning_moves: tuple[Move, ...]
    is_won: bool  # for the player to move
    reason: Reason

    @property
    def singles(self) -> int:
        return self.values.count(1)

    @property
    def is_misere_endgame(self) -> bool:
        """Whether at most one value exceeds 1 in misère, so that playing for 0 would lose."""
        return self.position.rules.misere and sum(value > 1 for value in self.values) <= 1

    @property
    def group_sizes(self) -> list[int]:
        """The powers of two that occur in any heap's value, largest first."""
        return groups(reduce(or_, self.values))

    def pairing(self, group: int) -> Pairing:
        """How the heaps' groups of this size cancel."""
        return pair_up([value & group for value in self.values])


def assess(position: Position) -> Assessment:
    values = solver.values(position)
    return Assessment(
        position,
        values,
        solver.nim_sum(position),
        tuple(solver.winning_moves(position)),
        solver.is_won(position),
        _simplest_reason(position, values),
    )


def _simplest_reason(position: Position, values: tuple[int, ...]) -> Reason:
    counted = sum(value > 0 for value in values)
    big = sum(value > 1 for value in values)
    unpaired = len(pair_up(values).unpaired)
    if position.is_over:
        return Reason.OVER
    if position.rules.misere and big == 0:
        return Reason.SINGLES
    if position.rules.misere and big == 1:
        return Reason.LAST_HEAP if counted == 1 and not position.rules.takes else Reason.SWITCH
    if counted <= 1:
        return Reason.LAST_HEAP if counted else Reason.ZEROS
    if unpaired == 0:
        return Reason.PAIRS
    if big == 0:
        return Reason.SINGLES
    return Reason.NEAR_PAIRS if unpaired <= 2 else Reason.GROUPS


def best_move(standing: Assessment) -> Move:
    """The winning move that best illustrates the reason or, when lost, the most stubborn move."""

    def obscurity(move: Move) -> tuple[bool, int, int]:
        judgement = Judgement(standing, move, assess(standing.position.play(move)))
        # Pairing from the left makes the last of several equal candidates the spare one.
        return judgement.raises_value, judgement.after.reason.value, -move.heap

    if standing.winning_moves:
        return min(standing.winning_moves, key=obscurity)
    return solver.stubborn_move(standing.position)


@dataclass(frozen=True, slots=True)
class Judgement:
    before: Assessment
    move: Move
    after: Assessment

    @property
    def verdict(self) -> Verdict:
        if not self.before.is_won:
            return Verdict.ALREADY_LOST
        return Verdict.MISTAKE if self.after.is_won else Verdict.WINNING

    @property
    def punishment(self) -> Move | None:
        """The reply that wins against a mistake, unless the mistake ended the game."""
        if self.verdict is Verdict.MISTAKE and self.after.winning_moves:
            return best_move(self.after)
        return None

    @property
    def raises_value(self) -> bool:
        return self.after.values[self.move.heap] > self.before.values[self.move.heap]

    @property
    def is_switch(self) -> bool:
        """Whether this move began the misère endgame, where balancing is wrong."""
        return self.before.reason is Reason.SWITCH and self.after.reason is Reason.SINGLES


def judge(position: Position, move: Move) -> Judgement:
    """Raises IllegalMove."""
    return Judgement(assess(position), move, assess(position.play(move)))


def offers_a_choice(position: Position) -> bool:
    """Whether the position offers both a winning move and a wrong one."""
    return 0 < len(solver.winning_moves(position)) < position.move_count()
