"""`nimbot run` beside another, and through Discord's outages."""

import asyncio
import re
import time
from importlib.metadata import version

import pytest
from aiohttp import web

from tests.loopback.gateway import HELLO
from tests.loopback.server import Loopback
from tests.messages import heaps_in, text_of
from tests.process.test_delays import now_on, until

PAGE = "<!DOCTYPE html>\n<html>\n<body>Access denied</body>\n</html>"


def page(status, **headers):
    async def answer(request):
        return web.Response(status=status, text=PAGE, content_type="text/html", headers=headers)

    return answer


async def cut_off(request):
    request.transport.abort()
    return web.Response()


async def hang_up(request):
    socket = web.WebSocketResponse()
    await socket.prepare(request)
    await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 40_000}})
    await socket.receive()
    await socket.close(code=4000)
    return socket


class Troubled(Loopback):
    """Answers the paths that match `trouble`'s pattern with its handler."""

    trouble = None

    @web.middleware
    async def _gatekeeper(self, request, handler):
        if self.trouble and re.search(self.trouble[0], request.path):
            return await self.trouble[1](request)
        return await super()._gatekeeper(request, handler)

    async def launch(self, **settings):
        self.process, self.log = await self.spawn("run", **settings), ""
        self._output = asyncio.create_task(self.process.wait())

    async def logs(self, phrase):
        async with asyncio.timeout(30):
            while phrase not in self.log:
                line = await self.process.stdout.readline()
                assert line, self.log
                self.log += line.decode()

    async def exited(self):
        output, _ = await asyncio.wait_for(self.process.communicate(), 30)
        return self.process.returncode, self.log + output.decode()

    async def stop(self):
        """Give the lines that are above INFO."""
        self.process.terminate()
        code, log = await self.exited()
        assert code == 0
        return [line.split(": ", 1)[-1] for line in log.splitlines() if " INFO " not in line]


@pytest.fixture
async def discord(tmp_path):
    async with Troubled(tmp_path) as server:
        yield server


async def test_the_version(discord):
    assert await discord.nimbot("--version") == (0, f"nimbot {version('nimbot')}\n")


async def test_one_bot_to_a_database_by_any_name_until_it_is_killed(discord):
    database = discord.folder.resolve() / "nim.db"
    await discord.launch()
    await discord.logs("Ready as user100000000000000000, in 1 server\n")
    assert f"Using the new, empty database {database}\n" in discord.log
    (discord.folder / "link.db").symlink_to(database)
    for name in (str(database), "link.db", f"../{discord.folder.name}/nim.db"):
        message = f"Cannot use the database {name}: another `nimbot run` is using it."
        assert await discord.nimbot("run", NIM_DATABASE=name) == (1, f"{message} Stop that one.\n")
    assert (await discord.nimbot("check"))[0] == (await discord.nimbot("backup", "b.db"))[0] == 0

    discord.process.kill()
    await discord.exited()
    await discord.launch(NIM_DATABASE="link.db")
    await discord.logs(f"Using the existing database {database}\n")


@pytest.mark.parametrize(
    ("path", "answer", "cause"),
    [
        ("/users/@me", page(503), "it answered HTTP 503 Service Unavailable"),
        ("/users/@me", cut_off, "Server disconnected"),
        ("/users/@me", page(429), "it is blocking this address"),
        ("/users/@me", page(403), "it answered HTTP 403 Forbidden"),
        ("/gateway/bot", page(503), "it answered HTTP 503 Service Unavailable"),
        ("/socket", page(503), "503"),
        ("/socket", hang_up, "its gateway keeps hanging up"),
    ],
)
async def test_an_outage_at_the_start_is_waited_out(discord, path, answer, cause):
    discord.trouble = path, answer
    await discord.launch()
    await discord.logs("Trying again")
    discord.trouble = None
    await asyncio.wait_for(discord.connected.wait(), 30)
    await discord.run(1, 5, "play")
    lines = await discord.stop()
    assert lines and all(line.startswith(f"Cannot reach Discord: {cause}") for line in lines)


@pytest.mark.parametrize("answer", [page(503), hang_up])
async def test_a_game_goes_on_after_an_outage_with_longer_and_longer_waits(discord, answer):
    await discord.launch()
    await asyncio.wait_for(discord.connected.wait(), 30)
    board = await discord.run(1, 5, "play", heaps="9 9", level="perfect")
    discord.trouble = "/socket", answer
    discord.drop_connection()
    await discord.logs("Trying again in 2 s")
    discord.trouble = None
    await asyncio.wait_for(discord.connected.wait(), 30)
    board = await discord.press(1, board, "Take 2 from A")
    assert heaps_in(text_of(board["components"]))[0] == (7, 7)
    assert [line[-6:] for line in await discord.stop()][:2] == ["in 1 s", "in 2 s"]


async def test_a_signal_ends_the_wait_with_no_further_try(discord):
    discord.trouble = "", page(503)
    await discord.launch()
    await discord.logs("Trying again in 2 s")
    assert len(await discord.stop()) == 2


async def test_check_reports_a_block_without_its_page_and_does_not_wait(discord):
    discord.trouble = "", page(429)
    code, output = await discord.nimbot("check")
    assert code == 1 and output.endswith("too many requests (HTTP 429).\n") and "<" not in output


async def test_a_page_that_refuses_an_answer_stays_out_of_the_log(discord):
    await discord.launch()
    await asyncio.wait_for(discord.connected.wait(), 30)
    discord.trouble = "/callback", page(429)
    unanswered = asyncio.create_task(discord.run(1, 5, "help"))
    await discord.logs("429 Too Many Requests")
    unanswered.cancel()
    assert "Access denied" not in "".join(await discord.stop())


async def test_an_activity_in_the_way_is_named(discord):
    discord.refuse["PUT .*/commands"] = 400, 50240
    code, output = await discord.nimbot("run")
    assert code == 1 and "Activity's entry point" in output and "Cannot reach" not in output


async def test_it_serves_while_it_tries_again_to_register_the_commands(discord):
    discord.trouble = "/commands", page(429)
    await discord.launch()
    await asyncio.wait_for(discord.connected.wait(), 30)
    assert "Your move" in text_of((await discord.run(1, 5, "play"))["components"])
    await discord.logs("Cannot register /nim: it is blocking this address")
    discord.trouble = None
    await until(lambda: any(route.startswith("PUT") for _, route, _ in discord.calls))


async def test_it_serves_when_the_registered_commands_come_back_with_a_field_missing(discord):
    async def lacking_a_description(request):
        body = b'[{"id": "7", "application_id": "1", "name": "Challenge to Nim"}]'
        return web.Response(body=body, content_type="application/json")

    discord.trouble = "/commands", lacking_a_description
    await discord.launch()
    await asyncio.wait_for(discord.connected.wait(), 30)
    assert "Your move" in text_of((await discord.run(1, 5, "play"))["components"])


@pytest.mark.parametrize(("status", "wait"), [(429, 3), (403, 0)])
async def test_cloudflares_refusals_are_waited_out_with_nobody_clicking(discord, status, wait):
    await discord.launch()
    await asyncio.wait_for(discord.connected.wait(), 30)
    board, refused = await discord.run(1, 5, "play"), []

    async def refuse_once(request):
        discord.trouble = None
        refused.append(time.monotonic())
        return await page(status, **{"Retry-After": str(wait)})(request)

    discord.trouble = "/channels/", refuse_once
    await discord.run(1, 5, "hint")
    await until(lambda: "assisted" in now_on(discord, board))
    assert discord.calls[-1][0] - refused[0] > wait - 0.1


async def test_logins_are_counted_across_clients_and_wait_once_they_are_used_up(discord):
    await discord.launch(module="tests.process.two_logins")
    await asyncio.wait_for(discord.connected.wait(), 30)
    discord.trouble = "/socket", page(503)
    discord.drop_connection()
    await discord.logs("Trying again in 1 s")
    discord.trouble = None
    await asyncio.wait_for(discord.connected.wait(), 30)
    await discord.invalidate_session()
    await discord.logs("log in too often")
    last_line = (await discord.stop())[-1]
    assert discord.logins == 2 and 60 < int(last_line.split()[-2]) <= 108


async def test_answers_under_way_are_finished_when_the_gateway_rejects_the_token(discord):
    await discord.launch()
    await asyncio.wait_for(discord.connected.wait(), 30)
    discord.answer_delay = 0.2
    games = [asyncio.create_task(discord.run(n, n, "play")) for n in range(1, 9)]
    await asyncio.sleep(0)
    await discord.revoke_token()
    code, log = await discord.exited()
    assert code == 1 and "Traceback" not in log
    assert "Discord rejected DISCORD_TOKEN" in log.splitlines()[-1]
    assert all(await asyncio.gather(*games))
