"""What each game must say about how it looks and is spoken of. Shared screens ask nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from typing import Any, ClassVar, NamedTuple

from PIL.Image import Image

from bot.engine.analysis import Assessment
from bot.engine.position import IllegalMove, Position, letter
from bot.engine.reading.errors import Field, NotationError, Problem
from bot.engine.rules import NAMES, Rules
from bot.engine.table import DEFAULT_SIZE, LARGEST_SIZE
from bot.language import _
from bot.ui.canvas import ARROW, Figure
from bot.ui.spans import span

# Why typed text could not be read. A key is a problem, or a problem and a field, which is looked up
# first. A sentence with a plural is a function.
Misreadings = dict[Problem | tuple[Problem, Field], str | Callable[[NotationError], str]]


class Piece(NamedTuple):
    """Something that counts as a Nim heap, such as a run of pins or a gap between coins.

    Its name holds no words, because pictures show it and are not translated.
    """

    name: str
    size: int


class Chart(NamedTuple):
    """The text and picture of a `/nim table` screen."""

    text: str
    figure: Figure
    footer: str | None = None


class Presenter(ABC):
    """The board, words and picture of a game whose positions count as Nim heaps.

    The shared screens explain such a game by its `Variant.values`. A game that has no values
    subclasses `OwnTestPresenter` instead. Each `move: Any` is one of the game's own moves.
    """

    # Whether a move can split a piece in two. If so, matching pairs cannot always be restored.
    moves_can_split = False
    # These replace the entries in `bot.app.bad_input` whose words, about stones, would not fit.
    misreadings: ClassVar[Misreadings] = {}
    how_to_type: ClassVar[dict[Field, str]] = {}

    # The board

    @abstractmethod
    def name(self) -> str: ...

    @abstractmethod
    def move_type(self) -> type:
        """The class of this game's moves, by which `words.spoken` finds who can word one."""

    @abstractmethod
    def spoken(self, move: Any) -> str:
        """A move in the reader's language, as it can be typed back in: `3 from D`."""

    def ends_with_last_stone(self, rules: Rules) -> bool:
        """Whether screens say "last stone wins". If not, they say "last move wins"."""
        return False

    @abstractmethod
    def rule(self, rules: Rules) -> str | None:
        """What a move is, in a line under a board's title."""

    def rules_in_brief(self, rules: Rules, ending: str) -> str:
        """The game and its ending in a few words, for the small print of a card."""
        return f"{self.name()} · {ending}"

    @abstractmethod
    def rows(self, position: Position, start: Position) -> str:
        """The position in text and emoji, narrow enough for a phone."""

    def rows_to_learn(self, position: Position, start: Position) -> str:
        """The position as a lesson shows it. Unlike a board, it may point out what matters."""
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
        """The title of the menu or form that holds the moves of one heap."""

    @abstractmethod
    def played(self, player: str, move: Any) -> str:
        """A phrase such as "you took 3 from D", with no capital or full stop."""

    # Typed input

    @abstractmethod
    def suggestions(self, position: Position) -> dict[str, str]:
        """What `/nim take` accepts as its `heap`, each with a label that it accepts as well."""

    def completions(self, position: Position, typed: str) -> dict[str, str]:
        """The suggestions that begin with what is typed, or mean the same. If none do, all."""
        offered = self.suggestions(position)
        take = partial(position.variant.move_taking, position, 1)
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
        """The question to ask when `/nim take` needs a `heap` and was given none."""

    @abstractmethod
    def obstacle(self, error: IllegalMove) -> str:
        """Why a move cannot be made in a game that is not over, and what would work."""

    # Explanations

    @abstractmethod
    def pieces(self, position: Position) -> dict[int, Piece]:
        """What counts as a Nim heap here, by its index in `Variant.values`. A 0 may be omitted."""

    @abstractmethod
    def disguise(self, rules: Rules) -> str | None:
        """What counts as a Nim heap in this game, in a sentence or two."""

    def disguise_in(self, position: Position) -> str | None:
        """`disguise`, without whatever this position has no use for."""
        return self.disguise(position.rules)

    def why(self, standing: Assessment) -> str | None:
        """A simpler reason than the one about Nim heaps, if there is one, such as a mirror."""
        return None

    def counts_as(self, standing: Assessment) -> str | None:
        """The position's values in a sentence, if the game has a word of its own for them."""
        return None

    def retell(self, standing: Assessment) -> str | None:
        """The reason about Nim heaps in the game's own words. None keeps the shared wording."""
        return None

    def last_move(self, rules: Rules) -> str:
        """Why a move that ended the game won or lost it."""
        if self.ends_with_last_stone(rules) and rules.misere:
            return _("That took the last stone, and the last stone loses.")
        if self.ends_with_last_stone(rules):
            return _("That took the last stone, and the last stone wins.")
        if rules.misere:
            return _("That was the last move, and the last move loses.")
        return _("That was the last move, and the last move wins.")

    @abstractmethod
    def where(self, position: Position, move: Any) -> str:
        """The step of a hint that points to a move without giving it."""

    def aim(self, standing: Assessment) -> str | None:
        """What a hint tells the winner to leave. None keeps the shared wording."""
        return None

    def sign(self, position: Position, move: Any) -> str:
        """A move without words, for a picture: `B: 4 → 1`. In a picture, an arrow is a move."""
        sizes = enumerate(zip(position.heaps, position.play(move).heaps, strict=True))
        return ",  ".join(
            f"{letter(heap)}: {was} {ARROW} {now}" for heap, (was, now) in sizes if was != now
        )

    def scene(self, standing: Assessment, before: Position | None) -> Image | None:
        """The game's own picture, above its Nim heaps. `before` is the position a move earlier."""
        return None

    def scene_key(self) -> str | None:
        """A line to put under the scene, if it has marks that need explaining."""
        return None

    # Tables

    def table_sizes(self, rules: Rules) -> tuple[int, int]:
        """The default `size` of the game's table, and the largest that is allowed."""
        return DEFAULT_SIZE, LARGEST_SIZE

    def pattern(self, rules: Rules) -> str | None:
        """The proved pattern in the values of one heap, if it is other than a repeat."""
        return None

    def how_values_combine(self) -> str:
        """How to win a whole game with a table that lists the values of one heap."""
        return _(
            "**Those traps are for one heap alone.** With several heaps, split their values into "
            "groups of 1, 2, 4…, and leave every group with a partner."
        )

    def chart(self, rules: Rules, size: int) -> Chart | None:
        """The game's own table. None gives the usual one, which lists the values of one heap."""
        return None


class OwnTestPresenter(Presenter):
    """The presenter of a game that is not Nim in disguise, so that its `Variant.values` is `()`.

    The shared explanations have nothing to say about such a game, so it must give all of its own.
    """

    def pieces(self, position: Position) -> dict[int, Piece]:
        return {}

    @abstractmethod
    def disguise(self, rules: Rules) -> str:
        """Why no nim-sum applies, and how to find the traps instead."""

    @abstractmethod
    def why(self, standing: Assessment) -> str:
        """Why a position that is not over is won or lost."""

    @abstractmethod
    def working(self, standing: Assessment) -> str:
        """The text behind the `Working` button."""

    @abstractmethod
    def aim(self, standing: Assessment) -> str:
        """What a hint tells the winner to leave."""

    @abstractmethod
    def scene(self, standing: Assessment, before: Position | None) -> Image:
        """The whole picture. `before` is the position a move earlier."""

    @abstractmethod
    def chart(self, rules: Rules, size: int) -> Chart:
        """The game's table. It is asked for only if `Variant.has_table` is true."""


@cache
def presenter_named(name: str) -> Presenter:
    found: Presenter = import_module(f"bot.games.{name}.presenter").PRESENTER
    return found


def presenter(rules: Rules) -> Presenter:
    return presenter_named(rules.variant)


@cache
def presenter_of_moves(move_type: type) -> Presenter:
    return next(look for look in map(presenter_named, NAMES) if look.move_type() is move_type)
