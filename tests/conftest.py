import gc
import logging

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.club", "tests.messages")

from tests.club import Club  # noqa: E402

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


@pytest.fixture
async def closed_club(tmp_path):
    club = Club(tmp_path / "nim.db")
    yield club
    await club.close()


@pytest.fixture
async def simcord_bot(closed_club):
    return await closed_club.new_bot()


@pytest.fixture
async def club(closed_club, simcord_env):
    await closed_club.enter(simcord_env)
    return closed_club
