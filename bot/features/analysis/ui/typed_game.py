"""The review of a game that was typed in. It is stored nowhere, so its controls carry it."""

from io import BytesIO
from typing import Any

import discord

from bot.engine.analysis import Assessment, Verdict, assess, judge
from bot.engine.crux import Crux
from bot.engine.game import Game, side_of
from bot.engine.review import judge_game, losing_move
from bot.features.coaching.ui import all_moves
from bot.features.coaching.ui.explanation import LABELS, verdict_screen, where_it_was_lost
from bot.features.coaching.ui.first_page import first_page
from bot.language import _, ngettext
from bot.policy.spoiler import Spoiler, Typed
from bot.ui import phone, reasons, words
from bot.ui.controls import Action, button, lead_button, row, rows
from bot.ui.paging import turned_to
from bot.ui.presenter import presenter
from bot.ui.screen import BLUE, Item, Screen, lines, sentences
from bot.ui.spans import span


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
    names_a_move = now.is_won and not crux.number
    return sentences(told, reasons.winning_moves(now, most=1) if names_a_move else None)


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


def typed_game(game: Game, shareable: bool, note: str | None = None) -> Screen:
    """The first page, with the whole table attached. It is slow to make for a long game."""
    crux = Crux(game, game.winner)
    file = discord.File(BytesIO(_whole_table(game).encode()), "nim-game.txt")
    controls = row(
        _retry(game, crux.number) if crux.number and shareable else None,
        _what_if(game, len(crux.lead_up.moves)),
        _what_now(crux),
        button(_("All moves"), Action.TYPED_PAGE, game, 0),
        button(_("Share"), Action.SHARE, game) if shareable else None,
    )
    above, below = [_heading(game), note, _state(crux)], [discord.ui.File[Any](file.uri), controls]
    parts = first_page(crux, words.sides(), above, below, room_for=phone.ASSISTED_NOTE)
    return Screen(parts, BLUE, [file], spoiler=_spoiler(game))


def moves_page(game: Game, number: int) -> Screen:
    """One page of All moves, counted from 0."""
    crux, judgements = Crux(game, game.winner), judge_game(game, most_wins=1)
    pages = all_moves.pages_of(judgements, (_("1st"), _("2nd")))
    page = turned_to(pages, number, Action.TYPED_PAGE, game)
    is_first, shown = page.number == 0, {n: judgements[n] for n in page.content}
    return Screen(
        [
            lines(_heading(game), page.caption),
            all_moves.who_should_have_won(crux, words.sides()) if is_first else None,
            all_moves.table(game, list(page.content.values())),
            all_moves.should_have_gone(crux, words.sides()) if is_first else None,
            all_moves.explain_menu(shown, Action.PICK_TYPED_MOVE, game),
            all_moves.jump_menu(pages, Action.PICK_TYPED_PAGE, game),
            row(*page.turns),
            row(
                _what_if(game, len(crux.lead_up.moves)),
                button(_("Back"), Action.BACK_TO_TYPED, game),
            ),
        ],
        BLUE,
        spoiler=_spoiler(game),
    )


def move_explained(game: Game, number: int, shareable: bool) -> Screen:
    before, move = game.rewound(number - 1).position, game.moves[number - 1]
    judgement, side = judge(before, move), side_of(number)
    was_lost = judgement.verdict is Verdict.ALREADY_LOST
    lost_at = losing_move(game.rewound(number), side) if was_lost else None
    go_back = _("Go to move {number}").format(number=lost_at)
    here = _what_if(game, number - 1), button(_("Working"), Action.WORKING, Game(before, (move,)))
    is_last = number == len(game.moves)
    every = rows(
        lead_button(go_back, Action.EXPLAIN_TYPED, game, lost_at) if lost_at else None,
        _retry(game, number) if judgement.verdict is Verdict.MISTAKE else None,
        *here,
        button(_("Previous"), Action.EXPLAIN_TYPED, game, number - 1) if number > 1 else None,
        None if is_last else button(_("Next"), Action.EXPLAIN_TYPED, game, number + 1),
        button(_("Share"), Action.SHARE_TYPED_MOVE, game, number),
    )
    about = _("Move {number}: {player}").format(number=number, player=words.sides()[side])
    epilogue = where_it_was_lost(game, lost_at) if was_lost else None
    controls = every if shareable else rows(*here)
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
