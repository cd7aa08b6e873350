"""The REST API, its messages, and the switches that make it fail."""

import asyncio
import json
import re
import time

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.gateway import Gateway
from tests.loopback.limits import Limits
from tests.loopback.payloads import EPHEMERAL, LOADING

TOKEN = "the.accepted.token"
SEND, THINK, DEFER_EDIT, EDIT_SOURCE = 4, 5, 6, 7
UNKNOWN_MEMBER, UNKNOWN_MESSAGE, UNKNOWN_WEBHOOK, ALREADY_ANSWERED = 10007, 10008, 10015, 40060
ARCHIVED, EDITED_TOO_OFTEN = 50083, 30046
LARGEST_UPLOAD = 10 * 2**20  # bytes
TIME_TO_FILL = 30  # seconds that a person waits for a deferred answer


def _json(body, status=200):
    # discord.py takes a content type with a charset for plain text, and a 429 with no Via for
    # a ban.
    headers = {"Content-Type": "application/json", "Via": "loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _error(status, code=0, **details):
    return _json({"code": code, "message": f"Error {status}"} | details, status)


class Reply:
    """How far the bot has got with one interaction."""

    def __init__(self, channel_id, message_id):
        self.channel_id, self.message_id = channel_id, message_id  # the source, then the answer
        self.acknowledged = None  # when, by perf_counter
        self.answer, self.timeout = asyncio.Future(), None

    def defer(self):
        if self.answer and not self.answer.done() and self.timeout:
            filled_by = asyncio.get_running_loop().time() + TIME_TO_FILL
            self.timeout.reschedule(max(filled_by, self.timeout.when()))

    def show(self, shown):
        if self.answer and not self.answer.done():
            self.answer.set_result(shown)
        self.answer = self.timeout = None  # a benchmark would keep every board alive


class Api(Gateway):
    def __init__(self):
        super().__init__()
        self.messages = {}  # by id, each as it last stood
        self.history = []  # every version of every message, oldest first
        self.replies = {}  # by interaction
        self.requests = self.follow_ups = self.limited = 0  # the last counts 429s

        # The keys of these two are patterns, searched for in the likes of "PATCH /channels/5/…".
        self.refuse = {}  # to a status and an error code
        self.delay = {}  # to the seconds until it takes effect, even if the bot dies meanwhile
        self.frozen = {}  # by message: the time.monotonic() until which its edits get a 429
        self.frozen_code = EDITED_TOO_OFTEN
        self.archived = set()  # threads that refuse edits, until a post reopens them
        self.calls = []  # every request: its time.monotonic(), its route and its status
        self.application = payloads.application()  # as it is set up in the Developer Portal
        self.commands = []  # as they were last registered
        self.rate_limits = False
        self.answer_delay = 0
        self.edit_arrived, self.edits_allowed = asyncio.Event(), asyncio.Event()
        self.edits_allowed.set()

        self._limits = Limits()
        self._by_nonce = {}
        self._ids = payloads.snowflakes()

    async def __aenter__(self):
        app = web.Application(middlewares=[self._gatekeeper], client_max_size=LARGEST_UPLOAD)
        app.add_routes(
            [
                web.get("/socket", self._gateway),
                web.put("/api/applications/{id}/commands", self._register),
                web.post("/api/interactions/{id}/{token}/callback", self._answer),
                web.post("/api/webhooks/{app}/{token}", self._follow_up),
                web.route("*", "/api/webhooks/{app}/{token}/messages/{id}", self._by_token),
                web.post("/api/channels/{channel}/messages", self._post),
                web.route("*", "/api/channels/{channel}/messages/{id}", self._in_channel),
                web.get("/api/guilds/{guild}/members/{id}", self._member),
                web.route("*", "/api/{path:.*}", self._facts),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self._port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @web.middleware
    async def _gatekeeper(self, request, handler):
        self.requests += 1
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return _error(401)
        if request.path == "/socket":
            return await handler(request)
        request.match_info["body"] = await self._read(request)
        route = f"{request.method} {request.path.removeprefix('/api')}"
        if delays := [seconds for each, seconds in self.delay.items() if re.search(each, route)]:
            await asyncio.sleep(max(delays))
        headers, excess = {}, None
        if self.rate_limits and "token" not in request.match_info:
            headers, excess = self._limits.spend(request.method, request.match_info.get("channel"))
        if excess:
            response = _error(429, **excess)
        elif refusals := [how for each, how in self.refuse.items() if re.search(each, route)]:
            if "token" in request.match_info:
                self._reply(request).show(None)
            response = _error(*refusals[0], retry_after=0.05)
        else:
            response = await handler(request)
        self.calls.append((time.monotonic(), route, response.status))
        self.limited += response.status == 429
        response.headers.update(headers)
        return response

    async def _read(self, request):
        """A request's JSON, with any files as its "uploads"."""
        if request.content_type != "multipart/form-data":
            return json.loads(await request.read() or "{}")
        body, uploads = {}, []
        async for part in await request.multipart():
            content = await part.read()
            if part.filename:
                uploads.append(payloads.attachment(next(self._ids), part.filename, len(content)))
            else:
                body = json.loads(content)
        body.get("data", body)["uploads"] = uploads
        return body

    def _reply(self, request):
        return self.replies[int(request.match_info["token"])]

    async def _facts(self, request):
        gateway = {"url": f"ws://{request.host}/socket", "shards": 1, "session_start_limit": {}}
        facts = {
            "users/@me": payloads.user(payloads.BOT_ID),
            "oauth2/applications/@me": self.application,
            "gateway/bot": gateway,
        }
        found = facts.get(request.match_info["path"])
        return _json(found) if found else _error(404)

    async def _register(self, request):
        self.commands = request.match_info["body"]
        return _json([])

    async def _member(self, request):
        user_id = int(request.match_info["id"])
        if user_id in self.departed:
            return _error(404, UNKNOWN_MEMBER)
        return _json(payloads.member(user_id))

    async def _answer(self, request):
        if self.answer_delay:
            await asyncio.sleep(self.answer_delay)
        reply, body = self._reply(request), request.match_info["body"]
        kind, data = body["type"], body.get("data") or {}
        if reply.acknowledged:
            return _error(400, ALREADY_ANSWERED)
        message = self.messages.get(reply.message_id)
        if kind == SEND:
            message = self._create(reply.channel_id, data)
        elif kind == THINK:
            message = self._create(reply.channel_id, {"flags": data.get("flags", 0) | LOADING})
        elif kind == EDIT_SOURCE and message:
            message = self._edit(message, data)
        elif kind == EDIT_SOURCE:
            reply.show(None)
            return _error(404, UNKNOWN_MESSAGE)
        reply.acknowledged, reply.message_id = time.perf_counter(), message and message["id"]
        if kind in (THINK, DEFER_EDIT):
            reply.defer()
        else:
            reply.show(message if kind in (SEND, EDIT_SOURCE) else data)
        about = {"id": request.match_info["id"], "response_message_id": reply.message_id}
        return _json({"interaction": about, "resource": {"type": kind, "message": message}})

    async def _follow_up(self, request):
        reply, body = self._reply(request), request.match_info["body"]
        if not reply.acknowledged:
            return _error(404, UNKNOWN_WEBHOOK)
        self.follow_ups += 1
        original = self.messages.get(reply.message_id)
        if original and original["flags"] & LOADING:
            return _error(400)  # Discord still fills the placeholder, but has deprecated that
        message = self._create(reply.channel_id, body)
        reply.show(message)
        return _json(message)

    async def _by_token(self, request):
        reply, name = self._reply(request), request.match_info["id"]
        if not reply.acknowledged:
            return _error(404, UNKNOWN_WEBHOOK)
        message_id = reply.message_id if name == "@original" else int(name)
        response = self._serve(request, self.messages.get(message_id))
        if request.method == "PATCH":
            reply.show(self.messages.get(message_id))
        return response

    async def _post(self, request):
        body = request.match_info["body"]
        self.archived.discard(int(request.match_info["channel"]))
        nonce = body.get("enforce_nonce") and body["nonce"]
        if not (nonce and nonce in self._by_nonce):
            self._by_nonce[nonce] = self._create(int(request.match_info["channel"]), body)
        return _json(self._by_nonce[nonce])

    async def _in_channel(self, request):
        if request.method == "PATCH":
            self.edit_arrived.set()
            await self.edits_allowed.wait()
        where = request.match_info
        if int(where["channel"]) in self.archived:
            return _error(400, ARCHIVED)
        if (wait := self.frozen.get(int(where["id"]), 0) - time.monotonic()) > 0:
            return _error(429, self.frozen_code, retry_after=wait)
        found = self.messages.get(int(where["id"]))
        here = found and found["channel_id"] == int(where["channel"])
        return self._serve(request, found if here and not found["flags"] & EPHEMERAL else None)

    def _serve(self, request, message):
        if not message:
            return _error(404, UNKNOWN_MESSAGE)
        if request.method == "DELETE":
            del self.messages[message["id"]]
            return web.Response(status=204)
        if request.method == "PATCH":
            message = self._edit(message, request.match_info["body"])
        return _json(message)

    def _create(self, channel_id, body):
        blank = payloads.message(next(self._ids), channel_id)
        return self._edit(blank | {"flags": (body.get("flags") or 0) & EPHEMERAL}, body)

    def _edit(self, old, body):
        """Versions are never changed, so whoever holds an old one can still press it."""
        new = old | {
            "flags": old["flags"] & ~LOADING | (body.get("flags") or 0) & ~EPHEMERAL,
            "allowed_mentions": body.get("allowed_mentions"),
        }
        for field, empty in (("content", ""), ("components", [])):
            if field in body:
                new[field] = body[field] or empty
        if "attachments" in body:
            kept = {int(each["id"]) for each in body["attachments"]}
            new["attachments"] = [each for each in old["attachments"] if each["id"] in kept]
        new["attachments"] = new["attachments"] + body.get("uploads", [])
        self.messages[new["id"]] = new
        self.history.append(new)
        return new
