"""Why a position is won or lost, and whether a move was right. The words are in bot/ui."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import reduce
from itertools import islice, pairwise
from operator import or_, xor

from bot.engine import solver
from bot.engine.game import Game
from bot.engine.pairing import Pairing, groups, pair_up
from bot.engine.position import AnyMove, Position

# An assessment keeps this many winning moves at most. A row of thousands of pins can have far more.
MOST_WINS = 261
_MOST_COMPARED = 25  # How many winning moves `best_move` chooses among.


class Reason(Enum):
    """The ways to explain who wins, from the simplest to the hardest.

    They speak of values, which are what the heaps count as. In plain Nim, those are their sizes.
    """

    OVER = auto()
    ZEROS = auto()  # Stones remain, but every heap counts as 0.
    LAST_HEAP = auto()
    PAIRS = auto()
    SINGLES = auto()  # No value exceeds 1, so odd or even decides.
    SWITCH = auto()  # In misère, just one value exceeds 1, so it is time to stop balancing.
    NEAR_PAIRS = auto()  # One move can leave only equal pairs.
    GROUPS = auto()  # The values must be split into powers of two, and those paired.
    OWN_TEST = auto()  # The game has no values, and its variant finds traps in another way.


class Verdict(Enum):
    WINNING = auto()
    MISTAKE = auto()
    ALREADY_LOST = auto()


@dataclass(frozen=True, slots=True)
class Assessment:
    """Who wins a position, and why. The words, picture and working all read this, so they agree.

    A "part" is an index into `values`. It stands for a heap, or for whatever counts as one in
    another game, such as a run of pins.

    >>> standing = assess(Position((3, 4, 5)))
    >>> standing.is_won, standing.nim_sum, standing.reason.name
    (True, 2, 'GROUPS')
    >>> [str(move) for move in standing.winning_moves]
    ['2 from A']
    """

    position: Position
    values: tuple[int, ...]
    nim_sum: int
    winning_moves: tuple[AnyMove, ...]  # There are at most MOST_WINS.
    is_won: bool  # Whether the player to move can force a win.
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
        """Whether the explanation goes by the number of 1s, and not by pairs."""
        return self.is_misere_endgame or self.reason is Reason.SINGLES

    @property
    def lap(self) -> int | None:
        """When one heap is left and its takes run from 1 to n, the number n + 1.

        A reply can always make two moves add up to that, so its multiples explain the position
        more simply than `reason` does.
        """
        open_heaps = self.position.open_heaps
        if len(open_heaps) != 1:
            return None
        takes = self.position.rules.takes_for(open_heaps[0])
        return takes.divisor if len(takes.listed) > 1 else None

    @property
    def matches(self) -> Pairing:
        """Pair off the parts that have equal values."""
        return self.position.variant.matches(self.position, self.values)

    @property
    def group_sizes(self) -> list[int]:
        """The powers of two that occur in any part's value, largest first."""
        return groups(reduce(or_, self.values, 0))

    def pairing(self, group: int) -> Pairing:
        """Pair off the groups of this size. Two parts of equal value stay paired together."""
        matches = self.matches
        rest = pair_up([v & group * (n in matches.unpaired) for n, v in enumerate(self.values)])
        whole = [pair for pair in matches.pairs if self.values[pair[0]] & group]
        return Pairing(tuple(sorted([*whole, *rest.pairs])), rest.unpaired)

    @property
    def leftovers(self) -> dict[int, int]:
        """Map each size of group that has no partner, largest first, to the part that holds it."""
        sizes = [] if self.is_counted else groups(self.nim_sum)
        return {size: self.pairing(size).unpaired[0] for size in sizes}

    @property
    def marked(self) -> tuple[int, ...]:
        """The parts that keep the position from being a trap, which is one lost for the mover."""
        if self.is_counted:
            return tuple(part for part, value in enumerate(self.values) if value > 1)
        if self.reason is Reason.GROUPS:
            return tuple(sorted(set(self.leftovers.values())))
        return self.matches.unpaired

    @property
    def target(self) -> int | None:
        """The marked part in which the explanation finds a winning move."""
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
    """Choose the winning move that is easiest to explain or, if none wins, the most stubborn."""
    position, wins, target = standing.position, standing.winning_moves, standing.target

    def obscurity(move: AnyMove) -> tuple[bool, int, int]:
        judgement = Judgement(standing, move, assess(position.play(move)))
        return judgement.raises_value, judgement.after.reason.value, -move.heap

    if not wins:
        return solver.stubborn_move(position)
    plainest = position.variant.plainest_win(position)
    if plainest:
        return plainest
    aimed = [move for move in wins if position.variant.part_changed(position, move) == target]
    return min((aimed or wins)[:_MOST_COMPARED], key=obscurity)


@dataclass(frozen=True, slots=True)
class Judgement:
    """A move, with the assessments of the positions before and after it.

    >>> from bot.engine.position import Move
    >>> judgement = judge(Position((2, 5)), Move(heap=1, stones=1))
    >>> judgement.verdict.name, str(judgement.punishment)
    ('MISTAKE', '2 from B')
    """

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
        """Whether the move made its part count as more than before, even if it split the part."""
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
    """Judge a move from this position. Raises IllegalMove if it cannot be made."""
    return Judgement(assess(position), move, assess(position.play(move)))


def judge_move(game: Game, number: int) -> Judgement:
    """Judge the move with this number, counted from 1."""
    return judge(game.rewound(number - 1).position, game.moves[number - 1])


def judge_game(game: Game, most_wins: int) -> dict[int, Judgement]:
    """Judge every move, by its number. A low `most_wins` makes a long game much quicker."""
    standings = (assess(position, most_wins) for position in game.positions())
    steps = zip(game.moves, pairwise(standings), strict=True)
    return {n: Judgement(before, move, after) for n, (move, (before, after)) in enumerate(steps, 1)}


def offers_a_choice(position: Position) -> bool:
    """Whether the position offers both a winning move and a wrong one."""
    return (
        solver.is_won(position) and 0 < len(solver.winning_moves(position)) < position.move_count()
    )
