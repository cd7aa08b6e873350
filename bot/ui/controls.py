"""Buttons and menus. A custom_id, `nim:action:1:2`, holds all that its handler needs.

The first argument may be a stored row, which is written as its id and its stamp, as in
`nim:review:12.9f3a`. Or it may be a `Game` that has no row, such as a typed one. That is packed
into three numbers if they fit. Otherwise it is written as `#` and a key, and `NimCog` stores the
game under that key as it sends the screen. Boards and other public cards are not sent by `NimCog`,
so their controls must name a row. The value chosen from a menu is passed after the arguments.

Posted messages outlive releases, so an action's name and arguments never change.
"""

from enum import StrEnum, auto
from functools import lru_cache
from itertools import groupby
from random import randrange
from typing import Any, Protocol

import discord
from discord import ButtonStyle, ui

from bot.engine.game import Game
from bot.engine.position import AnyMove, Position
from bot.engine.reading.notation import parse_count
from bot.language import _, current_language
from bot.storage.kept_games import key_of
from bot.ui.packing import pack
from bot.ui.presenter import Presenter, presenter
from bot.ui.screen import Item, Screen, id_of
from bot.ui.words import amounts

MENU_SIZE = 25
ROW_SIZE = 5
KEY_MARK = "#"
_ID_LENGTH = 100


class Action(StrEnum):
    """What a control does. Each comment lists the arguments that follow it in the custom_id."""

    MOVE = auto()  # game, revision, heap
    CHOOSE_SIDE = auto()  # game, revision, side
    UNDO = auto()  # game, revision
    HINT = auto()  # game, revision, step
    WHY = auto()  # game, revision
    ASK_RESIGN = auto()  # game, revision
    RESIGN = auto()  # game
    KEEP_GAME = auto()  # game
    SHOW = auto()  # game
    REMATCH = auto()  # game
    PLAY = auto()  # level from 0, misère
    ACCEPT = auto()  # invitation
    DECLINE = auto()  # invitation
    DUEL = auto()  # the finished game whose other player to invite
    START_GAME = auto()  # duel, how many games it has had
    SHOW_DUEL = auto()  # duel
    ASK_RESIGN_DUEL = auto()  # duel
    RESIGN_DUEL = auto()  # duel, how many games it has had
    KEEP_DUELLING = auto()  # duel
    BOARD = auto()
    JOIN_CLASS = auto()  # class
    LEAVE_CLASS = auto()  # class
    PAIR_UP = auto()  # class, the round that it would begin
    END_CLASS = auto()  # class. The teacher is asked to confirm.
    PROGRESS = auto()  # class, page from 0
    CLASS_GAMES = auto()  # class, page from 0
    PICK_REVIEW = auto()
    COMMONEST_MISTAKE = auto()  # class
    SHARE_MISTAKE = auto()  # game, move number, how many made it
    NEXT_LEVEL = auto()  # game
    LEARN_TRICK = auto()  # game
    WORKING = auto()  # a Game, with one move or none
    MOVE_WORKING = auto()  # game, move number, and since 1.3.1 the move's fingerprint
    SHARE = auto()  # a Game
    WHAT_IF = auto()  # a Game with no moves, the side to move, perhaps the viewer's own side
    GAME_WHAT_IF = auto()  # game, how many of its moves lead to the position
    PUZZLE_WHAT_IF = auto()  # puzzle
    WHAT_IF_MOVE = auto()  # a Game, the side that opened it, which menu
    WHAT_IF_BEST = auto()  # a Game, the side that opened it
    WHAT_IF_AT = auto()  # a Game, the side that opened it, how many of its moves to keep
    WHAT_IF_WORKING = auto()  # a Game, the side that opened it
    WHAT_IF_FORM = auto()  # a Game, the side that opened it
    WHAT_IF_TYPED = auto()  # a Game, the side that opened it
    PLAY_FROM = auto()  # a Game with no moves
    BACK_TO_TYPED = auto()  # a Game
    TYPED_PAGE = auto()  # a Game, page from 0
    TYPED_WHAT_IF = auto()  # a Game, how many of its moves lead to the position
    PICK_TYPED_MOVE = auto()  # a Game
    EXPLAIN_TYPED = auto()  # a Game, move number
    SHARE_TYPED_MOVE = auto()  # a Game, move number
    EXPLAIN = auto()  # game, move number
    PICK_MOVE = auto()  # game
    SHARE_EXPLANATION = auto()  # the same as MOVE_WORKING
    REVIEW = auto()  # game
    REVIEW_PAGE = auto()  # game, page from 0
    BACK_TO_REVIEW = auto()  # game
    SHARE_REVIEW = auto()  # game
    RETRY = auto()  # game, move number
    PUZZLE = auto()
    NEXT_PUZZLE = auto()  # the previous puzzle
    ANSWER = auto()  # puzzle, heap
    PICK_WINNER = auto()  # puzzle, side
    REVEAL = auto()  # puzzle
    LEARN = auto()
    LESSONS = auto()
    PICK_LESSON = auto()
    EXERCISE = auto()  # lesson, exercise
    LESSON_MOVE = auto()  # lesson, exercise, heap
    LESSON_SIDE = auto()  # lesson, exercise, side
    LESSON_SOLUTION = auto()  # lesson, exercise
    LESSON_VALUE = auto()  # lesson, exercise, the number chosen
    LESSON_GAME = auto()  # packed rules
    ASK_FORGET = auto()
    FORGET = auto()
    KEEP_RECORDS = auto()
    PLAY_NEXT = auto()
    SHARE_TABLE = auto()  # packed rules, size
    EASIER = auto()  # game
    PLAY_AGAIN = auto()  # game
    CHALLENGE_FRIEND = auto()  # the game whose rules to use, if any
    OPEN_LESSON = auto()  # lesson
    SLIP_MOVE = auto()  # game, heap
    SLIP_SOLUTION = auto()  # game
    LEARN_FROM_PUZZLE = auto()  # puzzle, and the numbers of the move that was tried
    PRACTISE = auto()  # the skill's index
    PUZZLE_WORKING = auto()  # puzzle, and the numbers of any move that was tried
    END_CLASS_NOW = auto()  # class
    KEEP_CLASS = auto()
    ASK_REMOVE = auto()  # class
    REMOVE = auto()  # class, which menu of members
    CHALLENGE_THEM = auto()  # game, side
    LEADERBOARD = auto()  # the index of a Table, the bytes of its language's code
    DAILY = auto()
    COMMANDS = auto()


class Stamped(Protocol):
    """A stored row, such as a game. `bot.storage.stamps` says why its id is not enough."""

    @property
    def id(self) -> int: ...
    @property
    def stamp(self) -> int: ...


Argument = int | Stamped | Game


def written(argument: Any) -> str:
    """Write a row or a number for a custom_id or a menu. Big numbers are shorter in hex."""
    if not isinstance(argument, int):
        return f"{argument.id}.{argument.stamp:x}"
    return str(argument) if argument < 2**64 else hex(argument)


def read_row(text: str) -> tuple[int, int]:
    """Read a row's id and stamp. Controls posted before rows had stamps are read as stamp 0."""
    row_id, _dot, stamp = text.partition(".")
    return int(row_id), int(stamp or "0", 16)


class _KeyedId(str):
    """A custom_id that names a game by its key. It holds the game, so that it can be stored."""

    game: Game


def custom_id(action: Action, *arguments: Argument) -> str:
    game = arguments[0] if arguments else None
    if not isinstance(game, Game):
        return ":".join(["nim", action, *map(written, arguments)])
    packed, numbers = pack(game), [*map(written, arguments[1:])]
    if packed:
        whole = ":".join(["nim", action, *map(written, packed), *numbers])
        if len(whole) <= _ID_LENGTH:
            return whole
    keyed = _KeyedId(":".join(["nim", action, KEY_MARK + key_of(game), *numbers]))
    keyed.game = game
    return keyed


def games_to_keep(screen: Screen) -> set[Game]:
    """List the games that a screen's controls name by a key, as they are too long to pack."""
    rows = (part for part in screen.parts if isinstance(part, ui.ActionRow))
    ids = (id_of(control) for row in rows for control in row.children)
    return {each.game for each in ids if isinstance(each, _KeyedId)}


def payload(interaction: discord.Interaction) -> dict[str, Any]:
    return dict(interaction.data or {})


def button(
    label: str,
    action: Action,
    *arguments: Argument,
    style: ButtonStyle = ButtonStyle.secondary,
    disabled: bool = False,
) -> Item:
    name = custom_id(action, *arguments)
    return ui.Button(label=label, custom_id=name, style=style, disabled=disabled)


def lead_button(label: str, action: Action, *arguments: Argument) -> Item:
    """A blue button, for the step that most people will want next."""
    return button(label, action, *arguments, style=ButtonStyle.primary)


def row(*items: Item | None) -> Item | None:
    present = [item for item in items if item]
    return ui.ActionRow(*present) if present else None


def rows(*items: Item | None) -> list[Item]:
    """As many rows as these buttons need."""
    present = [item for item in items if item]
    return [ui.ActionRow(*present[at : at + ROW_SIZE]) for at in range(0, len(present), ROW_SIZE)]


def menu_of(
    placeholder: str, choices: list[discord.SelectOption], action: Action, *arguments: Argument
) -> Item:
    """A row with one menu of ready-made options."""
    # A client may keep the last choice showing for as long as the component's id stays the same.
    fresh_id = randrange(100, 2**30)
    name = custom_id(action, *arguments)
    made: Item = ui.Select(custom_id=name, id=fresh_id, placeholder=placeholder, options=choices)
    return ui.ActionRow(made)


def menu(
    placeholder: str, options: dict[str, str], action: Action, *arguments: Argument
) -> Item | None:
    """A row with one menu, if there are any `options`. They map each value to its label."""
    choices = [discord.SelectOption(label=label, value=value) for value, label in options.items()]
    return menu_of(placeholder, choices, action, *arguments) if choices else None


@lru_cache(maxsize=1024, typed=True)
def _option(move: AnyMove, look: Presenter, language: str) -> discord.SelectOption:
    """A move's entry in a menu. `language` is here to give each language its own cache entry."""
    return discord.SelectOption(label=look.label(move), value=move_value(move))


def move_value(move: AnyMove) -> str:
    """A move as the value of a menu's option. Its handler is given the move's numbers."""
    return ":".join(map(str, move))


def typed_text(interaction: discord.Interaction) -> str:
    """What was typed into a form that has one box."""
    return str(payload(interaction)["components"][0]["component"]["value"])


def move_controls(position: Position, action: Action, *arguments: Argument) -> list[Item]:
    """Rows of controls that offer every legal move.

    If all the moves fit in one menu, that is all. Otherwise each heap has a menu of its own or, if
    even that would be too long, a button that opens a form. The handler gets `arguments`, and then
    the numbers that `move_or_ask` takes.
    """
    look, moves, language = presenter(position.rules), position.moves(), current_language()

    def moves_menu(placeholder: str, offered: list[AnyMove]) -> Item:
        options = [_option(move, look, language) for move in offered]
        return menu_of(placeholder, options, action, *arguments, offered[0].heap)

    if len(moves) <= MENU_SIZE:
        return [moves_menu(_("Choose your move"), moves)]
    by_heap = {heap: list(own) for heap, own in groupby(moves, key=lambda move: move.heap)}
    controls: list[Item] = []
    for needs_form, heaps in groupby(by_heap, key=lambda heap: len(by_heap[heap]) > MENU_SIZE):
        titles = {heap: look.menu_title(position, heap) for heap in heaps}
        if needs_form:
            forms = [lead_button(f"{title}…", action, *arguments, h) for h, title in titles.items()]
            controls += rows(*forms)
        else:
            controls += [moves_menu(title, by_heap[heap]) for heap, title in titles.items()]
    return controls


async def move_or_ask(
    interaction: discord.Interaction, position: Position, heap: int, *chosen: int
) -> AnyMove | None:
    """Read the move made with `move_controls`. If it needs a form, open that and return None."""
    move_of = position.variant.move_of
    if chosen:
        return move_of(*chosen)
    if interaction.type is discord.InteractionType.modal_submit:
        return move_of(heap, parse_count(typed_text(interaction)))
    title = presenter(position.rules).menu_title(position, heap)
    allowed = amounts([tuple(move)[1] for move in position.moves() if move.heap == heap], most=5)
    count = ui.TextInput[Any](custom_id="count", placeholder=allowed, max_length=10)
    question = _("How many stones? ({allowed})").format(allowed=allowed)
    name = payload(interaction)["custom_id"]
    await interaction.response.send_modal(form(title, name, question, count))
    return None


def form(title: str, name: str, question: str, box: ui.TextInput[Any]) -> ui.Modal:
    """A form with one box. Its answer is routed by `name`, its custom_id, even after a restart."""
    made = ui.Modal(title=title, custom_id=name).add_item(ui.Label(text=question, component=box))
    made.stop()  # Otherwise discord.py would keep it in memory.
    return made
