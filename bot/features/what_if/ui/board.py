"""The board: who wins from here and why, the line so far, and the moves to try next.

It has no picture, so that a press is answered at once.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bot.engine import solver
from bot.engine.analysis import Assessment, assess
from bot.engine.exploring import best_try
from bot.engine.game import Game
from bot.engine.position import Position
from bot.engine.rules import ANALYZE
from bot.features.coaching.ui.working import working_screen
from bot.features.what_if.line import Line
from bot.features.what_if.ui.menus import LOSES, WINS, move_menus
from bot.policy.spoiler import Spoiler, Typed
from bot.ui import phone, reasons, words
from bot.ui.controls import Action, button, lead_button, row
from bot.ui.language import N_, _
from bot.ui.presenter import presenter
from bot.ui.screen import BLUE, GOLD, Item, Screen, lines, sentences
from bot.ui.spans import span
from bot.ui.stones import listed_sizes

# Each of these pairs has the first player's, and then the second player's.
_COLOURS = BLUE, GOLD  # The card has the winner's, so it changes when a win is thrown away.
_TO_MOVE = N_("### First player to move"), N_("### Second player to move")
_HAS_WON = N_("### The first player won"), N_("### The second player won")
_WINS_BY_MOVING = (
    N_("From {heaps}, **the first player wins** with best play."),
    N_("From {heaps}, **the second player wins** with best play."),
)
_WINS_BY_TRAP = (
    N_("{heaps} is a trap: every move loses, so **the first player wins**."),
    N_("{heaps} is a trap: every move loses, so **the second player wins**."),
)

_MOST_MOVES_SHOWN = 40
_FEWER_MOVES_SHOWN = 12, 6, 2
# Three lines of small print are kept free: two for the spoiler gate's "marked as assisted", and one
# because code spans are wider than the estimate of a card's height allows for.
_KEPT_FREE = "-# " + "word " * 20


def _winner(line: Line, standing: Assessment) -> int:
    return line.turn if standing.is_won else 1 - line.turn


def _heading(line: Line, winner: int) -> str:
    position = line.game.position
    title = _HAS_WON[winner] if position.is_over else _TO_MOVE[line.turn]
    return lines(_(title), f"-# {_('What if?')} · {words.rules_of(position.rules)}")


def _drawn(game: Game) -> str:
    """The position as a game's board shows it or, if it is too big for that, as a list."""
    position = game.position
    look = presenter(position.rules)
    if game.start.is_playable:
        return look.rows(position, game.start)
    if not position.layout:
        return listed_sizes(position)
    names = [piece.name for piece in look.pieces(position).values()]
    return " · ".join(islice(names, ANALYZE.heaps)) + " …" * (len(names) > ANALYZE.heaps)


def _outlooks(standing: Assessment, winner: int) -> tuple[str, str]:
    """Who wins and why: with the whole reason, and then in brief for a card that has less room."""
    position = standing.position
    if position.is_over:
        return reasons.why(standing), reasons.why(standing)
    outcome = _(_WINS_BY_MOVING[winner] if standing.is_won else _WINS_BY_TRAP[winner])
    told = outcome.format(heaps=span(position.heaps))
    full = sentences(told, reasons.counts_as(standing), reasons.why(standing))
    if not standing.is_won:
        return full, sentences(told, _("Each move listed below has its answer."))
    move = best_try(position)
    ends_it = position.play(move).is_over
    proof = _("**{move}** ends the game.") if ends_it else _("**{move}** leaves a trap.")
    return full, sentences(told, proof.format(move=words.spoken(move)))


def _last_move(game: Game) -> str:
    if not solver.is_won(game.position):
        mark, text = WINS, _("**{move}** kept the win.")
    elif solver.is_won(game.rewound(len(game.moves) - 1).position):
        mark, text = LOSES, _("**{move}** threw the win away.")
    else:
        mark, text = LOSES, _("**{move}** was no way out.")
    return f"{mark} {text.format(move=words.spoken(game.moves[-1]))}"


def _latest(game: Game, length: int) -> Game:
    """The last `length` moves, as a game of their own."""
    cut = max(len(game.moves) - length, 0)
    return Game(game.rewound(cut).position, game.moves[cut:])


def _to_paste(shown: Game, is_whole: bool) -> str:
    """The moves and their start, as `/nim analyze` takes them."""
    start = shown.start
    text = _("-# From {heaps}: {moves}") if is_whole else _("-# Lately, from {heaps}: {moves}")
    told = text.format(heaps=span(start.heaps), moves=_listed(shown))
    if len(start.heaps) > ANALYZE.heaps:
        return told
    renamed = tuple(start.variant.renamed(start, move) for move in shown.moves)
    if renamed == shown.moves:
        return told
    typed = _listed(Game(Position(start.heaps, start.rules), renamed))
    return lines(told, _("-# In `/nim analyze`, that is {moves}").format(moves=typed))


def _listed(game: Game) -> str:
    return f"`{', '.join(map(words.spoken, game.moves))}`"


def _histories(game: Game) -> Iterator[str]:
    """Ways to tell the line so far, from the longest to the shortest."""
    if not game.moves:
        yield _("-# You move for both sides, and nothing counts. ✅ wins, and ❌ loses.")
        return
    recent = _latest(game, _MOST_MOVES_SHOWN)  # A long line is replayed only this once.
    for length in (_MOST_MOVES_SHOWN, *_FEWER_MOVES_SHOWN):
        is_whole = length >= len(game.moves)
        yield lines(_last_move(recent), _to_paste(_latest(recent, length), is_whole))


def _buttons(line: Line) -> Item | None:
    position, played = line.game.position, len(line.game.moves)
    # With nothing to take back it is greyed out, so that the other buttons keep their places.
    back = button(_("Back"), Action.WHAT_IF_AT, *line, played - 1, disabled=not played)
    if position.is_over:
        start = Line(Game(line.game.start), line.opener)
        return row(lead_button(_("Start over"), Action.WHAT_IF_AT, *start, 0), back)
    play = button(_("Play from here"), Action.PLAY_FROM, Game(position))
    return row(
        lead_button(_("Best move"), Action.WHAT_IF_BEST, *line),
        back,
        button(_("Working"), Action.WHAT_IF_WORKING, *line),
        play if position.is_playable else None,
    )


def _fitted(
    line: Line, standing: Assessment, winner: int, controls: list[Item | None]
) -> list[str]:
    """The fullest text that fits a phone.

    Old moves of the line give way first, then the long reason, and then the drawing.
    A card that must be scrolled whatever is left out keeps everything.
    """
    heading, drawn = _heading(line, winner), _drawn(line.game)
    full, brief = _outlooks(standing, winner)
    histories = list(dict.fromkeys(_histories(line.game)))
    tops = [heading, drawn, full], [heading, drawn, brief], [heading, brief]
    drafts = [[*top, history] for top in tops for history in histories]
    if not line.game.start.is_playable:
        return drafts[0]
    return next((text for text in drafts if phone.fits([*text, _KEPT_FREE], *controls)), drafts[0])


def board(line: Line) -> Screen:
    position = line.game.position
    standing = assess(position)
    winner = _winner(line, standing)
    controls = [*move_menus(line), _buttons(line)]
    is_too_big = not position.is_playable and not position.is_over
    too_big = _("-# This position is too big to play against the bot.") if is_too_big else None
    return Screen(
        [*_fitted(line, standing, winner, controls), *controls, too_big],
        _COLOURS[winner],
        spoiler=Spoiler(position, Typed.ANALYSIS),
    )


def working_of(line: Line) -> Screen:
    """The arithmetic of the position shown. It takes the board's place, and leads back to it."""
    standing = assess(line.game.position)
    screen = working_screen({_("The position"): standing})
    title, *sums = screen.parts
    # A crowded board gives its reason only in brief, so the whole of it is always here.
    reason, _brief = _outlooks(standing, _winner(line, standing))
    back = lead_button(_("Back"), Action.WHAT_IF_AT, *line, len(line.game.moves))
    return replace(screen, parts=[title, reason, *sums, row(back)])
