"""The live games and open puzzles that an answer could spoil.

Every answer waits for these queries, so they read no moves and no tallies, and go by an index.
"""

import json
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from bot.engine.position import Position
from bot.engine.rules import Rules
from bot.storage import matches
from bot.storage.columns import read_rules
from bot.storage.database import Database, Row
from bot.storage.models import Caller

# The ending makes no difference to what is at stake, so every position is read as a normal one.
_RULES = "'normal' AS ending, takes, variant"
_OWN_GAMES = f"""
    SELECT id, stamp, heaps, {_RULES}, side, assisted, hints, class_id, round
    FROM seats INDEXED BY live_seats_by_player CROSS JOIN games ON id = game_id
    WHERE user_id = ? AND live ORDER BY id
"""
_GAMES_WITHOUT_HINTS = f"""
    SELECT id, position AS heaps, {_RULES}, created FROM games
    WHERE channel_id = ? AND outcome IS NULL AND NOT hints
"""
_PUZZLES = f"SELECT id, heaps, {_RULES}, created FROM puzzles WHERE"
_SEALED = f"""
    {_PUZZLES} coalesce(guild_id, channel_id) = ? AND created > ? AND sealed > revealed
    AND (?3 IS NULL OR setter_id IS NOT ?3)
"""
_SET = f"{_PUZZLES} channel_id = ? AND created > ? AND NOT sealed"
_DAILY = f"""
    SELECT id, heaps, {_RULES}, closes AS created FROM puzzles
    WHERE coalesce(guild_id, owner_id) = ? AND day IS NOT NULL ORDER BY day DESC LIMIT 1
"""


class StakeKind(Enum):
    GAME = auto()
    SEALED = auto()
    SET = auto()
    DAILY = auto()


class Stake(NamedTuple):
    """A live game or an open puzzle, whose answer somebody may not have yet."""

    kind: StakeKind
    id: int
    position: Position
    time: float  # when it began or, for a daily puzzle, when it closes


class Seat(NamedTuple):
    """One person's place in a live game."""

    id: int  # the game's, like `stamp`
    stamp: int
    user_id: int
    start: Position
    side: int
    is_assisted: bool
    has_hints: bool
    class_round: tuple[int, int] | None


class Address(NamedTuple):
    """Where a message is."""

    guild_id: int | None
    channel_id: int
    message_id: int


def _position_reader() -> Callable[[Row], Position]:
    """Make a reader of positions that parses each set of rules once, since most rows share them."""
    known: dict[tuple[str, str], Rules] = {}

    def read(row: Row) -> Position:
        key = row["takes"], row["variant"]
        if key not in known:
            known[key] = read_rules(row)
        return Position(tuple(json.loads(row["heaps"])), known[key])

    return read


def _stakes(kind: StakeKind, rows: list[Row]) -> list[Stake]:
    read = _position_reader()
    return [Stake(kind, row["id"], read(row), row["created"]) for row in rows]


async def seats_of(db: Database, user_id: int) -> list[Seat]:
    """In every channel, oldest game first."""
    read = _position_reader()
    return [
        Seat(
            row["id"],
            row["stamp"],
            user_id,
            read(row),
            row["side"],
            bool(row["assisted"]),
            bool(row["hints"]),
            row["class_id"] and (row["class_id"], row["round"]),
        )
        for row in await db.read(_OWN_GAMES, user_id)
    ]


async def games_without_hints(db: Database, channel_id: int) -> list[Stake]:
    """The channel's live games without hints, each at the position where it now stands."""
    rows = await db.read(_GAMES_WITHOUT_HINTS, channel_id)
    stakes = _stakes(StakeKind.GAME, [row for row in rows if row["heaps"]])
    # A game that an older release stored has no `position` until its next move.
    for row in rows:
        match = None if row["heaps"] else await matches.by_id(db, row["id"])
        if match:
            position = Position(match.game.position.heaps, read_rules(row))
            stakes.append(Stake(StakeKind.GAME, match.id, position, match.created))
    return stakes


async def sealed(
    db: Database, caller: Caller, since: float, not_set_by: int | None = None
) -> list[Stake]:
    """The unrevealed puzzles of the caller's server or DM."""
    place = caller.guild_id or caller.channel_id
    return _stakes(StakeKind.SEALED, await db.read(_SEALED, place, since, not_set_by))


async def set_openly(db: Database, channel_id: int, since: float) -> list[Stake]:
    """The channel's puzzles that were set without a seal."""
    return _stakes(StakeKind.SET, await db.read(_SET, channel_id, since))


async def daily(db: Database, caller: Caller, now: float) -> list[Stake]:
    """Today's puzzle in the caller's server or DM, if anyone there has asked for it yet."""
    rows = await db.read(_DAILY, caller.guild_id or caller.user_id)
    return [stake for stake in _stakes(StakeKind.DAILY, rows) if stake.time > now]


async def board_of(db: Database, game_id: int) -> Address | None:
    sql = """
        SELECT games.guild_id, games.channel_id,
               coalesce(games.message_id, duels.message_id) AS board
        FROM games LEFT JOIN duels ON duels.id = duel_id WHERE games.id = ? AND board
    """
    return next((Address(*row) for row in await db.read(sql, game_id)), None)


async def card_of(db: Database, puzzle_id: int, caller: Caller) -> Address | None:
    """The puzzle's newest card, in the caller's channel if that has one."""
    sql = """
        SELECT channel_id, message_id FROM copies WHERE kind = 'puzzle' AND subject = ?
        ORDER BY channel_id = ? DESC, message_id DESC LIMIT 1
    """
    rows = await db.read(sql, puzzle_id, caller.channel_id)
    return next((Address(caller.guild_id, *row) for row in rows), None)
