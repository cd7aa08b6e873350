"""The mistake that most members of a class made first."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bot.engine.crux import Crux
from bot.engine.game import side_of
from bot.engine.position import AnyMove, Position
from bot.storage.models import Match


@dataclass(frozen=True, slots=True)
class Mistake:
    match: Match  # One of the games in which it was made.
    number: int  # Its move number in that game.
    count: int  # How many members made it.


def commonest(games: Iterable[Match], members: Collection[int]) -> Mistake | None:
    """Find the commonest first mistake. A tie goes to the one made earliest in its game."""
    made: dict[tuple[Position, AnyMove], list[tuple[int, Match]]] = defaultdict(list)
    for match in games:
        faultless = {player for player in match.players if player in members}
        for number in Crux(match.game, winner=None).mistakes:
            player = match.players[side_of(number)]
            if player in faultless:
                faultless.remove(player)
                made[match.game.rewound(number - 1).position, match.game.moves[number - 1]].append(
                    (number, match)
                )
    if not made:
        return None
    times = max(made.values(), key=lambda times: (len(times), -times[0][0]))
    number, match = times[0]
    return Mistake(match, number, len(times))
