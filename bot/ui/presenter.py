"""All that boards, verdicts, hints and pictures ask about how a game looks and is spoken of."""

from abc import ABC, abstractmethod
from functools import cache, partial
from importlib import import_module
from typing import Any, NamedTuple

from PIL.Image import Image

from bot.engine.analysis import Assessment
from bot.engine.position import IllegalMove, Position
from bot.engine.reading.errors import Field, NotationError
from bot.engine.rules import Rules
from bot.engine.table import DEFAULT_SIZE, LARGEST_SIZE
from bot.ui.canvas import Figure
from bot.ui.language import _
from bot.ui.spans import span


class Piece(NamedTuple):
    """Something that counts as a Nim heap. Its name holds no words, since pictures show it."""

    name: str
    size: int


class Chart(NamedTuple):
    """The body of a table."""

    text: str
    figure: Figure
    footer: str | None = None


class Presenter(ABC):
    """A `move: Any` is one of the variant's own moves."""

    # Whether a move can split a piece in two. If so, matching pairs cannot always be restored.
    moves_can_split = False

    # The board

    @abstractmethod
    def name(self) -> str: ...

    def ends_with_last_stone(self, rules: Rules) -> bool:
        """If not, people are told about the last move."""
        return False

    @abstractmethod
    def rule(self, rules: Rules) -> str | None:
        """What a move is, in a line under a board's title."""

    def rules_in_brief(self, rules: Rules, ending: str) -> str:
        return f"{self.name()} · {ending}"

    @abstractmethod
    def rows(self, position: Position, start: Position) -> str:
        """The position in text and emoji, narrow enough for a phone."""

    def rows_to_learn(self, position: Position, start: Position) -> str:
        """The same in a lesson, where it may point out what matters."""
        return self.rows(position, start)

    def column(self) -> str:
        """What the position's numbers are, in a word, to head a column of them."""
        return _("heaps")

    def numbers(self, position: Position) -> str:
        """The code span that pastes into a command, with a word or two for what it lists."""
        return _("heaps {heaps}").format(heaps=span(position.heaps))

    @abstractmethod
    def label(self, move: Any) -> str:
        """A move as a menu offers it."""

    @abstractmethod
    def menu_title(self, position: Position, heap: int) -> str:
        """For the moves of one heap, when they have a menu or a form of their own."""

    @abstractmethod
    def played(self, player: str, move: Any) -> str:
        """That a player made a move, with no capital or full stop."""

    # Typed input

    @abstractmethod
    def suggestions(self, position: Position) -> dict[str, str]:
        """What `/nim take` accepts as its `heap`, each with a label that it accepts as well."""

    def completions(self, position: Position, typed: str) -> dict[str, str]:
        """The suggestions that begin with what is typed, or mean the same. Failing that, all."""
        offered, take = (
            self.suggestions(position),
            partial(position.variant.move_taking, position, 1),
        )
        try:
            meant = take(typed)
        except NotationError:
            meant = None
        start = typed.strip().upper()
        fitting = [
            name for name in offered if name.upper().startswith(start) or take(name) == meant
        ]
        return {name: offered[name] for name in fitting} or offered

    @abstractmethod
    def which_heap(self, position: Position) -> str:
        """Asks for the `heap` that `/nim take` was not given."""

    @abstractmethod
    def obstacle(self, error: IllegalMove) -> str:
        """Why a move cannot be made in a game that is not over, and what would work."""

    def misread(self, error: NotationError) -> str | None:
        """The cause of an error, where the usual words, of heaps and stones, would not do."""
        return None

    def how_to_type(self, field: Field) -> str | None:
        """How to type an option, where that differs from Nim."""
        return None

    # Explanations

    @abstractmethod
    def pieces(self, position: Position) -> dict[int, Piece]:
        """By their indexes among the position's values. Those left out count as 0."""

    @abstractmethod
    def disguise(self, rules: Rules) -> str | None:
        """What counts as a Nim heap in this game, in a sentence or two."""

    def why(self, standing: Assessment) -> str | None:
        """A reason in the game's own terms, if there is one simpler than the Nim inside."""
        return None

    def counts_as(self, standing: Assessment) -> str | None:
        """The position's values in a sentence, if the game has a word of its own for them."""
        return None

    def retell(self, standing: Assessment) -> str | None:
        """A reason about the Nim inside, to follow `counts_as`, if the usual words would not do."""
        return None

    def own_working(self, standing: Assessment) -> str | None:
        """The Working of a position that has no values."""
        return None

    def last_move(self, rules: Rules) -> str:
        """Why a move that ended the game won or lost it."""
        if rules.misere:
            return _("That was the last move, and the last move loses.")
        return _("That was the last move, and the last move wins.")

    @abstractmethod
    def where(self, position: Position, move: Any) -> str:
        """The step of a hint that points to a move without giving it."""

    def aim(self, standing: Assessment) -> str | None:
        """What a hint tells the winner to leave, if the usual words, of Nim heaps, would not do."""
        return None

    @abstractmethod
    def sign(self, move: Any) -> str:
        """A move in letters, numbers and signs alone, for a picture."""

    def scene(self, standing: Assessment, before: Position | None) -> Image | None:
        """The game's own picture, above its Nim heaps. `before` is the position a move earlier."""
        return None

    def table_sizes(self, rules: Rules) -> tuple[int, int]:
        """The size at which its table stops by default, and at the most."""
        return DEFAULT_SIZE, LARGEST_SIZE

    def pattern(self, rules: Rules) -> str | None:
        """How the values of one heap go, if that is proved and they do not simply repeat."""
        return None

    def how_values_combine(self) -> str:
        """How to win a whole game with a table that lists the values of one heap."""
        return _(
            "**Those traps are for one heap alone.** With several heaps, split their values into "
            "groups of 1, 2, 4…, and leave every group with a partner."
        )

    def chart(self, rules: Rules, size: int) -> Chart | None:
        """The game's table, if that is not the values of one heap."""
        return None


@cache
def presenter_named(name: str) -> Presenter:
    found: Presenter = import_module(f"bot.games.{name}.presenter").PRESENTER
    return found


def presenter(rules: Rules) -> Presenter:
    return presenter_named(rules.variant)
