import asyncio
import gc
import logging
import shutil

import pytest
from hypothesis import settings

from bot.storage.database import Database

pytest.register_assert_rewrite("tests.club", "tests.messages", "tests.wanderer")

from tests.club import Club  # noqa: E402
from tests.loopback.server import Loopback  # noqa: E402

Loopback.forks = True

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Otherwise the collector keeps walking every module and test.
    gc.freeze()
    gc.set_threshold(30_000)


@pytest.fixture(autouse=True)
def logged_errors():
    """Fails a test that logs an error, unless it takes the error from this list."""
    errors = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: errors.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    yield errors
    logging.getLogger().removeHandler(handler)
    assert not errors, errors[0]


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, for each test to copy."""
    path = tmp_path_factory.mktemp("empty") / "nim.db"

    async def create():
        async with Database.open(path):
            pass

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(create())
    return path


@pytest.fixture
async def closed_club(tmp_path, empty_database):
    club = Club(shutil.copy(empty_database, tmp_path / "nim.db"))
    yield club
    await club.close()


@pytest.fixture
async def simcord_bot(closed_club):
    return await closed_club.new_bot()


@pytest.fixture
async def club(closed_club, simcord_env, monkeypatch):
    # A busy machine must not turn an answer into a deferred one, which is an extra request.
    monkeypatch.setattr("bot.ui.sending.PATIENCE", 2.5)
    await closed_club.enter(simcord_env)
    return closed_club
