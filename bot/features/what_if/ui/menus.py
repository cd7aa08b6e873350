"""The board's moves. Each is marked as winning or not, and says what would come of it."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

import discord
from discord import ui

from bot.engine import solver
from bot.engine.exploring import best_try, some_moves
from bot.engine.position import AnyMove, Position
from bot.features.what_if.line import Line
from bot.language import _
from bot.ui import words
from bot.ui.controls import MENU_SIZE, Action, button, custom_id, form, menu_of, move_value, row
from bot.ui.paging import in_pages
from bot.ui.presenter import presenter
from bot.ui.screen import Item
from bot.ui.spans import spaced

WINS, LOSES = "✅", "❌"
_MOST_MENUS = 8
_DESCRIPTION_LENGTH = 100  # Discord's limit.
_FORM_LENGTH = 200

Group = tuple[str, Sequence[AnyMove]]  # The title of a menu, and its moves.


def _trap_left(after: Position) -> str:
    if after.is_over:
        return _("Ends the game, and wins")
    full = _("Leaves the trap {heaps}").format(heaps=spaced(after.heaps))
    return full if len(full) <= _DESCRIPTION_LENGTH else _("Leaves a trap")


def _refutation(after: Position) -> str:
    if after.is_over:
        return _("Ends the game, and loses")
    reply = best_try(after)
    left, named = after.play(reply), words.spoken(reply)
    if left.is_over:
        return _("Beaten by {move}, which ends the game").format(move=named)
    full = _("Beaten by {move}, leaving {heaps}").format(move=named, heaps=spaced(left.heaps))
    return full if len(full) <= _DESCRIPTION_LENGTH else _("Beaten by {move}").format(move=named)


def _options(position: Position, moves: Iterable[AnyMove]) -> list[discord.SelectOption]:
    look, options = presenter(position.rules), []
    for move in moves:
        after = position.play(move)
        wins = not solver.is_won(after)
        options.append(
            discord.SelectOption(
                label=look.label(move),
                value=move_value(move),
                description=_trap_left(after) if wins else _refutation(after),
                emoji=WINS if wins else LOSES,
            )
        )
    return options


def _groups(position: Position) -> list[Group]:
    """Every move, in one menu if all fit and otherwise by heap, or none if there are too many."""
    count = position.move_count()
    if count <= MENU_SIZE:
        return [(_("Try a move"), position.moves())]
    if count > MENU_SIZE * _MOST_MENUS:
        return []
    groups: list[Group] = []
    for heap, moves in groupby(position.moves(), key=lambda move: move.heap):
        parts = in_pages(list(moves), MENU_SIZE)
        if len(parts) == 1:
            groups.append((presenter(position.rules).menu_title(position, heap), parts[0]))
        else:
            groups += [(_from_first_to_last(part), part) for part in parts]
    return groups if len(groups) <= _MOST_MENUS else []


def _from_first_to_last(moves: Sequence[AnyMove]) -> str:
    return " … ".join(dict.fromkeys(map(words.spoken, (moves[0], moves[-1]))))


def _whole_menu(line: Line, number: int, group: Group) -> Item:
    """While it is closed, it shows how many of its moves win and how many lose."""
    title, moves = group
    options = _options(line.game.position, moves)
    marks = [str(option.emoji) for option in options]
    tally = " ".join(f"{marks.count(mark)} {mark}" for mark in (WINS, LOSES) if mark in marks)
    return menu_of(f"{title} · {tally}", options, Action.WHAT_IF_MOVE, *line, number)


def move_menus(line: Line) -> list[Item | None]:
    """Rows that reach every legal move: menus of them all, or else a sample and a form."""
    position = line.game.position
    if position.is_over:
        return []
    groups = _groups(position)
    if groups:
        return [_whole_menu(line, number, group) for number, group in enumerate(groups)]
    options = _options(position, some_moves(position, MENU_SIZE))
    return [
        menu_of(_("Try one of these moves"), options, Action.WHAT_IF_MOVE, *line, 0),
        row(button(_("Any other move…"), Action.WHAT_IF_FORM, *line)),
    ]


def move_form(line: Line) -> ui.Modal:
    """A form for any move, or for several in a row."""
    position = line.game.position
    example = words.spoken(next(position.variant.moves(position)))
    box = ui.TextInput[Any](custom_id="move", placeholder=example, max_length=_FORM_LENGTH)
    question = _("Your move, like {move}").format(move=example)
    return form(_("What if?"), custom_id(Action.WHAT_IF_TYPED, *line), question, box)
