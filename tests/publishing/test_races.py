"""What happens when the row changes, or a step stalls, in the middle of paying a debt."""

import asyncio

import pytest

from bot.publishing.sender import Sender
from bot.publishing.sync import Sync
from bot.storage.database import Database


@pytest.fixture
def stall_next_plan(monkeypatch):
    """Once called, this has the next plan read its row, and then take a minute."""
    plan = Sync.plan

    async def slow(self, *arguments):
        monkeypatch.setattr(Sync, "plan", plan)
        steps = await plan(self, *arguments)
        await asyncio.sleep(60)
        return steps

    return lambda: monkeypatch.setattr(Sync, "plan", slow)


async def test_a_plan_that_a_move_has_overtaken_is_not_carried_out(club, stall_next_plan):
    board = await club.ann.run("play", heaps="9 9", level="perfect")
    stall_next_plan()
    await club.ann.run("hint")
    await club.ann.press(board, "Take 2 from A")
    mark = club.mark()
    await club.env.advance_time(61)
    assert board.heaps == (7, 7)
    assert not [request for request in club.requests(mark) if request.method == "PATCH"]


async def test_a_write_that_waits_for_the_database_holds_up_no_other_channel(club, monkeypatch):
    board, write = await club.ann.run("play"), Database.write

    async def slow_for_pings(self, *statements):
        if statements[0][0].startswith("DELETE FROM pings"):
            await asyncio.sleep(60)
        return await write(self, *statements)

    monkeypatch.setattr(Database, "write", slow_for_pings)
    # This ping's game does not exist, so all that the outbox has to do is to delete its row.
    club.sql("INSERT INTO pings VALUES (NULL, 'game', 999, 5, 0, 0, NULL, NULL)")
    await club.ann.run("hint")
    assert "assisted" in board.text
    await club.env.advance_time(61)
    assert not club.sql("SELECT * FROM pings")


async def test_a_post_whose_reply_was_lost_is_brought_up_to_date(club, monkeypatch):
    to_channel, posted = Sender._to_channel, []

    async def as_discord_does(self, request):
        """Lose the first post's reply, and answer its retry with the same message."""
        if request.message_id:
            return await to_channel(self, request)
        if not posted:
            posted.append(await to_channel(self, request))
            club.sql("UPDATE seats SET assisted = 1 WHERE user_id IS NOT NULL")
            raise OSError
        return posted[0]

    monkeypatch.setattr(Sender, "_to_channel", as_discord_does)
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.ann.actor.slash(club.channel, "nim play")
    await club.env.advance_time(2)
    (message,) = club.channel.history()
    assert "assisted" in str([component.to_dict() for component in message.components])
