import asyncio
import socket
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import aiohttp
import pytest

from tests.loopback.server import TOKEN
from tests.messages import text_of


def one_plain_message(outcome, phrase):
    code, output = outcome
    messages = [line for line in output.splitlines() if " INFO " not in line]
    assert code == 1 and phrase in messages[-1] and "Traceback" not in output


@pytest.mark.parametrize(
    ("command", "settings", "phrase"),
    [
        ("run", {"DISCORD_TOKEN": None}, "DISCORD_TOKEN is not set"),
        ("run", {"DISCORD_TOKEN": "wrong.secret"}, "Discord rejected DISCORD_TOKEN"),
        ("check", {"DISCORD_TOKEN": "wrong.secret"}, "Discord rejected DISCORD_TOKEN"),
        ("run", {"NIM_DATABASE": "no/such/nim.db"}, "folder is missing"),
        ("run", {"NIM_DATABASE": '"games.db"'}, "NIM_DATABASE has quotes"),
        ("check", {"NIM_DATABASE": "."}, "it is a folder"),
        ("run", {"NIM_GUILD_ID": "123"}, "not in the server that NIM_GUILD_ID names"),
    ],
)
async def test_what_stops_a_start_is_said_plainly(discord, command, settings, phrase):
    outcome = await discord.nimbot(command, **settings)
    one_plain_message(outcome, phrase)
    assert "wrong.secret" not in outcome[1]


@pytest.mark.parametrize(
    ("variable", "source"), [("stale", "from the environment, which wins"), ("", "from .env.")]
)
async def test_a_rejected_token_is_traced_to_its_source(discord, variable, source):
    (discord.folder / ".env").write_text("DISCORD_TOKEN=wrong")
    one_plain_message(await discord.nimbot("run", DISCORD_TOKEN=variable), source)


async def test_a_token_that_the_gateway_rejects(discord):
    discord.revoked = True
    one_plain_message(await discord.nimbot("run"), "Discord rejected DISCORD_TOKEN")


async def test_check_logs_in_with_a_windows_env_file_and_creates_nothing(discord):
    (discord.folder / ".env").write_bytes(f'\ufeffDISCORD_TOKEN="{TOKEN}"\r\n'.encode())
    code, output = await discord.nimbot("check", DISCORD_TOKEN=None)
    assert code == 0 and "will be created" in output and "accepts the token" in output
    assert "WARNING" not in output
    assert [path.name for path in discord.folder.iterdir()] == [".env"]


async def test_check_prints_a_name_that_its_output_cannot_spell(discord):
    code, output = await discord.nimbot("check", NIM_DATABASE="ж.db", PYTHONIOENCODING="cp1252")
    assert code == 0 and r"\u0436.db will be created" in output


async def test_a_backup_of_a_running_bot(discord):
    await discord.start_bot()
    await discord.run(1, 5, "play", heaps="3 4 5")
    assert await discord.nimbot("backup", "copy.db") == (0, "Copied nim.db to copy.db.\n")
    with closing(sqlite3.connect(discord.folder / "copy.db")) as copy:
        assert copy.execute("SELECT heaps FROM games").fetchall() == [("[3, 4, 5]",)]


async def test_a_restore_is_refused_while_the_bot_runs_and_works_after_a_kill(discord):
    await discord.start_bot()
    board = await discord.run(1, 5, "play", heaps="3 4 5")
    await discord.nimbot("backup", "copy.db")
    await discord.run(2, 6, "play")
    one_plain_message(await discord.nimbot("restore", "copy.db"), "`nimbot run` is using it")
    discord.process.kill()
    await discord.exited()

    code, output = await discord.nimbot("restore", "copy.db", DISCORD_TOKEN=None)
    assert code == 0 and output.startswith("Restored nim.db from copy.db.\n")
    with closing(sqlite3.connect(output.split("kept as ")[1].strip())) as kept:
        assert kept.execute("SELECT count(*) FROM games").fetchall() == [(2,)]
    await discord.start_bot()
    board = await discord.press(1, board, "Take 2 from A")
    assert "2 from A" in text_of(board["components"])
    assert discord.rows("SELECT count(*) FROM games") == [(1,)]


async def nimbot_demo(folder, *arguments):
    return await asyncio.create_subprocess_exec(
        *(Path(sys.executable).with_name("nimbot"), "demo", "--no-browser", *arguments),
        cwd=folder,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )


async def test_the_demo_names_a_busy_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        process = await nimbot_demo(tmp_path, "--port", str(taken.getsockname()[1]))
        output, _ = await process.communicate()
    one_plain_message((process.returncode, output.decode()), "another --port")


async def test_the_demo_serves_its_page_leaves_the_real_database_alone_and_stops(tmp_path):
    process = await nimbot_demo(tmp_path)
    try:
        url = (await asyncio.wait_for(process.stdout.readline(), 30)).decode().split()[-1]
        assert url.startswith("http://127.0.0.1:")
        async with aiohttp.ClientSession() as session, session.get(url) as page:
            assert "channel-composer-input" in await page.text()
    finally:
        process.terminate()
        output, _ = await process.communicate()
    assert process.returncode == 0 and b"Traceback" not in output
    assert not list(tmp_path.iterdir())
