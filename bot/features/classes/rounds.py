"""Who plays whom in a round of a class, and who moves first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from bot.features.classes.graph_matching import Mates, extend

Pair = tuple[int | None, int | None]  # The first to move, and the second. None is the bot.
_LONGEST_RUN = 3  # The most games in a row that anyone plays on one side.
_NEVER = 10**6  # Two who both need the same side count as having met this often.


def _runs(earlier: Sequence[Pair]) -> Counter[int | None]:
    """Count the games in a row in which each player has moved first, or below 0, second."""
    runs = Counter[int | None]()
    for first, second in earlier:
        runs[first], runs[second] = max(runs[first], 0) + 1, min(runs[second], 0) - 1
    runs[None] = 0
    return runs


def pair_round(free: Sequence[int], earlier: Sequence[Pair], rng: Random) -> list[Pair]:
    """Pair everyone, with as few repeats as possible. The bot partners an odd one out.

    Nobody is on one side four times running. If that leaves someone no partner, they get the bot.
    """
    players: list[int | None] = [*free, None] if len(free) % 2 else [*free]
    met, runs = Counter(map(frozenset, earlier)), _runs(earlier)
    lead = Counter(first for first, _ in earlier)
    lead.subtract(second for _, second in earlier)

    def meetings(one: int | None, other: int | None) -> int:
        clash = one != other and abs(runs[one] + runs[other]) >= 2 * _LONGEST_RUN
        return _NEVER if clash else met[frozenset((one, other))]

    def claim_to_start(player: int | None) -> tuple[int, int, float]:
        """A sort key: a run on one side counts most, then first moves so far, and then luck."""
        if player is None:
            return 0, 0, -1
        return -runs[player] if abs(runs[player]) > 1 else 0, -lead[player], rng.random()

    mates = _least_met([[meetings(one, other) for other in players] for one in players], rng)
    pairs = [(players[a], players[b]) for a, b in sorted(mates.items()) if a < b]
    pairs += [(player, None) for n, player in enumerate(players) if player and n not in mates]
    return [(a, b) if claim_to_start(a) > claim_to_start(b) else (b, a) for a, b in pairs]


def _least_met(meetings: list[list[int]], rng: Random) -> Mates:
    # Choosing any round without repeats could use up pairs that later rounds need. So this starts
    # from the best round of a round robin, which an unchanged class can follow to its end.
    schedule = list(_round_robin(len(meetings)))
    rng.shuffle(schedule)
    best = min(schedule, key=lambda mates: sum(meetings[a][b] for a, b in mates.items()))
    mates = {a: b for a, b in best.items() if not meetings[a][b]}
    for allowed in sorted({count for row in meetings for count in row} - {_NEVER}):
        neighbours = [[b for b, count in enumerate(row) if count <= allowed] for row in meetings]
        extend(mates, neighbours)
    return mates


def _round_robin(size: int) -> Iterator[Mates]:
    """Yield rounds in which each of an even number of players meets every other just once."""
    last = size - 1
    for turn in range(last):
        yield {a: (2 * turn - a) % last for a in range(last)} | {turn: last, last: turn}
