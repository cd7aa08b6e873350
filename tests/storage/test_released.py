"""What a release stored must open, whole, in every later one."""

import math
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import date
from pathlib import Path
from random import Random

import pytest

from bot.app.controls import Controls
from bot.engine.position import Move
from bot.features.services import Services
from bot.storage import (
    calendars,
    classes,
    duels,
    invitations,
    kept_games,
    leaderboard,
    lessons,
    maintenance,
    matches,
    posts,
    puzzles,
    records,
    schedules,
    skills,
    stakes,
)
from bot.storage.database import Database
from bot.storage.models import Caller, Kind, Outcome, Record, Score, Subject, Tally, Terms
from tests.examples import at


@asynccontextmanager
async def opened(dump, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(Path(__file__).with_name("released").joinpath(dump).read_text())
    async with Database.open(path) as database:
        yield database
    assert await maintenance.check(path) == "is sound"


@pytest.fixture
async def db(tmp_path):
    async with opened("format-2.sql", tmp_path / "nim.db") as database:
        yield database


async def test_format_2_games(db):
    won, resigned, live = [await matches.by_id(db, number) for number in (1, 2, 3)]
    assert (won.level, won.generated, won.winner, won.game.winner) == ("perfect", True, 0, 0)
    assert (resigned.players, resigned.outcome, resigned.winner) == ((2, None), Outcome.RESIGNED, 0)
    assert live.game.start == at(5, 0, 7, misere=True, takes=(1, 3, 4))
    assert (live.game.moves, live.players, live.assisted) == ((Move(2, 3),), (1, 2), (True, False))
    assert (live.message_id, live.revision, live.clock, live.deadline) == (103, 2, 300, 1800000300)
    assert await matches.live_in(db, 20) == [live]
    assert (live.game.start.rules.variant, live.language) == ("nim", "en")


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
    assert await leaderboard.best(db, leaderboard.ALL_TIME, 10, 10) == [Score(1, (1, 1))]


async def test_format_9(tmp_path):
    async with opened("format-9.sql", tmp_path / "nim.db") as db:
        kayles, retry, coins = [await matches.by_id(db, number) for number in (1, 2, 3)]
        assert ([*map(str, kayles.game.moves)], kayles.score) == (["A3", "B1", "A1"], (0, 1))
        assert retry.is_retry and retry.game.start == kayles.game.rewound(1).position
        room = await classes.by_id(db, coins.class_id)
        assert (room.members, room.round, room.round_heaps) == (coins.players, 1, (2, 5, 9))
        assert (coins.game.start.rules.variant, coins.clock) == ("coins", 300)
        invitation = await invitations.by_id(db, 2)
        assert (invitation.terms.rules.shared.listed, invitation.language) == ((2, 3), "de")
        sealed = await puzzles.by_id(db, 1)
        assert (sealed.is_sealed, sealed.ask, sealed.tally.tried) == (True, "winner", 1)
        assert len(await posts.copies(db, Subject(Kind.PUZZLE, 2, room.channel_id))) == 1
        (record,) = await records.of_player(db, kayles.players[1], None)
        assert (record.variant, record.won) == ("kayles", 1)
        assert await lessons.bookmark(db, coins.players[1]) == (0, 0)


async def test_format_12(tmp_path):
    async with opened("format-12.sql", tmp_path / "nim.db") as db:
        won, lost, squares, in_class = [await matches.by_id(db, n) for n in (1, 2, 3, 4)]
        winner, loser, server = won.players[0], lost.players[0], won.guild_id
        assert [rung.level for rung in await skills.victories(db, winner)] == ["easy"]
        assert (await skills.forms(db, loser))["equal_pairs"].tries == (False, False)
        assert await lessons.take_comeback(db, loser, 1) == lost.id
        assert (squares.game.start.rules.shared.rule, squares.undone) == (
            "squares",
            ("limited_takes",),
        )
        room = await classes.by_id(db, in_class.class_id)
        assert (room.members, in_class.game.start.rules.shared.rule) == (in_class.players, "primes")
        calendar = await calendars.of(db, server)
        assert (calendar.hour, calendar.zone) == (7, "America/Chicago")
        (schedule,) = await schedules.waking(db, math.inf, 2)
        assert (schedule.channel_id, schedule.guild_id) == (room.channel_id, server)
        (open_now,) = await stakes.around(
            db, Caller(winner, room.channel_id, server), 1767358000, public=False
        )
        daily = await puzzles.by_id(db, open_now.id)
        assert daily.position == at(8, 7, 1, 2)
        assert (await puzzles.streak(db, winner, server, daily.day)).current == 1
        recent = leaderboard.since(server, date(2026, 1, 1))
        assert await leaderboard.best(db, recent, server, 10) == [Score(winner, (1, 0))]


async def test_format_22(tmp_path):
    async with opened("format-22.sql", tmp_path / "nim.db") as db:
        duel = await duels.by_id(db, 1)
        assert (duel.stamp, duel.winners, duel.is_live) == (487066075, [0], True)
        host, server = duel.players[0], duel.guild_id
        summed, in_class = await matches.by_id(db, 2), await matches.by_id(db, 4)
        assert [len(takes.listed) for takes in summed.game.start.rules.takes] == [3, 5, 7]
        assert (summed.chooser, summed.game.moves[0]) == (0, Move(0, 3))
        room = await classes.by_id(db, in_class.class_id)
        assert room.terms.rules.mixed and room.round_rules == in_class.game.start.rules
        assert (await calendars.of(db, server)).zone == "UTC+05:30"
        card = await posts.wanted_card(db, Subject(Kind.PUZZLE, 1, duel.channel_id))
        assert card == ("en", "99046168BE66F507")
        assert len((await kept_games.by_key(db, "3cad0765350149ab9dafa52d6f133ee3")).moves) == 60
        (best,) = await leaderboard.best(db, leaderboard.FRIENDS, server, 10)
        assert best.user_id == host


@pytest.mark.parametrize("dump", ["format-2.sql", "format-9.sql", "format-12.sql"])
async def test_controls_posted_before_stamps_still_reach_their_rows(tmp_path, dump):
    """tests/released shows what each of those controls then does."""
    async with opened(dump, tmp_path / "nim.db") as db:
        controls = Controls(Services(db, lambda: 0, Random(1)))
        tables = {"game": "games", "invitation": "invitations", "puzzle": "puzzles"}
        for kind, table in (tables | {"class": "classes"}).items():
            ids = [row_id for (row_id,) in await db.read(f"SELECT id FROM {table}")]
            assert [(await controls.row(Kind(kind), str(row_id))).id for row_id in ids] == ids
            assert ids or (kind, dump) in {
                ("class", "format-2.sql"),
                ("invitation", "format-12.sql"),
            }
