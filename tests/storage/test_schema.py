"""The schema refuses the writes that a service's checks can only lose a race to."""

from dataclasses import replace
from random import Random
from unittest.mock import Mock

import pytest

from bot.nim.opponent import Level
from bot.services import Services
from bot.storage import invitations, matches, records
from bot.storage.database import Database
from bot.storage.errors import Conflict
from bot.storage.models import Caller, Invitation, Terms

ANN = Caller(1, 2, 3)


@pytest.fixture
async def db(tmp_path):
    async with Database.open(tmp_path / "nim.db") as database:
        yield database


@pytest.fixture
async def match(db):
    return await Services(db, lambda: 0, Random(0), Mock()).matches.play_bot(
        ANN, Terms(), Level.EASY
    )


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
    await matches.create(db, replace(match, players=(4, 5), level=None))
    with pytest.raises(Conflict):
        await records.erase(db, 4, closed=[])
