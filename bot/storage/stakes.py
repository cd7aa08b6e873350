"""The live games and open puzzles that a solution could spoil.

Every solution waits for these queries, so they use indexes and read no moves or tallies. The gate
ignores the ending, so every position is read as if the last move won.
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
_WEEK = 7 * _DAY  # A seal lapses, in case its card, with the Reveal button, has been deleted.

# Each query gives the fields of a Stake, with three columns for its position.
_OWN_GAMES = """
    SELECT 'game', id, stamp, created, NULL, NOT hints, heaps, takes, variant
    FROM seats INDEXED BY live_seats_by_player CROSS JOIN games ON id = game_id
    WHERE user_id = ? AND live ORDER BY id
"""
# In these two, ?1 is the caller, ?2 their channel, ?3 their server, and ?4 the time. Outside
# servers each person has a daily of their own, so a DM also holds any that a friend posted there.
_OPEN_PUZZLES = f"""
    SELECT 'sealed', id, stamp, created, created + {_WEEK}, setter_id IS NOT ?1,
           heaps, takes, variant
    FROM puzzles WHERE coalesce(guild_id, channel_id) = coalesce(?3, ?2)
                   AND sealed > revealed AND created > ?4 - {_WEEK}
    UNION ALL
    SELECT 'daily', id, stamp, 0, closes,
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
    SELECT 'set', id, stamp, created, created + {_DAY}, FALSE, heaps, takes, variant
    FROM puzzles WHERE channel_id = ?2 AND NOT sealed AND created > ?4 - {_DAY}
    UNION ALL
    SELECT 'game', id, stamp, created, NULL, FALSE, position, takes, variant
    FROM games WHERE channel_id = ?2 AND outcome IS NULL AND NOT hints
"""
_BOARD = """
    SELECT games.guild_id, games.channel_id, coalesce(games.message_id, duels.message_id) AS board
    FROM games LEFT JOIN duels ON duels.id = duel_id WHERE games.id = ? AND board
"""
_CARD = """
    SELECT ?, channel_id, message_id FROM copies WHERE kind = 'puzzle' AND subject = ?
    ORDER BY channel_id = ? DESC, message_id DESC LIMIT 1
"""

Address = tuple[int | None, int, int]  # The ids of a message's server, its channel, and itself.


class Stake(NamedTuple):
    """An open puzzle or a live game."""

    kind: Literal["sealed", "daily", "set", "game"]
    id: int
    stamp: int
    began: float
    ends: float | None  # Nobody can tell when a game will end.
    holds_caller: bool  # Whether the caller is refused its solution even in private.
    position: Position


@lru_cache(maxsize=256)  # Parsing is slow, and most rows share their rules.
def _rules(takes: str, variant: str) -> Rules:
    return read_rules({"ending": "normal", "takes": takes, "variant": variant})


@lru_cache(maxsize=2048)  # The same stakes are read again for every answer.
def _position(heaps: str, takes: str, variant: str) -> Position:
    return Position(tuple(json.loads(heaps)), _rules(takes, variant))


async def _read(db: Database, sql: str, *parameters: float | None) -> list[Stake]:
    found = []
    for kind, row_id, stamp, began, ends, holds, heaps, *rules in await db.read(sql, *parameters):
        position = _position(heaps or await _replayed(db, row_id), *rules)
        found.append(Stake(kind, row_id, stamp, began, ends, holds, position))
    return found


async def _replayed(db: Database, game_id: int) -> str:
    """Replay a game from an older release, whose `position` is NULL until its next move."""
    match = await matches.by_id(db, game_id)
    return json.dumps(match.game.position.heaps if match else (0, 0))  # It may have been erased.


async def games_of(db: Database, user_id: int) -> list[Stake]:
    """Return someone's live games in every channel, oldest first, each at its start."""
    return await _read(db, _OWN_GAMES, user_id)


async def around(db: Database, caller: Caller, now: float, *, public: bool) -> list[Stake]:
    """Return what is at stake where the caller is. A game is at the position where it stands."""
    sql = _AT_STAKE_IN_PUBLIC if public else _OPEN_PUZZLES
    return await _read(db, sql, caller.user_id, caller.channel_id, caller.guild_id, now)


async def address_of(db: Database, stake: Stake, caller: Caller) -> Address | None:
    """Find a game's board, or a puzzle's newest card, in the caller's channel if that has one."""
    if stake.kind == "game":
        rows = await db.read(_BOARD, stake.id)
    else:
        rows = await db.read(_CARD, caller.guild_id, stake.id, caller.channel_id)
    return tuple(rows[0]) if rows else None
