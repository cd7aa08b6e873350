import pytest

from tests.loopback.server import Loopback


@pytest.fixture
async def discord(tmp_path):
    async with Loopback(tmp_path) as server:
        yield server
