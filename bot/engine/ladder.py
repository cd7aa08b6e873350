"""The games that a learner beats in turn, from the easy bot to every relative of Nim."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.engine.levels import Level
from bot.engine.rules import Ending, Rules
from bot.engine.takes import Takes

_UP_TO_THREE = (Takes.up_to(3),)


class Rung(NamedTuple):
    """A game against the bot from random heaps. Only those in LADDER lead on to another kind."""

    level: Level
    rules: Rules = Rules()
    big_heaps: bool = False


LADDER = (
    *map(Rung, Level),
    Rung(Level.PERFECT, big_heaps=True),
    Rung(Level.PERFECT, Rules(Ending.MISERE)),
    Rung(Level.PERFECT, Rules(takes=_UP_TO_THREE)),
    *(Rung(Level.PERFECT, Rules(variant=name)) for name in ("coins", "kayles", "wythoff")),
)


def place_of(game: Rung) -> int | None:
    """Its index in LADDER. Any listed takes will do, provided that a move can be wrong."""
    if game.rules.shared and game.rules.shared.listed and game.rules.moves_matter:
        game = game._replace(rules=replace(game.rules, takes=_UP_TO_THREE))
    return LADDER.index(game) if game in LADDER else None


def lowest_unbeaten(victories: Iterable[Rung]) -> Rung:
    """A win beats its own rung and the levels below its own. At the top, it is `perfect` again."""
    beaten: set[int] = set()
    for game in victories:
        if (place := place_of(game)) is not None:
            beaten |= {place, *range(list(Level).index(game.level))}
    return next((rung for n, rung in enumerate(LADDER) if n not in beaten), Rung(Level.PERFECT))
