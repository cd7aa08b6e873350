"""Games that are too long to pack into a custom_id. Each is stored for a week, with no user id."""

import json
from collections.abc import Iterable
from hashlib import blake2b
from typing import Any

from bot.engine.game import Game
from bot.storage.columns import position_columns, read_position
from bot.storage.database import Database

KEPT_FOR = 7 * 86_400  # The seconds count from the last time that a screen offered the game.

_KEEP = """
    INSERT INTO kept_games (key, heaps, ending, takes, variant, layout, moves, offered)
    VALUES (:key, :heaps, :ending, :takes, :variant, :layout, :moves, :offered)
    ON CONFLICT DO UPDATE SET offered = max(offered, excluded.offered)
"""


def _columns(game: Game) -> dict[str, Any]:
    start = game.start
    return position_columns(start.heaps, start.rules) | {
        "layout": json.dumps(start.layout),
        "moves": json.dumps(game.moves, separators=(",", ":")),
    }


def key_of(game: Game) -> str:
    """A hash of the game, so that a key can never come to mean another, even after a restore."""
    return blake2b(json.dumps(_columns(game)).encode(), digest_size=16).hexdigest()


async def keep(db: Database, games: Iterable[Game], now: float) -> None:
    """Store the games, or start their week again if they are stored already."""
    for game in games:
        await db.write((_KEEP, _columns(game) | {"key": key_of(game), "offered": now}))


async def by_key(db: Database, key: str) -> Game | None:
    rows = await db.read("SELECT * FROM kept_games WHERE key = ?", key)
    if not rows:
        return None
    (row,) = rows
    start = read_position(row, row["layout"])
    moves = (start.variant.move_of(*numbers) for numbers in json.loads(row["moves"]))
    return Game(start, tuple(moves))


async def drop_old(db: Database, now: float) -> None:
    """Delete the games whose week is over. It looks first, so that most sweeps write nothing."""
    oldest = now - KEPT_FOR
    if await db.read("SELECT 1 FROM kept_games WHERE offered < ? LIMIT 1", oldest):
        await db.write(("DELETE FROM kept_games WHERE offered < ?", (oldest,)))
