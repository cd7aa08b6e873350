"""The game that follows a finished one: a rematch, or the ladder's next level."""

from dataclasses import replace

from bot.engine.ladder import LADDER, Rung, place_of
from bot.storage.models import First, Match, Terms


def same_terms(match: Match, side: int, swapped: bool) -> Terms:
    """Return one side's terms for another game like this. `swapped` changes who starts."""
    start = match.game.start
    heaps = None if match.is_dealt else start.heaps
    first = First.ME if bool(side) == swapped else First.OPPONENT
    if match.chooser is not None:  # Friends take turns to choose. Against the bot, the player does.
        first = First.CHOOSE if match.chooser == side else First.I_CHOOSE
    rules = start.rules if match.is_retry else start.rules.undealt
    terms = Terms(rules, heaps, first, match.clock, match.hints, start.layout, match.is_retry)
    return replace(terms, big_heaps=match.big_heaps)


def place_on_ladder(match: Match) -> int | None:
    if not (match.level and match.generated):
        return None
    return place_of(Rung(match.level, match.game.start.rules, match.big_heaps))


def next_level(match: Match) -> Rung | None:
    """The next rung or, for a game that is no rung, the same game one level up.

    A retry beats no level, so it leads to its own level again.
    """
    if match.level and match.is_retry:
        return Rung(match.level, match.game.start.rules, match.big_heaps)
    place = place_on_ladder(match)
    if place is not None:
        return LADDER[place + 1] if place + 1 < len(LADDER) else None
    above = match.level and match.level.moved(1)
    return Rung(above, match.game.start.rules.undealt, match.big_heaps) if above else None
