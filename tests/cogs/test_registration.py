import pytest

from bot.app.client import NimBot
from bot.storage.database import Database


@pytest.fixture
async def developed(club, tmp_path):
    """The club, whose bot was last started with its id as NIM_GUILD_ID."""
    async with Database.open(tmp_path / "development.db") as database:
        bot = NimBot(database, guild_id=club.guild.id)
        bot.shard_count = 1
        await club.env.restart_bot(bot)
        yield club


async def copies(club):
    """The names of the commands that are registered in the club alone."""
    return [command.name for command in await club.env.bot.tree.fetch_commands(guild=club.guild)]


async def test_the_copy_stays_while_the_setting_does_and_goes_at_the_next_start(developed):
    await developed.ann.run("help")
    assert await copies(developed) == ["nim", "Challenge to Nim"]
    await developed.restart()
    assert await copies(developed) == []
    await developed.ann.run("help")


async def test_a_bot_in_many_servers_asks_none_and_removes_the_copy_once_it_is_used(developed):
    for _ in range(10):
        developed.env.create_guild()
    since = developed.mark()
    await developed.restart()
    assert not [r for r in developed.env.http_requests[since:] if "/guilds/" in r.path]
    assert "Your move" in (await developed.ann.run("play")).text
    assert await copies(developed) == []
