"""The leaderboard's look-up of members, over a real gateway."""

import sqlite3
from contextlib import closing

import pytest

from tests.loopback.payloads import EPHEMERAL, GUILD_ID
from tests.messages import text_of


@pytest.fixture
async def ranked(discord):
    await discord.start_bot()
    with closing(sqlite3.connect(discord.folder / "nim.db")) as db, db:
        db.execute("INSERT INTO standings VALUES (1, ?1, 2, 0), (2, ?1, 3, 0)", (GUILD_ID,))
    discord.departed = {2}
    return discord


async def test_someone_who_left_is_dropped(ranked):
    text = text_of((await ranked.run(1, 5, "leaderboard"))["components"])
    assert "**1.** `user1`: 2 puzzles" in text and "3 puzzles" not in text


async def test_everyone_is_kept_if_discord_never_says_who_left(ranked):
    async def ignore(_asked):
        pass

    ranked._send_members = ignore
    card = await ranked.run(1, 5, "leaderboard")
    assert "**1.** <@2>: 3 puzzles" in text_of(card["components"])
    assert not card["flags"] & EPHEMERAL
