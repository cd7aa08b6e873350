"""The live games and open puzzles that an answer could spoil.

Every answer waits for these queries, so they go by an index and read no moves or tallies. The
ending makes no difference to what is at stake, so every position is read as a normal one.
"""

import json
from functools import lru_cache
from typing import Literal, NamedTuple

from bot.engine.position import Position
from bot.engine.rules import Rules
from bot.storage import matches
from bot.storage.columns import read_rules
from bot.storage.database import Database
from bot.storage.models import Caller

_DAY = 86_400
_WEEK = 7 * _DAY  # A seal must end, because nobody can reveal a card that has been deleted.

_SEATS = """
    SELECT id, stamp, side, assisted, hints, class_id, round, heaps, takes, variant
    FROM seats INDEXED BY live_seats_by_player CROSS JOIN games ON id = game_id
    WHERE user_id = ? AND live ORDER BY id
"""
# In these two, ?1 is the caller, ?2 their channel, ?3 their server, and ?4 the time. Outside
# servers each person has a daily of their own, so a DM also holds any that a friend posted there.
_OPEN_PUZZLES = f"""
    SELECT 'sealed', id, created, created + {_WEEK}, setter_id IS NOT ?1, heaps, takes, variant
    FROM puzzles WHERE coalesce(guild_id, channel_id) = coalesce(?3, ?2)
                   AND sealed > revealed AND created > ?4 - {_WEEK}
    UNION ALL
    SELECT 'daily', id, 0, closes,
           NOT EXISTS (SELECT * FROM attempts WHERE puzzle_id = today.id AND user_id = ?1),
           heaps, takes, variant
    FROM puzzles AS today WHERE +closes > ?4 AND id IN (
        SELECT id FROM (SELECT id FROM puzzles WHERE coalesce(guild_id, owner_id) = coalesce(?3, ?1)
                                                 AND day IS NOT NULL ORDER BY day DESC LIMIT 1)
        UNION SELECT subject FROM copies WHERE ?3 IS NULL AND kind = 'puzzle' AND channel_id = ?2
    )
"""
_AT_STAKE_IN_PUBLIC = f"""
    {_OPEN_PUZZLES}
    UNION ALL
    SELECT 'set', id, created, created + {_DAY}, FALSE, heaps, takes, variant
    FROM puzzles WHERE channel_id = ?2 AND NOT sealed AND created > ?4 - {_DAY}
    UNION ALL
    SELECT 'game', id, created, NULL, FALSE, position, takes, variant
    FROM games WHERE channel_id = ?2 AND outcome IS NULL AND NOT hints
"""


class Stake(NamedTuple):
    """An open puzzle, or a live game without hints at the position where it now stands."""

    kind: Literal["sealed", "daily", "set", "game"]
    id: int
    began: float
    ends: float | None  # Nobody can tell when a game will end.
    holds_caller: bool  # Whether it is kept from the caller even in private.
    position: Position


class Seat(NamedTuple):
    """One person's place in a live game. `id` and `stamp` are the game's."""

    id: int
    stamp: int
    user_id: int
    side: int
    is_assisted: bool
    has_hints: bool
    round: tuple[int, int] | None  # In a class, the class's id and the round's number.
    start: Position


class Address(NamedTuple):
    guild_id: int | None
    channel_id: int
    message_id: int


@lru_cache(maxsize=256)  # Parsing is slow, and most rows share their rules.
def _rules(takes: str, variant: str) -> Rules:
    return read_rules({"ending": "normal", "takes": takes, "variant": variant})


@lru_cache(maxsize=2048)  # The same stakes are read again for every answer.
def _position(heaps: str, takes: str, variant: str) -> Position:
    return Position(tuple(json.loads(heaps)), _rules(takes, variant))


async def seats_of(db: Database, user_id: int) -> list[Seat]:
    """Someone's live games in every channel, oldest first."""
    seats = []
    for row in await db.read(_SEATS, user_id):
        game_id, stamp, side, assisted, hints, class_id, number, heaps, takes, variant = row
        in_round = (class_id, number) if class_id else None
        start = _position(heaps, takes, variant)
        seats.append(Seat(game_id, stamp, user_id, side, assisted, hints, in_round, start))
    return seats


async def around(db: Database, caller: Caller, now: float, *, public: bool) -> list[Stake]:
    """What is at stake where the caller is, for a private answer or for a `public` one."""
    sql = _AT_STAKE_IN_PUBLIC if public else _OPEN_PUZZLES
    rows = await db.read(sql, caller.user_id, caller.channel_id, caller.guild_id, now)
    found = []
    for kind, row_id, began, ends, holds, heaps, takes, variant in rows:
        position = _position(heaps or await _replayed(db, row_id), takes, variant)
        found.append(Stake(kind, row_id, began, ends, holds, position))
    return found


async def _replayed(db: Database, game_id: int) -> str:
    """The heaps of a game that an older release stored, which has no `position` until it moves."""
    match = await matches.by_id(db, game_id)
    return json.dumps(match.game.position.heaps if match else (0, 0))  # It may just be erased.


async def board_of(db: Database, game_id: int) -> Address | None:
    sql = """
        SELECT games.guild_id, games.channel_id,
               coalesce(games.message_id, duels.message_id) AS board
        FROM games LEFT JOIN duels ON duels.id = duel_id WHERE games.id = ? AND board
    """
    return next((Address(*row) for row in await db.read(sql, game_id)), None)


async def address_of(db: Database, stake: Stake, caller: Caller) -> Address | None:
    """A game's board, or a puzzle's newest card, in the caller's channel if that has one."""
    if stake.kind == "game":
        return await board_of(db, stake.id)
    sql = """
        SELECT channel_id, message_id FROM copies WHERE kind = 'puzzle' AND subject = ?
        ORDER BY channel_id = ? DESC, message_id DESC LIMIT 1
    """
    rows = await db.read(sql, stake.id, caller.channel_id)
    return next((Address(caller.guild_id, *row) for row in rows), None)
