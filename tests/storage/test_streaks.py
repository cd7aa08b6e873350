import sqlite3
from contextlib import closing
from itertools import product

from bot.storage.migrate import scripts

HISTORIES = list(product("RW-", repeat=6))  # right, wrong or absent, on each of six days


def streaks(migrations_before):
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(";".join(scripts()[:migrations_before]))
        for guild, day in product((10, None), range(6)):
            puzzle = db.execute(
                """INSERT INTO puzzles (kind, guild_id, owner_id, day, heaps, ending, takes)
                VALUES ('daily', ?, 1, date('2026-12-29', ?), '[1, 2]', 'normal', '[]')""",
                (guild, f"+{day} days"),
            ).lastrowid
            db.executemany(
                "INSERT INTO attempts (puzzle_id, user_id, solved) VALUES (?, ?, ?)",
                [(puzzle, n, h[day] == "R") for n, h in enumerate(HISTORIES) if h[day] != "-"],
            )
        db.executescript(";".join(scripts()[migrations_before:]))
        return db.execute("SELECT * FROM streaks ORDER BY 1, 2").fetchall()


def test_released_attempts_make_the_same_streaks_as_new_ones():
    counted = streaks(len(scripts()))
    assert streaks(2) == counted and len(counted) == 2 * (len(HISTORIES) - 1)
    for user, _guild, _day, run, best in counted:
        runs = "".join(HISTORIES[user]).rstrip("-").replace("-", "W").split("W")
        assert (run, best) == (len(runs[-1]), max(map(len, runs)))
