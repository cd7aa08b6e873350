"""Who plays whom in a round of a class, and who moves first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from bot.features.classes.seating import Mates, extend

Pair = tuple[int | None, int | None]  # the first to move, then the second. None is the bot


def pair_round(free: Sequence[int], earlier: Sequence[Pair], rng: Random) -> list[Pair]:
    """A game for everyone, with as few repeats as can be. The bot counts as one more player."""
    players: list[int | None] = [*free, None] if len(free) % 2 else [*free]
    met = Counter(map(frozenset, earlier))
    meetings = [[met[frozenset((one, other))] for other in players] for one in players]
    lead = Counter(first for first, _ in earlier)
    lead.subtract(second for _, second in earlier)

    def claim_to_start(player: int | None) -> tuple[int, float]:
        return (0, -1) if player is None else (-lead[player], rng.random())

    mates = _least_met(meetings, rng)
    pairs = [(players[a], players[b]) for a, b in sorted(mates.items()) if a < b]
    return [(a, b) if claim_to_start(a) > claim_to_start(b) else (b, a) for a, b in pairs]


def _least_met(meetings: list[list[int]], rng: Random) -> Mates:
    # Rounds that are merely free of repeats can use up the pairs that later ones need. So start
    # from the best round of a round robin, which an unchanged class can follow to its end.
    schedule = list(_round_robin(len(meetings)))
    rng.shuffle(schedule)
    best = min(schedule, key=lambda mates: sum(meetings[a][b] for a, b in mates.items()))
    mates = {a: b for a, b in best.items() if not meetings[a][b]}
    for allowed in sorted({count for row in meetings for count in row}):
        neighbours = [[b for b, count in enumerate(row) if count <= allowed] for row in meetings]
        extend(mates, neighbours)
    return mates


def _round_robin(size: int) -> Iterator[Mates]:
    last = size - 1
    for turn in range(last):
        yield {a: (2 * turn - a) % last for a in range(last)} | {turn: last, last: turn}
