"""Any position solved, or a typed game reviewed."""

from io import BytesIO

import discord

from bot.engine.analysis import Assessment, assess, judge
from bot.engine.game import Game, side_of
from bot.engine.position import Position
from bot.engine.review import judge_game
from bot.engine.solver import values
from bot.features.coaching.ui import review
from bot.features.coaching.ui.explanation import LABELS, verdict_working
from bot.features.coaching.ui.working import reasoning, working, working_screen
from bot.policy.spoiler import Spoiler, Typed
from bot.ui import words
from bot.ui.controls import Action, button, lead_button, row
from bot.ui.language import _, ngettext
from bot.ui.pictures.panels import Picture
from bot.ui.presenter import presenter
from bot.ui.screen import BLUE, Screen, lines, sentences
from bot.ui.spans import spaced, span

_SHOWN_LENGTH = 1200


def _outlook(standing: Assessment) -> str:
    return _("The player to move wins") if standing.is_won else _("The player to move loses")


def _ways_to_win(standing: Assessment) -> str:
    if not (moves := standing.winning_moves):
        return _("No move wins against best play.")
    ways = ngettext("Winning move: {moves}.", "Winning moves: {moves}.", len(moves))
    raises = any(judge(standing.position, move).raises_value for move in moves[:10])
    return sentences(
        ways.format(moves=words.move_list(moves, "and")),
        _("A move can make something count as more, and still win.") if raises else None,
    )


def _no_nim_sum(position: Position) -> str | None:
    return None if values(position) else presenter(position.rules).disguise(position.rules)


def solved(position: Position, shareable: bool) -> Screen:
    standing, game = assess(position), Game(position)
    about = f"-# {span(position.heaps)} · {words.rules_of(position.rules)}"
    aside = _("-# The nim-sum is {sum}, but here odd or even is what matters.")
    counted = aside.format(sum=standing.nim_sum) if standing.is_counted else None
    lead = _("The position is {heaps}.").format(heaps=span(position.heaps))
    return Screen(
        [
            f"### {_outlook(standing)}\n{about}",
            _ways_to_win(standing),
            *reasoning(standing, lead="" if standing.is_plain or standing.lap else lead),
            Picture({spaced(position.heaps): standing}),
            lines(working(standing), counted) if standing.values else _no_nim_sum(position),
            row(
                lead_button(_("What if?"), Action.WHAT_IF, game, 0),
                button(_("Working"), Action.WORKING, game),
                button(_("Share"), Action.SHARE, game) if shareable else None,
            ),
        ],
        BLUE,
        spoiler=Spoiler(position, Typed.ANALYSIS),
    )


def working_of(game: Game) -> Screen:
    """For a position, or for the verdict on one move from it."""
    if game.moves:
        return verdict_working(judge(game.start, game.moves[0]))
    return working_screen({_("The position"): assess(game.start)})


def shared(game: Game) -> Screen:
    return typed_game(game, shareable=False) if game.moves else solved(game.start, shareable=False)


def typed_game(game: Game, shareable: bool, note: str | None = None) -> Screen:
    """The review of a typed game, which is slow to make if the game is long."""
    judgements, rules = judge_game(game, most_wins=1), game.start.rules
    names = _("the first player"), _("the second player")
    moves = review.move_lines(judgements, (_("1st"), _("2nd")))
    shown = review.paginate(moves, _SHOWN_LENGTH)[0]
    rest = len(judgements) - len(shown)
    more = ngettext("…and {n} more move.", "…and {n} more moves.", rest).format(n=rest)
    title = ngettext("### A game of {n} move", "### A game of {n} moves", len(judgements))
    file = discord.File(BytesIO(_whole_table(game, judgements).encode()), "nim-game.txt")
    return Screen(
        [
            lines(title.format(n=len(judgements)), f"-# {words.sentence(words.rules_of(rules))}"),
            note,
            *review.summary(game, judgements, names),
            _state(game),
            _no_nim_sum(game.start),
            review.table(game, [*shown.values(), more if rest else ""]),
            discord.ui.File(file.uri),
            row(button(_("Share"), Action.SHARE, game)) if shareable else None,
        ],
        BLUE,
        [file],
        spoiler=Spoiler(game.start, Typed.ANALYSIS, game.position),
    )


def _state(game: Game) -> str:
    if game.winner is not None:
        return _("The second player won.") if game.winner else _("The first player won.")
    now = assess(game.position)
    turn = (
        _("It is the second player's turn at {heaps}.")
        if game.turn
        else _("It is the first player's turn at {heaps}.")
    )
    heaps = span(game.position.heaps)
    return sentences(turn.format(heaps=heaps), f"**{_outlook(now)}.**", _ways_to_win(now))


def _whole_table(game: Game, judgements: review.Judgements) -> str:
    def cells(standing: Assessment) -> tuple[str, str]:
        heaps = " ".join(map(str, standing.position.heaps))
        return heaps, str(standing.nim_sum) if standing.values else "-"

    players, column = (_("first player"), _("second player")), presenter(game.start.rules).column()
    rows = [
        (_("No."), _("Player"), _("Move"), words.sentence(column), _("Nim-sum"), _("Verdict")),
        ("", "", _("start"), *cells(assess(game.start)), ""),
        *(
            (
                str(n),
                players[side_of(n)],
                words.spoken(j.move),
                *cells(j.after),
                _(LABELS[j.verdict]),
            )
            for n, j in judgements.items()
        ),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["  ".join(map(str.ljust, cells, widths)).rstrip() for cells in rows]
    rules = words.sentence(words.rules_of(game.start.rules).replace(" ·", ","))
    return "\n".join([rules, "", *table, ""])
