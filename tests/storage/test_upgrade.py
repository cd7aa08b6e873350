"""A format 9 database with streaks, schedules and old cards, upgraded in the middle of a day."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest

from bot.engine import solver
from bot.engine.levels import Level
from bot.engine.skills import Skill
from bot.features.lessons.course import finished_lessons
from bot.features.services import Services
from bot.policy.days import DAY
from bot.storage import maintenance, posts, puzzles, skills
from bot.storage.database import Database
from bot.storage.migrate import scripts
from bot.storage.models import Caller

NOON = datetime(2026, 6, 30, 12, tzinfo=UTC).timestamp()
SOLVER, LATE = Caller(1, 20, 10), Caller(2, 20, 10)
_HISTORY = f"""
    UPDATE heartbeat SET seen = {NOON};
    INSERT INTO schedules VALUES (20, 10, 900, '2026-06-30', '2026-06-30', 'de');
    WITH RECURSIVE days (n) AS (SELECT 99 UNION ALL SELECT n - 1 FROM days WHERE n)
    INSERT INTO puzzles (id, kind, guild_id, day, heaps, ending, takes)
    SELECT 1100 - n, 'daily', 10, date('2026-06-30', -n || ' days'), '[3, 5]', 'normal', '[]'
    FROM days;
    INSERT INTO copies SELECT 'puzzle', id, 20, id, 'de' FROM puzzles WHERE id > 1000;
    INSERT INTO attempts SELECT id, 1, 1, '[1, 2]' FROM puzzles WHERE id > 1000 ORDER BY id;
    INSERT INTO attempts SELECT id, 2, 1, '[1, 2]' FROM puzzles WHERE id IN (1098, 1099);

    WITH RECURSIVE six (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM six LIMIT 6)
    INSERT INTO puzzles (id, kind, owner_id, heaps, ending, takes)
    SELECT 2000 + n, 'personal', 1, '[3, 5]', 'normal', '[]' FROM six;
    INSERT INTO attempts SELECT id, 1, 1, NULL FROM puzzles WHERE id > 2000;
    INSERT INTO solved_exercises (user_id, lesson, exercise) VALUES (1, 7, 0), (1, 7, 1), (1, 7, 2);
    INSERT INTO games (id, guild_id, channel_id, heaps, ending, takes, generated, level, hints,
                       moves, revision, turn_started, deadline, outcome, winner)
    VALUES (50, 10, 20, '[2]', 'normal', '[]', 1, 'medium', 1, '2A', 1, 0, 0, 'played_out', 0);
    INSERT INTO seats (game_id, side, user_id, channel_id, live)
    VALUES (50, 0, 1, 20, 0), (50, 1, NULL, 20, 0);
    DELETE FROM changes;
"""
_KILLED_AT = """
import asyncio, os, pathlib, signal, sqlite3, sys
from bot.storage.database import Database

def connect(*arguments, plain=sqlite3.connect, **options):
    connection = plain(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")  # so that what is half done reaches the disk
    connection.set_trace_callback(
        lambda sql: sys.argv[2] in sql and os.kill(os.getpid(), signal.SIGKILL)
    )
    return connection

async def main():
    async with Database.open(pathlib.Path(sys.argv[1])):
        pass

sqlite3.connect = connect
asyncio.run(main())
"""


@pytest.fixture
def path(tmp_path):
    dump = Path(__file__).with_name("released").joinpath("format-9.sql").read_text()
    with closing(sqlite3.connect(tmp_path / "nim.db")) as connection:
        connection.executescript(dump + _HISTORY)
    return tmp_path / "nim.db"


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        return [*connection.execute("PRAGMA user_version"), *connection.iterdump()]


@pytest.mark.parametrize("statement", ["CREATE TABLE victories", "CREATE TABLE points", "COMMIT"])
async def test_a_kill_part_way_changes_nothing(path, statement):
    before = contents(path)
    killed = subprocess.run([sys.executable, "-c", _KILLED_AT, path, statement], check=False)
    assert killed.returncode == -signal.SIGKILL and contents(path) == before
    async with Database.open(path):
        assert contents(path)[0] == (len(scripts()),)
    assert await maintenance.check(path) == "is sound"


async def test_the_open_puzzle_its_streaks_and_its_schedule_carry_on(path):
    async with Database.open(path) as db:
        now, heard = NOON + 60, []
        services = Services(db, lambda: now, Random(1))
        db.listeners.append(heard.extend)

        async def solve(player):
            puzzle = await services.puzzles.daily(player)
            move = solver.winning_moves(puzzle.position)[0]
            return puzzle.id, (await services.puzzles.answer(player, puzzle, move)).streak.current

        await services.sweep()
        assert [change for change in heard if change.subject.channel_id == 20] == []
        assert [await solve(SOLVER), await solve(LATE)] == [(1100, 100), (1100, 3)]

        heard.clear()
        now = NOON + DAY / 2 + 900
        await services.sweep()
        closed = [c.subject.id for c in heard if c.event == "closed" and c.subject.id > 2]
        assert closed == [1100]  # and none of the 99 before it
        assert (await puzzles.by_id(services.db, 1100)).best_streaks == ((1, 100), (2, 3))
        (wanted,) = [c.subject for c in heard if c.event == "new" and c.subject.channel_id == 20]
        assert (await posts.wanted_card(db, wanted)).language == "de"
        assert (await solve(SOLVER))[1] == 101


async def test_wins_ticks_and_solved_puzzles_count_for_the_coach(path):
    async with Database.open(path) as db:
        records = Services(db, lambda: NOON, Random(1)).records
        assert (await records.next_rung(1)).level is Level.HARD
        solved = (await records.stats(SOLVER, 1)).exercises
        assert finished_lessons(solved) == {7} and solved[-1] == (7, 2)
        assert (await skills.forms(db, 1))[Skill.SMALL_HEAPS].tier == 2
