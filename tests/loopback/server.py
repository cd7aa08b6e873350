"""Just enough of Discord's gateway and REST API, on 127.0.0.1, to run the bot as a process.

SimCord checks what the bot says. This is for what SimCord cannot do: signals, a broken
connection, clicks that truly overlap or come from an outdated message, and speed.
"""

import asyncio
import json
import os
import sys
from itertools import count
from pathlib import Path

from aiohttp import WSMsgType, web

from tests.loopback import payloads
from tests.messages import controls_of

ROOT = Path(__file__).parents[2]
TOKEN = "the.accepted.token"
HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 1, 2, 6, 10, 11
COMMAND, COMPONENT, EDIT_SOURCE = 2, 3, 7


def _json(body, status=200):
    # discord.py takes a content type with a charset for plain text.
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


class Loopback:
    def __init__(self, folder):
        self.folder = folder
        self.messages = {}  # by id, each as it last stood
        self.requests = self.follow_ups = 0
        self.answer_delay = 0
        self.revoked = False  # the gateway turns down a token that the API took
        self.process = None
        self.connected = asyncio.Event()
        self.edit_arrived, self.edits_allowed = asyncio.Event(), asyncio.Event()
        self.edits_allowed.set()
        self._awaiting = {}
        self._ids = count(10**18)

    async def __aenter__(self):
        app = web.Application(middlewares=[self._gatekeeper])
        app.add_routes(
            [
                web.get("/socket", self._gateway),
                web.put("/api/applications/{id}/commands", self._register),
                web.post("/api/interactions/{id}/{token}/callback", self._answer),
                web.post("/api/webhooks/{id}/{token}", self._follow_up),
                web.patch("/api/channels/{channel}/messages/{id}", self._edit),
                web.route("*", "/api/{path:.*}", self._facts),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self._port = self._runner.addresses[0][1]
        self._socket_url = f"ws://127.0.0.1:{self._port}/socket"
        return self

    async def __aexit__(self, *_):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.exited()
        await self._runner.cleanup()

    async def spawn(self, *arguments, module="bot.cli", **settings):
        """Start `nimbot ARGUMENTS` in the folder. A setting of None is left out."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("NIM_")}
        environment = inherited | {"DISCORD_TOKEN": TOKEN, "PYTHONPATH": str(ROOT)} | settings
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.loopback.launcher", str(self._port), module, *arguments),
            cwd=self.folder,
            env={name: value for name, value in environment.items() if value is not None},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )

    async def nimbot(self, *arguments, **settings):
        """Run a command to its end, and give its exit code and output."""
        process = await self.spawn(*arguments, **settings)
        try:
            output, _ = await asyncio.wait_for(process.communicate(), 30)
        except TimeoutError:
            process.kill()
            raise
        return process.returncode, output.decode()

    async def start_bot(self, **options):
        self.connected.clear()
        self.process = await self.spawn("run", **options)
        self._output = asyncio.create_task(self.process.stdout.read())
        await asyncio.wait_for(self.connected.wait(), 30)

    async def exited(self):
        """Wait for the bot to end, and give its exit code and output."""
        return await asyncio.wait_for(self.process.wait(), 30), (await self._output).decode()

    def drop_connection(self):
        self.connected.clear()
        self._transport.abort()

    async def run(self, user_id, channel_id, command, **options):
        """Use a command, and give the message that answers it."""
        return await self._interact(
            COMMAND, user_id, channel_id, payloads.subcommand(command, options)
        )

    async def press(self, user_id, message, label):
        """Use a control as `message` shows it, however outdated that is."""
        custom_id, value = controls_of(message["components"])[label]
        data = {"custom_id": custom_id, "component_type": 2}
        if value:
            data |= {"component_type": 3, "values": [value]}
        return await self._interact(COMPONENT, user_id, message["channel_id"], data, message)

    async def _interact(self, kind, user_id, channel_id, data, source=None):
        key, answer = next(self._ids), asyncio.Future()
        self._awaiting[key] = answer, channel_id, source
        event = payloads.interaction(key, kind, user_id, channel_id, data)
        await self._send_event(
            "INTERACTION_CREATE", event | ({"message": source} if source else {})
        )
        async with asyncio.timeout(3):  # Discord's own limit
            return await answer

    async def _send_event(self, name, data):
        await self._socket.send_json({"op": 0, "s": next(self._ids), "t": name, "d": data})

    async def _gateway(self, request):
        self._socket = socket = web.WebSocketResponse(compress=False)
        self._transport = request.transport
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 40_000}})
        async for frame in socket:
            operation = frame.json()["op"] if frame.type is WSMsgType.TEXT else None
            if operation == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif self.revoked:
                await socket.close(code=4004)
            elif operation in (IDENTIFY, RESUME):
                name = "READY" if operation == IDENTIFY else "RESUMED"
                await self._send_event(name, payloads.ready(self._socket_url))
                self.connected.set()
        return socket

    @web.middleware
    async def _gatekeeper(self, request, handler):
        self.requests += 1
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        return await handler(request)

    async def _facts(self, request):
        facts = {
            "users/@me": payloads.user(payloads.BOT_ID),
            "oauth2/applications/@me": payloads.application(),
            "gateway/bot": {"url": self._socket_url, "shards": 1, "session_start_limit": {}},
        }
        found = facts.get(request.match_info["path"])
        return _json(found) if found else _json({"code": 0, "message": "404: Not Found"}, 404)

    async def _register(self, request):
        return _json([])

    async def _answer(self, request):
        key = int(request.match_info["id"])
        if request.content_type == "multipart/form-data":
            body = json.loads((await request.post())["payload_json"])
        else:
            body = await request.json()
        if self.answer_delay:
            await asyncio.sleep(self.answer_delay)
        answer, channel_id, source = self._awaiting.pop(key)
        message_id = source["id"] if body["type"] == EDIT_SOURCE else next(self._ids)
        message = self._store(message_id, channel_id, body["data"])
        if not answer.done():
            answer.set_result(message)
        return _json(
            {
                "interaction": {"id": key, "response_message_id": message_id},
                "resource": {"type": body["type"], "message": message},
            }
        )

    async def _follow_up(self, request):
        self.follow_ups += 1
        return _json(self._store(next(self._ids), 1, await request.json()))

    async def _edit(self, request):
        where = request.match_info
        self.edit_arrived.set()
        await self.edits_allowed.wait()
        return _json(self._store(int(where["id"]), int(where["channel"]), await request.json()))

    def _store(self, message_id, channel_id, body):
        self.messages[message_id] = payloads.message(message_id, channel_id, body)
        return self.messages[message_id]
