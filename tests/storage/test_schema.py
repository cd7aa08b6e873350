"""The schema refuses the writes that a service's checks can only lose a race to."""

import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from bot.engine.levels import Level
from bot.features.services import Services
from bot.storage import classes, invitations, matches, records
from bot.storage.database import Database
from bot.storage.errors import Conflict
from bot.storage.models import CLASS_SIZE, Caller, Classroom, Invitation, Terms

ANN = Caller(1, 2, 3)


@pytest.fixture
async def db(tmp_path):
    async with Database.open(tmp_path / "nim.db") as database:
        yield database


@pytest.fixture
async def match(db):
    return await Services(db, lambda: 0, Random(0)).matches.play_bot(ANN, Terms(), Level.EASY)


async def test_a_second_live_game(db, match):
    with pytest.raises(Conflict):
        await matches.create(db, match)


async def test_a_revision_that_is_taken(db, match):
    with pytest.raises(Conflict, match="moved on"):
        await matches.save(db, match)


async def test_an_invitation_from_someone_whose_game_has_just_begun(db, match):
    with pytest.raises(Conflict, match="in a game"):
        await invitations.create(db, Invitation(0, ANN, None, Terms(), None, 0, 1))


async def test_erasing_someone_whose_game_with_a_friend_has_just_begun(db, match):
    await matches.create(db, replace(match, id=0, players=(4, 5), level=None))
    with pytest.raises(Conflict):
        await records.erase(db, 4, closed=[])


@pytest.fixture
async def room(db):
    room = await classes.create(db, Classroom(0, ANN.guild_id, ANN.channel_id, 9, Terms(), 0))
    for member in (1, 4, 5, 6):
        await classes.join(db, room.id, member, 0)
    return room


async def begin_round(db, room, match, *pairs):
    dealt = [replace(match, id=0, players=pair, class_id=room.id, round=1) for pair in pairs]
    await classes.begin_round(db, room.id, 1, dealt, 0, is_late=False)


async def test_a_second_open_class_in_a_channel(db, room):
    with pytest.raises(Conflict):
        await classes.create(db, room)
    await classes.end(db, room)
    await classes.create(db, room)


async def test_a_second_round_from_one_press(db, room, match):
    await begin_round(db, room, match, (4, 5))
    with pytest.raises(Conflict, match="rounds"):
        await begin_round(db, room, match, (6, None))


@pytest.mark.parametrize("player", [ANN.user_id, 7], ids=["busy", "gone"])
async def test_a_whole_round_if_one_player_cannot_play(db, room, match, player):
    with pytest.raises(Conflict):
        await begin_round(db, room, match, (4, 5), (6, player))
    assert not await db.read("SELECT * FROM rounds") and not await classes.games(db, room.id)


async def test_a_member_too_many(db, room):
    for member in range(100, 100 + CLASS_SIZE - 4):
        await classes.join(db, room.id, member, 0)
    with pytest.raises(Conflict, match="full"):
        await classes.join(db, room.id, 7, 0)


async def test_joining_or_pairing_a_closed_class(db, room, match):
    await classes.end(db, room)
    with pytest.raises(Conflict, match="closed"):
        await classes.join(db, room.id, 7, 0)
    with pytest.raises(Conflict, match="closed"):
        await begin_round(db, room, match, (4, 5))


async def test_the_schema_file_shows_what_the_migrations_build(db):
    def plain(rows):
        return {name: re.sub(r"--.*|\s", "", sql) for name, sql in rows}

    everything = "SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL"
    with closing(sqlite3.connect(":memory:")) as documented:
        documented.executescript((Path(__file__).parents[2] / "bot/storage/schema.sql").read_text())
        assert plain(documented.execute(everything)) == plain(await db.read(everything))
