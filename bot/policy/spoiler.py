"""What a screen solves. `bot.policy.gate` decides who may see it."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.engine.position import Position
from bot.engine.rules import Ending, Rules
from bot.storage.models import Match, Puzzle


class Typed(Enum):
    """Why the user supplied a position, when it is not from a stored game or puzzle."""

    ANALYSIS = auto()  # They asked with `analyze`, `table` or `What if?`.
    START = auto()  # They are starting a game against the bot, by typing heaps or by `Retry`.
    PUZZLE = auto()  # They are setting a puzzle.


Source = Typed | Match | Puzzle


@dataclass(frozen=True, slots=True)
class Spoiler:
    """The position that a screen solves, or the rules of a table, and where that came from.

    A verdict or a typed game also tells how to win from the position that its moves reach, which
    is `reaches`. Lessons have no Spoiler, because they are never held back.
    """

    about: Position | Rules
    source: Source
    reaches: Position | None = None

    @property
    def rules(self) -> Rules:
        """Its rules with the normal ending, since the ending makes no difference to the gate."""
        rules = self.about if isinstance(self.about, Rules) else self.about.rules
        return replace(rules, ending=Ending.NORMAL)
