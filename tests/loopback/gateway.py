"""The gateway: one socket, which carries events to the bot."""

import asyncio
from itertools import count

from aiohttp import WSMsgType, web

from tests.loopback import payloads

HEARTBEAT, IDENTIFY, RESUME, REQUEST_MEMBERS, HELLO, HEARTBEAT_ACK = 1, 2, 6, 8, 10, 11
INVALID_SESSION = 9


class Gateway:
    def __init__(self):
        self.connected = asyncio.Event()
        self.revoked = False  # the gateway turns down a token that the API took
        self.departed = set()  # the ids of those who have left the server
        self.logins = 0
        self.silent = False  # the link stays open, and carries nothing
        self.is_member = True  # of the server, as the next login is told
        self._sequence = count(1)

    def drop_connection(self):
        self.connected.clear()
        self._transport.abort()

    async def invalidate_session(self):
        self.connected.clear()
        await self._socket.send_json({"op": INVALID_SESSION, "d": False})

    async def revoke_token(self):
        self.revoked = True
        await self._socket.close(code=4004)

    async def remove_bot(self, unavailable=False):
        self.is_member = unavailable
        await self._send_event(
            "GUILD_DELETE", {"id": payloads.GUILD_ID, "unavailable": unavailable}
        )

    async def _send_event(self, name, data):
        await self._socket.send_json({"op": 0, "s": next(self._sequence), "t": name, "d": data})

    async def _gateway(self, request):
        self._socket = socket = web.WebSocketResponse(compress=False)
        self._transport = request.transport
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 40_000}})
        async for frame in socket:
            if self.silent:
                continue
            operation = frame.json()["op"] if frame.type is WSMsgType.TEXT else None
            if operation == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif self.revoked:
                await socket.close(code=4004)
            elif operation in (IDENTIFY, RESUME):
                self.logins += operation == IDENTIFY
                name = "READY" if operation == IDENTIFY else "RESUMED"
                ready = payloads.ready(f"ws://{request.host}/socket")
                await self._send_event(name, ready if self.is_member else ready | {"guilds": []})
                self.connected.set()
            elif operation == REQUEST_MEMBERS:
                await self._send_members(frame.json()["d"])
        return socket

    async def _send_members(self, asked):
        present = [each for each in map(int, asked["user_ids"]) if each not in self.departed]
        chunk = {"guild_id": payloads.GUILD_ID, "chunk_index": 0, "chunk_count": 1}
        found = {"nonce": asked.get("nonce"), "members": list(map(payloads.member, present))}
        await self._send_event("GUILD_MEMBERS_CHUNK", chunk | found)
