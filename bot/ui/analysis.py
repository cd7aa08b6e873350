"""Any position solved, or a typed game reviewed.

Nothing is stored, and a position can outgrow a custom_id, so Share reads it from the message.
"""

import re
from io import BytesIO

import discord

from bot.nim.analysis import Assessment, assess, judge
from bot.nim.game import Game, side_of
from bot.nim.position import Position
from bot.nim.review import judge_game
from bot.nim.rules import Ending, Rules
from bot.ui import review, words
from bot.ui.controls import Action, button, row
from bot.ui.explanation import LABELS
from bot.ui.picture import Picture
from bot.ui.screen import BLUE, Item, Screen, lines
from bot.ui.working import key, reasoning, working

_NAMES = "first player", "second player"
_SHOWN_LENGTH = 1500


def _share(action: Action, rules: Rules) -> Item | None:
    return row(button("Share", action, int(rules.misere), sum(1 << take for take in rules.takes)))


def opening_text(message: discord.Message) -> str:
    """The opening text of an analysis."""
    card = message.components[0]
    assert isinstance(card, discord.Container) and isinstance(card.children[0], discord.TextDisplay)
    return card.children[0].content


def positions_in(text: str, misere: int, takes_bits: int) -> list[Position]:
    """The positions that an analysis shows, given the arguments of its Share button."""
    takes = tuple(take for take in range(takes_bits.bit_length()) if takes_bits >> take & 1)
    rules = Rules(Ending.MISERE if misere else Ending.NORMAL, takes)
    return [
        Position(tuple(map(int, span.split())), rules) for span in re.findall(r"`([\d ]+)`", text)
    ]


def _outlook(standing: Assessment) -> str:
    return f"The player to move {'wins' if standing.is_won else 'loses'}"


def _ways_to_win(standing: Assessment) -> str:
    if not (moves := standing.winning_moves):
        return "No move wins against best play."
    ways = f"Winning move{'s' if len(moves) > 1 else ''}: {words.move_list(moves, 'and')}."
    if any(judge(standing.position, move).raises_value for move in moves[:10]):
        ways += " Taking stones can make a heap count as more, and that can win too."
    return ways


def solved(position: Position, shareable: bool) -> Screen:
    standing = assess(position)
    about = f"-# {words.span(position.heaps)} · {words.rules_of(position.rules)}"
    aside = f"-# The nim-sum is {standing.nim_sum}, but here odd or even is what matters."
    return Screen(
        [
            f"### {_outlook(standing)}\n{about}",
            _ways_to_win(standing),
            *reasoning(standing, "the player to move", "the other player"),
            Picture({"Heaps": standing}),
            lines(key(standing), working(standing), aside if standing.is_misere_endgame else None),
            _share(Action.SHARE_POSITION, position.rules) if shareable else None,
        ],
        BLUE,
    )


def typed_game(game: Game, shareable: bool) -> Screen:
    judgements, rules, now = judge_game(game), game.start.rules, assess(game.position)
    shown = review.paginate(review.move_lines(judgements, ("1st", "2nd")), _SHOWN_LENGTH)[0]
    if game.winner is None:
        state = (
            f"It is the {_NAMES[game.turn]}'s turn at {words.span(game.position.heaps)}. "
            f"**{_outlook(now)}.** {_ways_to_win(now)}"
        )
    else:
        state = f"The {_NAMES[game.winner]} won."
    rest = len(judgements) - len(shown)
    more = f"…and {words.plural(rest, 'more move')}." if rest else ""
    file = discord.File(BytesIO(_whole_table(game, judgements).encode()), "nim-game.txt")
    return Screen(
        [
            f"### A game of {words.plural(len(judgements), 'move')}\n"
            f"-# {words.sentence(words.rules_of(rules))}",
            *review.summary(game, judgements, (f"the {_NAMES[0]}", f"the {_NAMES[1]}")),
            state,
            review.table(game, [*shown.values(), more]),
            discord.ui.File(file.uri),
            _share(Action.SHARE_TYPED_GAME, rules) if shareable else None,
        ],
        BLUE,
        [file],
    )


def shared_typed_game(text: str) -> Screen:
    return Screen([text], BLUE)


def _whole_table(game: Game, judgements: review.Judgements) -> str:
    def cells(standing: Assessment) -> tuple[str, str]:
        return words.spaced(standing.position.heaps), str(standing.nim_sum)

    rows = [
        ("No.", "Player", "Move", "Heaps", "Nim-sum", "Verdict"),
        ("", "", "start", *cells(assess(game.start)), ""),
        *(
            (str(n), _NAMES[side_of(n)], str(j.move), *cells(j.after), LABELS[j.verdict])
            for n, j in judgements.items()
        ),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["  ".join(map(str.ljust, cells, widths)).rstrip() for cells in rows]
    return "\n".join(
        [f"Nim: {words.rules_of(game.start.rules).replace(' ·', ',')}", "", *table, ""]
    )
