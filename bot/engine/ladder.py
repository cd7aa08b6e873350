"""The games that a learner beats in turn, from the easy bot up to a sum of games."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.engine.levels import Level
from bot.engine.rules import Ending, Rules
from bot.engine.takes import Takes

_UP_TO_THREE = (Takes.up_to(3),)


class Rung(NamedTuple):
    """A kind of game against the bot, from random heaps. It need not be one of those in LADDER."""

    level: Level
    rules: Rules = Rules()
    big_heaps: bool = False


LADDER = (
    *map(Rung, Level),
    Rung(Level.PERFECT, big_heaps=True),
    Rung(Level.PERFECT, Rules(Ending.MISERE)),
    Rung(Level.PERFECT, Rules(takes=_UP_TO_THREE)),
    *(Rung(Level.PERFECT, Rules(variant=name)) for name in ("coins", "kayles", "wythoff")),
    Rung(Level.PERFECT, Rules(mixed=True)),
)


def place_of(game: Rung) -> int | None:
    """Find a game's index in LADDER, if it has one.

    Every draw of `mixed` is the same rung. So is every list of takes that all heaps share,
    provided that a move can be wrong.
    """
    rules = game.rules.undealt
    if rules.shared and rules.shared.listed and rules.moves_matter:
        rules = replace(rules, takes=_UP_TO_THREE)
    game = game._replace(rules=rules)
    return LADDER.index(game) if game in LADDER else None


def lowest_unbeaten(victories: Iterable[Rung]) -> Rung:
    """Find the rung to play next, which is plain `perfect` once all are beaten.

    A win beats its own rung, and also plain Nim at every lower level.
    """
    beaten: set[int] = set()
    for game in victories:
        place = place_of(game)
        if place is not None:
            beaten |= {place, *range(list(Level).index(game.level))}
    return next((rung for n, rung in enumerate(LADDER) if n not in beaten), Rung(Level.PERFECT))
