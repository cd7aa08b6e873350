"""How the game of coins looks and is spoken of."""

from itertools import chain

from PIL.Image import Image

from bot.engine.analysis import Assessment, Reason
from bot.engine.position import IllegalMove, Position, letter
from bot.engine.reading.errors import Field, Problem
from bot.engine.rules import Rules
from bot.games.coins.picture import draw_strip
from bot.games.coins.rules import Slide, movable, right_coins, room
from bot.language import N_, _, ngettext
from bot.ui import words
from bot.ui.presenter import Misreadings, Piece, Presenter
from bot.ui.screen import lines, sentences
from bot.ui.spans import spaced, span

_COINS, _EMPTY, _IN_A_GAP = "🟡🔴🔵🟢🟣🟠", "⬜", "✳️"
_LINE = 10  # A line of more squares than this would wrap on a phone.
_MISREADINGS: Misreadings = {
    Problem.NO_STONES: N_("There is no square 0: the strip starts at square 1."),
    Problem.REPEATED: N_("That puts two coins on square {count}, and a square holds only one."),
    Problem.NO_MOVE: N_("There is no move from {text}: no coin has an empty square to its left."),
    Problem.TOO_MANY: lambda error: ngettext(
        "That is {count} coin, and the most I can use here is {number}.",
        "That is {count} coins, and the most I can use here is {number}.",
        int(error.text),
    ),
    (Problem.TOO_LARGE, Field.HEAPS): N_(
        "{text} is too far along: the strip here ends at square {number}."
    ),
    Problem.NEGATIVE: N_("{text} is negative, but the strip starts at square 1."),
    Problem.RANGE_OR_LIST: N_("{text} could be a range or two squares."),
    Problem.THOUSANDS_OR_LIST: N_(
        "{text} could be one square or two. Leave out thousands separators."
    ),
    Problem.MISLABELLED: N_(
        "{text} comes in place {number}, but is not labelled as that coin. "
        "Label every coin in order, from A, or label none."
    ),
    (Problem.UNREADABLE, Field.HEAP): N_("{text} is not the name of a coin."),
    Problem.WRONG_BEFORE: N_(
        "Move {number}, {text}, starts from the wrong squares: they are {heaps}."
    ),
    Problem.NOT_ONE_MOVE: N_(
        "Move {number}, {text}, is not one move from {heaps}. Exactly one coin must slide."
    ),
}
_HOW_TO_TYPE = {
    Field.HEAPS: N_("Give the squares that the coins stand on, like `2 5 9 12`."),
    Field.MOVES: N_("Give the moves as a list, like `B to 4, A to 1`."),
    Field.HEAP: N_("Name one coin by its letter, like `B`."),
}


class _CoinsPresenter(Presenter):
    misreadings, how_to_type = _MISREADINGS, _HOW_TO_TYPE

    def name(self) -> str:
        return _("Coins")

    def move_type(self) -> type:
        return Slide

    def spoken(self, move: Slide) -> str:
        # Translators: a move, which people paste back: keep the order, and list the word as typed.
        return _("{coin} to {square}").format(coin=letter(move.heap), square=move.square)

    def rule(self, rules: Rules) -> str:
        return _("Slide one coin left, never onto or past another")

    def rows(self, position: Position, start: Position) -> str:
        return self._strip(position, start, {})

    def rows_to_learn(self, position: Position, start: Position) -> str:
        squares = (0, *position.heaps)
        gaps = (range(squares[coin] + 1, squares[coin + 1]) for coin in right_coins(position))
        marks = dict.fromkeys(chain(*gaps), _IN_A_GAP)
        key = _(
            "-# Pair up the coins from the right. Only the squares marked {mark}, inside "
            "a pair, count."
        )
        if len(position.heaps) % 2:
            key = sentences(key, _("Coin A pairs with the left edge."))
        return lines(
            self._strip(position, start, marks), key.format(mark=_IN_A_GAP) if marks else None
        )

    def column(self) -> str:
        return _("squares")

    def _strip(self, position: Position, start: Position, marks: dict[int, str]) -> str:
        coins, length = dict(zip(position.heaps, _COINS, strict=False)), start.heaps[-1]
        strip = []
        # Lines beyond the last coin are left out, because no coin can go back there.
        for first in range(1, position.heaps[-1] + 1, _LINE):
            last = min(first + _LINE - 1, length)
            cells = "".join((marks | coins).get(n, _EMPTY) for n in range(first, last + 1))
            caption = _("Squares {first} to {last}") if last > first else _("Square {first}")
            strip += [f"-# {caption.format(first=first, last=last)}", cells]
        places = (
            f"{face} " + _("**{coin}** on {square}").format(coin=letter(coin), square=square)
            for coin, (square, face) in enumerate(coins.items())
        )
        key = "\N{EN SPACE}".join(place.replace(" ", "\N{NO-BREAK SPACE}") for place in places)
        return f"{lines(*strip)}\n\n{key}"

    def numbers(self, position: Position) -> str:
        return _("coins on {squares}").format(squares=span(position.heaps))

    def label(self, move: Slide) -> str:
        return _("Slide {move}").format(move=words.spoken(move))

    def menu_title(self, position: Position, heap: int) -> str:
        return _("Slide {coin}").format(coin=letter(heap))

    def played(self, player: str, move: Slide) -> str:
        text = _("you slid {move}") if isinstance(player, words.You) else _("{player} slid {move}")
        return text.format(player=player, move=words.spoken(move))

    def suggestions(self, position: Position) -> dict[str, str]:
        label = _("{coin} (square {square})")
        return {
            letter(coin): label.format(coin=letter(coin), square=position.heaps[coin])
            for coin in movable(position)
        }

    def which_heap(self, position: Position) -> str:
        return _("Which coin? Add `heap` and choose {coins}.").format(coins=self._choices(position))

    def _choices(self, position: Position) -> str:
        return words.listing(self.suggestions(position).values(), "or")

    def obstacle(self, error: IllegalMove) -> str:
        position, (coin, target) = error.position, error.move
        choose = _("Choose {coins}.").format(coins=self._choices(position))
        if not 0 <= coin < len(position.heaps):
            return sentences(_("There is no such coin."), choose)
        square, free = position.heaps[coin], room(position)[coin]
        if not free:
            stuck = _("Coin {coin} has no empty square next to it on the left.")
            return sentences(stuck.format(coin=letter(coin)), choose)
        if target >= square:
            cause = _("Coin {coin} is on square {square}, and must slide left.")
        elif coin:
            cause = _("Coin {coin} can't land on or pass coin {other}.")
        else:
            cause = _("Coin {coin} can't slide off the strip.")
        allowed = ngettext(
            "It can slide {count} square, to square {limit}.",
            "It can slide up to {count} squares, as far as square {limit}.",
            free,
        )
        return sentences(
            cause.format(coin=letter(coin), square=square, other=letter(coin - 1)),
            allowed.format(count=free, limit=square - free),
        )

    def pieces(self, position: Position) -> dict[int, Piece]:
        spaces = room(position)
        return {
            part: Piece(f"{letter(coin - 1)}-{letter(coin)}" if coin else "A", spaces[coin])
            for part, coin in enumerate(right_coins(position))
        }

    def disguise(self, rules: Rules) -> str:
        return _(
            "Pair up the coins from the right; one left over pairs with the edge. The empty "
            "squares in a pair are its **gap**, which works like a Nim heap."
        )

    def counts_as(self, standing: Assessment) -> str:
        text = ngettext("Its gap is **{gaps}**.", "Its gaps are **{gaps}**.", len(standing.values))
        return text.format(gaps=spaced(standing.values))

    def retell(self, standing: Assessment) -> str | None:
        names = [piece.name for piece in self.pieces(standing.position).values()]
        spare = [names[part] for part in standing.matches.unpaired]
        match standing.reason, len(spare):
            case Reason.ZEROS, _:
                plan = _(
                    "Only a pair's left coin can move, and its partner can always follow it and "
                    "close the gap again."
                )
            case Reason.LAST_HEAP, _:
                plan = _("Only gap {first} is open. Whoever moves next can close it, and win.")
            case Reason.PAIRS, _:
                plan = _(
                    "If a gap narrows, the reply narrows its match by as much. If a gap widens, "
                    "the reply narrows it back."
                )
            case Reason.SINGLES, _:
                return _("An odd number of gaps are 1, and closing one leaves the rest matched.")
            case Reason.NEAR_PAIRS, 1:
                plan = _("Gap {first} has no match. Whoever moves next can close it, and win.")
            case Reason.NEAR_PAIRS, _:
                plan = _(
                    "Gaps {first} and {second} are unequal. Whoever moves next can make them match."
                )
            case _:
                return None
        equal = (
            _("Gap {first} matches gap {second}.").format(first=names[a], second=names[b])
            for a, b in standing.matches.pairs
        )
        return sentences(*equal, plan.format(**dict(zip(("first", "second"), spare, strict=False))))

    def where(self, position: Position, move: Slide) -> str:
        gap = self.pieces(position)[position.variant.part_changed(position, move)].name
        # Some gap can always be narrowed to win, and a hint prefers that to widening one.
        text = _("Slide coin {coin}, to narrow gap {gap}.")
        return text.format(coin=letter(move.heap), gap=gap)

    def aim(self, standing: Assessment) -> str | None:
        return _("Aim to close it.") if standing.reason is Reason.LAST_HEAP else None

    def scene(self, standing: Assessment, before: Position | None) -> Image:
        return draw_strip(standing, before or standing.position)


PRESENTER = _CoinsPresenter()
