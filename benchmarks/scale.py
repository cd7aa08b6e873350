"""How the services' speed changes as the same thousand players pile up finished games."""

import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.load import scratch
from bot.engine.levels import Level
from bot.engine.rules import Rules
from bot.engine.takes import Takes
from bot.features.records.leaderboard import Table
from bot.features.services import Services
from bot.storage import classes
from bot.storage.database import Database
from bot.storage.models import CLASS_SIZE, Caller, Terms

PLAYERS, CHANNELS, GUILD = 1000, 50, 1
SAMPLES = 300
TEACHER = Caller(PLAYERS + 1, 1, GUILD)
CALLERS = [Caller(user, 1 + user % CHANNELS, GUILD) for user in range(1, SAMPLES + 1)]

Operation = Callable[[Caller], Awaitable[object]]

# Each player is seated in a live game and then freed, as in real play, so that the database's own
# triggers add up the totals.
_FILL = f"""
    CREATE TEMP TRIGGER seat AFTER INSERT ON games BEGIN
        INSERT INTO seats (game_id, side, user_id, channel_id, live)
        VALUES (NEW.id, 0, 1 + NEW.id % {PLAYERS}, NEW.channel_id, 1),
               (NEW.id, 1, NULL, NEW.channel_id, 0);
        UPDATE seats SET live = 0, chances = 2, kept = 2 WHERE game_id = NEW.id AND side = 0;
    END;
    WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted LIMIT {{games}})
    INSERT INTO games (guild_id, channel_id, heaps, ending, takes, generated, level, hints, moves,
                       revision, turn_started, deadline, outcome, winner)
    SELECT {GUILD}, 1 + n % {CHANNELS}, '[1, 2, 4]', 'normal', '[]', 1, 'perfect', 1,
           '1C 3C 1B 1A 1B', 4, n, n, 'played_out', 0
    FROM counted;
"""


async def _all_present(user_ids: list[int]) -> dict[int, str]:
    return dict.fromkeys(user_ids, "A player")


async def _taught_class(services: Services, rounds: int = 3) -> int:
    """Fill a class and return its id. In each game, the first player slips and then resigns."""
    room = await services.classes.open(TEACHER, Terms(heaps=(1, 2, 4)))
    for user in range(PLAYERS - CLASS_SIZE, PLAYERS):
        await services.classes.join(replace(TEACHER, user_id=user), room.id)
    for number in range(1, rounds + 1):
        room = await classes.by_id(services.db, room.id) or room
        paired = await services.classes.pair(TEACHER, room, number, _all_present)
        for game in paired.room.games:
            starter = replace(TEACHER, user_id=game.players[0] or 0)
            await services.matches.take(starter, 1, "A")
            await services.matches.resign(starter, game.id)
    return room.id


@asynccontextmanager
async def _operations(games: int) -> AsyncIterator[dict[str, Operation]]:
    """Build a database with this many games, and yield the operations to time on it."""
    with scratch() as folder:
        path = Path(folder, "nim.db")
        async with Database.open(path):
            pass
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(f"PRAGMA cache_size = -500000; {_FILL.format(games=games)}")
        async with Database.open(path) as db:
            services = Services(db, time.time, Random(1))
            terms = Terms(Rules(takes=(Takes.up_to(4),)), heaps=(60, 60, 60, 60))
            for caller in CALLERS:
                await services.matches.play_bot(caller, terms, Level.PERFECT)

            class_id = await _taught_class(services)

            async def progress(_: Caller) -> None:
                for look in (services.classes.progress, services.classes.commonest_mistake):
                    room = await classes.by_id(db, class_id)
                    assert room
                    await look(TEACHER, room)

            async def expire(caller: Caller) -> None:
                due = "UPDATE games SET deadline = 0 WHERE id = ?", (games + caller.user_id,)
                await db.write(due)
                await services.sweep()

            yield {
                "move": lambda caller: services.matches.take(caller, 1, "A"),
                "stats": lambda caller: services.records.stats(caller, caller.user_id),
                "next puzzle": lambda caller: services.puzzles.personal(caller, None),
                "leaderboard": lambda caller: services.records.ranking(
                    caller, _all_present, Table.ALL_TIME
                ),
                "Progress": progress,
                "sweep": expire,
            }


async def _milliseconds(operation: Operation, caller: Caller) -> float:
    began = time.process_time()
    await operation(caller)
    return (time.process_time() - began) * 1000


async def scale() -> None:
    """Time both sizes in turns, so that a slow spell of the machine does not look like growth."""
    async with _operations(10_000) as small, _operations(1_000_000) as large:
        for name in small:
            turns = [
                [await _milliseconds(size[name], caller) for size in (small, large)]
                for caller in CALLERS
            ]
            before, after = map(median, zip(*turns, strict=True))
            growth = f"{before:.2f} to {after:.2f} ms (x{after / before:.2f})"
            print(f"From 10,000 stored games to 1,000,000, {name}: {growth}")
