"""Positions and games that several test modules use."""

from dataclasses import replace
from itertools import product

from hypothesis import strategies as st

from bot.engine.game import Game
from bot.engine.levels import Level
from bot.engine.position import Position
from bot.engine.reading.move_lists import read_moves
from bot.engine.rules import Ending, Rules
from bot.engine.take_rules import TakeRule
from bot.engine.takes import Takes
from bot.storage.models import Match

TAKES = [(), (1,), (1, 2), (1, 2, 3), (1, 3, 4), (1, 4), (1, 2, 6), (1, 4, 5, 7)]


def _takes(spec):
    return Takes(rule=TakeRule(spec)) if isinstance(spec, str) else Takes(tuple(spec))


def taking(*each, ending=Ending.NORMAL):
    """Rules with one set of takes, or one for each heap: a rule's name, numbers, or () for any."""
    return Rules(ending, tuple(map(_takes, each)))


RULES = [taking(takes, ending=ending) for ending in Ending for takes in TAKES]

# Each row: the move, the nim-sum after it, its verdict, and the moves that won before it.
# The games are from the article "Nim" (Good Math, Bad Math, 2008), with misprints corrected.
WIN, MISTAKE, LOST = "Winning move", "Mistake", "Already lost"
OPENING = ("3 from D", 0, WIN, "1 from A, 1 from B, 3 from C, 3 from D, 3 from E")
BOTH_SLIP = [
    OPENING,
    ("1 from E", 1, LOST, ""),
    ("2 from E", 3, MISTAKE, "1 from C"),
    ("2 from B", 1, MISTAKE, "1 from A, 1 from B, 3 from C"),
    ("3 from A", 4, MISTAKE, "1 from C"),
    ("4 from D", 0, WIN, "4 from D"),
    ("2 from A", 2, LOST, ""),
    ("2 from C", 0, WIN, "2 from C"),
    ("1 from C", 1, LOST, ""),
    ("1 from A", 0, WIN, "1 from A"),
]
FLAWLESS = [
    OPENING,
    ("1 from E", 1, LOST, ""),
    ("1 from C", 0, WIN, "1 from C"),
    ("2 from B", 2, LOST, ""),
    ("2 from E", 0, WIN, "2 from A, 2 from C, 2 from E"),
    ("4 from D", 4, LOST, ""),
    ("4 from A", 0, WIN, "4 from A"),
    ("2 from C", 2, LOST, ""),
    ("2 from A", 0, WIN, "2 from A"),
]
MISERE_SWITCH = [
    ("3 from D", 0, WIN, "1 from A, 1 from C, 3 from D"),
    ("3 from C", 5, LOST, ""),
    ("3 from A", 0, WIN, "3 from A"),
    ("1 from D", 3, LOST, ""),
    ("2 from B", 1, WIN, "2 from B"),
]


def at(*heaps, misere=False, takes=(), each=None):
    """A position. All heaps share `takes`, unless `each` gives every heap its own."""
    ending = Ending.MISERE if misere else Ending.NORMAL
    return Position(heaps, taking(*each or [takes], ending=ending))


WORKED_GAMES = [
    (at(6, 2, 3, 7, 3), 3, BOTH_SLIP),
    (at(6, 2, 3, 7, 3), 3, FLAWLESS),
    (at(4, 2, 4, 5, misere=True), 7, MISERE_SWITCH),
]


def match_of(game, **changes):
    """User 1 against the perfect bot."""
    match = Match(
        id=999_999_999,
        guild_id=1,
        channel_id=1,
        message_id=None,
        game=game,
        players=(1, None),
        assisted=(False, False),
        level=Level.PERFECT,
        generated=False,
        clock=None,
        hints=True,
        revision=999,
        turn_started=0,
        deadline=0,
    )
    return replace(match, **changes)


def typed(rows):
    return ", ".join(row[0] for row in rows)


def every_position(rules, heaps=4, stones=7):
    """Empty heaps are included, so this also covers fewer heaps."""
    return [Position(sizes, rules) for sizes in product(range(stones + 1), repeat=heaps)]


def positions(heaps=4, stones=9):
    sizes = st.lists(st.integers(0, stones), min_size=1, max_size=heaps).filter(any).map(tuple)
    plain = st.sampled_from([Rules(ending) for ending in Ending])
    return st.builds(Position, sizes, plain | st.sampled_from(RULES))


def parse_game(start, text):
    return Game(start, tuple(typed.move for typed in read_moves(start, text)))
