"""Why a position is won or lost, and whether a move was right. Facts only, no prose."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import reduce
from itertools import islice
from operator import or_, xor

from bot.engine import solver
from bot.engine.pairing import Pairing, groups, pair_up
from bot.engine.position import AnyMove, Position

MOST_WINS = 261  # beyond any position of Nim; a row of thousands of pins has too many to keep
_MOST_COMPARED = 25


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
    OWN_TEST = auto()  # no Nim in disguise: its variant tells traps another way


class Verdict(Enum):
    WINNING = auto()
    MISTAKE = auto()
    ALREADY_LOST = auto()


@dataclass(frozen=True, slots=True)
class Assessment:
    """The one account of a position. Its words, picture and working all read it, so they agree.

    A "part" is an index into `values`: a heap of Nim, or whatever counts as one.
    """

    position: Position
    values: tuple[int, ...]
    nim_sum: int
    winning_moves: tuple[AnyMove, ...]  # up to MOST_WINS
    is_won: bool  # for the player to move
    reason: Reason

    @property
    def is_plain(self) -> bool:
        return self.position.variant.is_plain(self.position.rules)

    @property
    def singles(self) -> int:
        return self.values.count(1)

    @property
    def is_misere_endgame(self) -> bool:
        """Whether at most one value exceeds 1 in misère, so that playing for 0 would lose."""
        return self.position.rules.misere and sum(value > 1 for value in self.values) <= 1

    @property
    def is_counted(self) -> bool:
        """Whether the account counts the 1s, and pairs nothing."""
        return self.is_misere_endgame or self.reason is Reason.SINGLES

    @property
    def lap(self) -> int | None:
        """For one heap and takes from 1 up: what two moves can always add up to.

        Its multiples are then a simpler account than `reason`.
        """
        open_heaps = self.position.open_heaps
        if len(open_heaps) != 1:
            return None
        takes = self.position.rules.takes_for(open_heaps[0])
        return takes.divisor if len(takes.listed) > 1 else None

    @property
    def matches(self) -> Pairing:
        """The parts that are equal as wholes."""
        return self.position.variant.matches(self.position, self.values)

    @property
    def group_sizes(self) -> list[int]:
        """The powers of two that occur in any part's value, largest first."""
        return groups(reduce(or_, self.values, 0))

    def pairing(self, group: int) -> Pairing:
        """How the groups of this size cancel. Those of matching parts cancel each other."""
        matches = self.matches
        rest = pair_up([v & group * (n in matches.unpaired) for n, v in enumerate(self.values)])
        whole = [pair for pair in matches.pairs if self.values[pair[0]] & group]
        return Pairing(tuple(sorted([*whole, *rest.pairs])), rest.unpaired)

    @property
    def leftovers(self) -> dict[int, int]:
        """Each size of group that is left without a partner, largest first, and its part."""
        sizes = [] if self.is_counted else groups(self.nim_sum)
        return {size: self.pairing(size).unpaired[0] for size in sizes}

    @property
    def marked(self) -> tuple[int, ...]:
        """The parts that keep the position from being a trap."""
        if self.is_counted:
            return tuple(part for part, value in enumerate(self.values) if value > 1)
        if self.reason is Reason.GROUPS:
            return tuple(sorted(set(self.leftovers.values())))
        return self.matches.unpaired

    @property
    def target(self) -> int | None:
        """The marked part in which the account finds a winning move."""
        if self.reason is Reason.GROUPS:
            return next(iter(self.leftovers.values()), None)
        return max(self.marked, key=self.values.__getitem__, default=None)


def assess(position: Position, most_wins: int = MOST_WINS) -> Assessment:
    values = solver.values(position)
    return Assessment(
        position,
        values,
        reduce(xor, values, 0),
        tuple(islice(position.variant.winning_moves(position), most_wins)),
        solver.is_won(position),
        _simplest_reason(position, values),
    )


def _simplest_reason(position: Position, values: tuple[int, ...]) -> Reason:
    counted = sum(value > 0 for value in values)
    big = sum(value > 1 for value in values)
    unpaired = len(pair_up(values).unpaired)
    if position.is_over:
        return Reason.OVER
    if not values:
        return Reason.OWN_TEST
    if position.rules.misere and big == 0:
        return Reason.SINGLES
    if position.rules.misere and big == 1:
        return Reason.LAST_HEAP if counted == 1 and not position.rules.is_limited else Reason.SWITCH
    if counted <= 1:
        return Reason.LAST_HEAP if counted else Reason.ZEROS
    if unpaired == 0:
        return Reason.PAIRS
    if big == 0:
        return Reason.SINGLES
    near = unpaired == 1 or (unpaired == 2 and position.variant.can_even_up(position))
    return Reason.NEAR_PAIRS if near else Reason.GROUPS


def best_move(standing: Assessment) -> AnyMove:
    """The winning move that best illustrates the reason or, when lost, the most stubborn move."""
    position, wins, target = standing.position, standing.winning_moves, standing.target

    def obscurity(move: AnyMove) -> tuple[bool, int, int]:
        judgement = Judgement(standing, move, assess(position.play(move)))
        return judgement.raises_value, judgement.after.reason.value, -move.heap

    if not wins:
        return solver.stubborn_move(position)
    if plainest := position.variant.plainest_win(position):
        return plainest
    aimed = [move for move in wins if position.variant.part_changed(position, move) == target]
    return min((aimed or wins)[:_MOST_COMPARED], key=obscurity)


@dataclass(frozen=True, slots=True)
class Judgement:
    before: Assessment
    move: AnyMove
    after: Assessment

    @property
    def verdict(self) -> Verdict:
        if not self.before.is_won:
            return Verdict.ALREADY_LOST
        return Verdict.MISTAKE if self.after.is_won else Verdict.WINNING

    @property
    def is_winning(self) -> bool:
        return self.verdict is Verdict.WINNING

    @property
    def punishment(self) -> AnyMove | None:
        """The reply that wins against a mistake, unless the mistake ended the game."""
        if self.verdict is Verdict.MISTAKE and self.after.winning_moves:
            return best_move(self.after)
        return None

    @property
    def raises_value(self) -> bool:
        """Whether what is left of the part, in one piece or two, counts as more than it did."""
        before, position = self.before, self.before.position
        if not before.values:
            return False
        value = before.values[position.variant.part_changed(position, self.move)]
        return value ^ before.nim_sum ^ self.after.nim_sum > value

    @property
    def is_switch(self) -> bool:
        """Whether this move began the misère endgame, where balancing is wrong."""
        return self.before.reason is Reason.SWITCH and self.after.reason is Reason.SINGLES


def judge(position: Position, move: AnyMove) -> Judgement:
    """Raises IllegalMove."""
    return Judgement(assess(position), move, assess(position.play(move)))


def offers_a_choice(position: Position) -> bool:
    """Whether the position offers both a winning move and a wrong one."""
    wins = solver.winning_moves(position) if solver.is_won(position) else ()  # the quicker test
    return 0 < len(wins) < position.move_count()
