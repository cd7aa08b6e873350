"""What a game is played by: which game, who wins at the end, and how much a move may take."""

from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from bot.engine.takes import ANY, Takes

# Each names a folder of bot/games. Add only at the end, since posted controls hold their indexes.
NAMES = ("nim", "kayles", "coins", "wythoff")
DEFAULT = NAMES[0]


@dataclass(frozen=True, slots=True)
class Limits:
    heaps: int
    stones: int


PLAY = Limits(heaps=8, stones=100)
ANALYZE = Limits(heaps=20, stones=10_000)

# Under `mixed`, each heap's takes are drawn from these.
MIXED_TAKES = (ANY, Takes.up_to(2), Takes.up_to(3), Takes.up_to(4))


class Ending(StrEnum):
    NORMAL = "normal"  # The last move wins.
    MISERE = "misere"  # The last move loses.


@dataclass(frozen=True, slots=True)
class Rules:
    """The rules of a game, apart from its heaps.

    `takes` holds one rule that all heaps share or, in a sum of games, one for each heap:

    >>> rules = Rules(takes=(Takes.up_to(3), ANY))
    >>> rules.is_sum, rules.takes_for(0).listed
    (True, (1, 2, 3))
    >>> Rules(takes=(ANY, ANY)) == Rules()
    True

    `mixed` asks for each heap's takes to be drawn at random. It stays set once they are drawn, so
    that the next game can draw afresh:

    >>> dealt = Rules(mixed=True).dealt(3, Random(1))
    >>> len(dealt.takes), dealt.undealt == Rules(mixed=True)
    (3, True)
    """

    ending: Ending = Ending.NORMAL
    takes: tuple[Takes, ...] = (ANY,)
    variant: str = DEFAULT
    mixed: bool = False

    def __post_init__(self) -> None:
        # Heaps that all have the same takes are the same game however it was asked for.
        if len(self.takes) > 1 and len(set(self.takes)) == 1:
            object.__setattr__(self, "takes", self.takes[:1])

    @property
    def misere(self) -> bool:
        return self.ending is Ending.MISERE

    @property
    def is_sum(self) -> bool:
        """Whether the heaps have different takes, or will have once `mixed` is dealt."""
        return self.mixed or len(self.takes) > 1

    @property
    def shared(self) -> Takes | None:
        """The takes that every heap has, or None in a sum."""
        return None if self.is_sum else self.takes[0]

    @property
    def is_limited(self) -> bool:
        return self.is_sum or self.takes[0].is_limited

    @property
    def moves_matter(self) -> bool:
        """Whether a move can be a mistake.

        None can if no heap ever counts as more than 1, as when every take is odd and one is 1.
        """
        return any(2 in takes.values(PLAY.stones)[: PLAY.stones + 1] for takes in self.takes)

    def takes_for(self, heap: int) -> Takes:
        return self.takes[heap if len(self.takes) > 1 else 0]

    @property
    def is_dealt(self) -> bool:
        """Whether every heap's takes are known. Only `mixed` leaves them open at first."""
        return not self.mixed or len(self.takes) > 1

    @property
    def undealt(self) -> "Rules":
        """The rules as they were asked for, before `mixed` drew any takes."""
        return replace(self, takes=(ANY,)) if self.mixed else self

    def dealt(self, heap_count: int, rng: Random) -> "Rules":
        """Draw takes for so many heaps, not all alike, if `mixed` has yet to draw them."""
        if self.is_dealt:
            return self
        if heap_count < 2:
            raise ValueError("mixed takes need two heaps or more")
        while True:
            takes = tuple(rng.choices(MIXED_TAKES, k=heap_count))
            if len(set(takes)) > 1:
                return replace(self, takes=takes)
