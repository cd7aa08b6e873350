"""What a release stored must open, whole, in every later one."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.nim.position import Move
from bot.storage import invitations, lessons, matches, puzzles, records
from bot.storage.database import Database
from bot.storage.models import Caller, Outcome, Record, Score, Tally, Terms
from tests.examples import at


@pytest.fixture
async def db(tmp_path):
    with closing(sqlite3.connect(tmp_path / "nim.db")) as connection:
        connection.executescript(
            Path(__file__).with_name("released").joinpath("format-2.sql").read_text()
        )
    async with Database.open(tmp_path / "nim.db") as database:
        yield database


async def test_format_2_games(db):
    won, resigned, live = [await matches.by_id(db, number) for number in (1, 2, 3)]
    assert (won.level, won.generated, won.winner, won.game.winner) == ("perfect", True, 0, 0)
    assert (resigned.players, resigned.outcome, resigned.winner) == ((2, None), Outcome.RESIGNED, 0)
    assert live.game.start == at(5, 0, 7, misere=True, takes=(1, 3, 4))
    assert (live.game.moves, live.players, live.assisted) == ((Move(2, 3),), (1, 2), (True, False))
    assert (live.message_id, live.revision, live.clock, live.deadline) == (103, 2, 300, 1800000300)
    assert await matches.live_in(db, 20) == [live]


async def test_format_2_invitations(db):
    assert (await invitations.by_id(db, 2)).game_id == 3
    waiting = await invitations.open_from(db, 3, 20)
    assert (waiting.id, waiting.message_id, waiting.guest_id) == (3, 104, None)
    assert waiting.terms == Terms(heaps=(3, 4), hints=False)


async def test_format_2_puzzles_lessons_and_records(db):
    assert (await puzzles.daily(db, Caller(2, 20, 10), "2027-01-15")).tally == Tally(1, 1)
    chosen = await puzzles.by_id(db, 2)
    assert (chosen.position, chosen.tally) == (at(3, 5, 7), Tally(1, 0))
    assert await lessons.solved(db, 1) == [(0, 0)]
    assert await records.of_player(db, 2, 10) == [Record(None, False, 1, 0, 0, 0)]
    assert await records.standings(db, 10, 10) == [Score(1, dailies=1, perfect_wins=1)]
