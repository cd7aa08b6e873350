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
from bot.language import N_, _
from bot.policy.spoiler import Spoiler, Typed
from bot.ui import phone, reasons, words
from bot.ui.controls import Action, button, lead_button, row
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

_OWN_SIDE = (
    N_("-# In your game, you were the first player."),
    N_("-# In your game, you were the second player."),
)

_MOST_MOVES_SHOWN = 40
_FEWER_MOVES_SHOWN = 12, 6, 2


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


def _outcome(standing: Assessment, winner: int) -> str:
    """Who wins, and why in a sentence."""
    position = standing.position
    if position.is_over:
        return reasons.why(standing)
    heaps = span(position.heaps)
    if not standing.is_won:
        return _(_WINS_BY_TRAP[winner]).format(heaps=heaps)
    move = best_try(position)
    proof = (
        _("**{move}** ends the game.")
        if position.play(move).is_over
        else _("**{move}** leaves a trap, where every move loses.")
    )
    return sentences(
        _(_WINS_BY_MOVING[winner]).format(heaps=heaps), proof.format(move=words.spoken(move))
    )


def _reason(standing: Assessment) -> str:
    return sentences(reasons.counts_as(standing), reasons.why(standing))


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
    text = (
        _("-# So far, from {heaps}: {moves}") if is_whole else _("-# Lately, from {heaps}: {moves}")
    )
    told = text.format(heaps=span(start.heaps), moves=_listed(shown))
    if len(start.heaps) > ANALYZE.heaps:  # The command takes no start with so many parts.
        return told
    # A start that is typed afresh loses its layout, and its moves may then have other names.
    renamed = tuple(start.variant.renamed(start, move) for move in shown.moves)
    if renamed == shown.moves:
        return told
    typed = _listed(Game(Position(start.heaps, start.rules), renamed))
    return lines(told, _("-# In `/nim analyze`, that is {moves}").format(moves=typed))


def _listed(game: Game) -> str:
    return f"`{', '.join(map(words.spoken, game.moves))}`"


def _histories(game: Game, own_side: int | None) -> Iterator[str]:
    """Ways to tell the line so far, from the longest to the shortest."""
    if not game.moves:
        key = _(
            "-# You move for both sides, and nothing counts. A ✅ move wins for whoever makes it, "
            "and a ❌ move loses."
        )
        yield lines(None if own_side is None else _(_OWN_SIDE[own_side]), key)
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


def _drafts(line: Line, standing: Assessment, own_side: int | None) -> list[list[str]]:
    """The board's text, from the fullest to the barest.

    Old moves of the line give way first, then the small print on a trap, and then the drawing.
    """
    winner = _winner(line, standing)
    heading, drawn, outcome = _heading(line, winner), _drawn(line.game), _outcome(standing, winner)
    is_trap = not standing.is_won and not standing.position.is_over
    explained = lines(outcome, f"-# {_reason(standing)}") if is_trap else outcome
    tops = [heading, drawn, explained], [heading, drawn, outcome], [heading, outcome]
    histories = list(dict.fromkeys(_histories(line.game, own_side)))
    return [[*top, history] for top in tops for history in histories]


def _fitted(drafts: list[list[str]], controls: list[Item | None]) -> list[str]:
    """The fullest draft that fits a phone. A card that must be scrolled anyway keeps everything."""
    if not phone.fits(drafts[-1], *controls):
        return drafts[0]
    fitting = (text for text in drafts if phone.fits([*text, phone.ASSISTED_NOTE], *controls))
    return next(fitting, drafts[-1])


def board(line: Line, own_side: int | None = None) -> Screen:
    """`own_side` is the viewer's side in the game that the board is being opened from, if any."""
    position = line.game.position
    standing = assess(position)
    controls = [*move_menus(line), _buttons(line)]
    drafts = _drafts(line, standing, own_side)
    text = _fitted(drafts, controls) if line.game.start.is_playable else drafts[0]
    is_too_big = not position.is_playable and not position.is_over
    too_big = _("-# This position is too big to play against the bot.") if is_too_big else None
    return Screen(
        [*text, *controls, too_big],
        _COLOURS[_winner(line, standing)],
        spoiler=Spoiler(position, Typed.ANALYSIS),
    )


def working_of(line: Line) -> Screen:
    """The whole reason and its arithmetic. It takes the board's place, and leads back to it."""
    standing = assess(line.game.position)
    screen = working_screen({_("The position"): standing})
    title, *sums = screen.parts
    reason = lines(_outcome(standing, _winner(line, standing)), _reason(standing))
    back = lead_button(_("Back"), Action.WHAT_IF_AT, *line, len(line.game.moves))
    return replace(screen, parts=[title, reason, *sums, row(back)])
