import asyncio
from random import Random

from bot.engine.levels import Level
from bot.features.services import Services
from bot.storage.database import Database
from bot.storage.models import Caller, Terms


async def test_a_rush_of_clicks_after_an_outage_redraws_each_board_once(tmp_path):
    now, heard = 0, []
    async with Database.open(tmp_path / "nim.db") as db:
        service = Services(db, lambda: now, Random(0)).matches
        games = [
            await service.play_bot(Caller(n, 1, 1), Terms(clock=60), Level.EASY) for n in (1, 2, 3)
        ]
        now = 600
        db.listeners.append(heard.extend)
        resumed = await asyncio.gather(*(service.get(match.id) for match in games))
    assert [(match.is_live, match.deadline) for match in resumed] == [(True, 660)] * 3
    assert [change.subject for change in heard] == [match.subject for match in games]
