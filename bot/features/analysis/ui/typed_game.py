"""The review of a game that was typed in. It is stored nowhere, so its controls carry it."""

from typing import Any

from discord.ui import File

from bot.engine.analysis import Assessment, Verdict, assess, judge_game, judge_move
from bot.engine.crux import Crux
from bot.engine.game import Game, side_of
from bot.features.coaching.ui import all_moves
from bot.features.coaching.ui.explanation import LABELS, other_moves, verdict_screen
from bot.features.coaching.ui.first_page import first_page
from bot.language import _, ngettext
from bot.policy.spoiler import Spoiler, Typed
from bot.ui import phone, reasons, words
from bot.ui.controls import Action, button, lead_button, row, rows
from bot.ui.presenter import presenter
from bot.ui.screen import BLUE, Item, Screen, lines, sentences
from bot.ui.spans import span

_FILE = "nim-game.txt"


def _heading(game: Game) -> str:
    length = len(game.moves)
    title = ngettext("### A game of {n} move", "### A game of {n} moves", length).format(n=length)
    return lines(title, f"-# {words.sentence(words.rules_of(game.start.rules))}")


def _spoiler(game: Game) -> Spoiler:
    return Spoiler(game.start, Typed.ANALYSIS, game.position)


def _state(crux: Crux) -> str:
    """Who won or, if the game is not over, who will."""
    game = crux.game
    if game.winner is not None:
        return _("The second player won.") if game.winner else _("The first player won.")
    now = assess(game.position)
    if now.is_won:
        text = _("Now {heaps}: {player} is to move, and **can force a win**.")
    else:
        text = _("Now {heaps}: {player} is to move, and **every move loses**.")
    told = text.format(heaps=span(game.position.heaps), player=words.sides()[game.turn])
    # A page about a mistake names the winning moves of that position only.
    return sentences(told, None if crux.number else reasons.winning_moves(now, most=1))


def _what_if(game: Game, played: int) -> Item:
    """It carries the whole game, as the other controls do, so that only one game is stored."""
    return button(_("What if?"), Action.TYPED_WHAT_IF, game, played)


def _what_now(crux: Crux) -> Item | None:
    """A What if? board at the end of an unfinished game, unless What if? itself opens there."""
    game = crux.game
    if game.winner is not None or not crux.number:
        return None
    return button(_("What now?"), Action.TYPED_WHAT_IF, game, len(game.moves))


def _retry(game: Game, number: int) -> Item | None:
    position = game.rewound(number - 1).position
    label = _("Retry move {number}").format(number=number)
    return lead_button(label, Action.PLAY_FROM, Game(position)) if position.is_playable else None


def typed_game(game: Game, *, shared: bool = False, note: str | None = None) -> Screen:
    """The first page, with the whole table attached. It is slow to make for a long game."""
    crux = Crux(game, game.winner)
    controls = row(
        _retry(game, crux.number) if crux.number and not shared else None,
        _what_if(game, len(crux.lead_up.moves)),
        _what_now(crux),
        button(_("All moves"), Action.TYPED_PAGE, game, 0),
        None if shared else button(_("Share"), Action.SHARE, game),
    )
    above, below = (
        [_heading(game), note, _state(crux)],
        [File[Any](f"attachment://{_FILE}"), controls],
    )
    parts = first_page(crux, words.sides(), above, below, room_for=phone.ASSISTED_NOTE)
    return Screen(parts, BLUE, {_FILE: _whole_table(game).encode()}, spoiler=_spoiler(game))


def moves_page(game: Game, number: int) -> Screen:
    """One page of All moves, counted from 0."""
    crux, actions = Crux(game, game.winner), (Action.TYPED_PAGE, Action.PICK_TYPED_MOVE)
    names, short_names = words.sides(), (_("1st"), _("2nd"))
    back = button(_("Back"), Action.BACK_TO_TYPED, game)
    parts = all_moves.page(crux, number, game, actions, _heading(game), names, short_names)
    ways_on = row(_what_if(game, len(crux.lead_up.moves)), back)
    return Screen([*parts, ways_on], BLUE, spoiler=_spoiler(game))


def move_explained(game: Game, number: int, *, shared: bool = False) -> Screen:
    judgement = judge_move(game, number)
    played = Game(judgement.before.position, (judgement.move,))
    here = _what_if(game, number - 1), button(_("Working"), Action.WORKING, played)
    retry = _retry(game, number) if judgement.verdict is Verdict.MISTAKE else None
    epilogue, go_back, *steps = other_moves(game, number, judgement, Action.EXPLAIN_TYPED, game)
    share = button(_("Share"), Action.SHARE_TYPED_MOVE, game, number)
    controls = rows(*here) if shared else rows(go_back, retry, *here, *steps, share)
    about = _("Move {number}: {player}").format(
        number=number, player=words.sides()[side_of(number)]
    )
    return verdict_screen(judgement, about, *controls, epilogue=epilogue)


def _whole_table(game: Game) -> str:
    """Every move as plain text, in columns."""

    def cells(standing: Assessment) -> tuple[str, str]:
        heaps = " ".join(map(str, standing.position.heaps))
        return heaps, str(standing.nim_sum) if standing.values else "-"

    players, column = (_("first player"), _("second player")), presenter(game.start.rules).column()
    table = [
        (_("No."), _("Player"), _("Move"), words.sentence(column), _("Nim-sum"), _("Verdict")),
        ("", "", _("start"), *cells(assess(game.start)), ""),
    ]
    for number, judged in judge_game(game, most_wins=0).items():
        played = str(number), players[side_of(number)], words.spoken(judged.move)
        table.append((*played, *cells(judged.after), _(LABELS[judged.verdict])))
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    aligned = ["  ".join(map(str.ljust, entries, widths)).rstrip() for entries in table]
    rules = words.sentence(words.rules_of(game.start.rules).replace(" ·", ","))
    return "\n".join([rules, "", *aligned, ""])
