"""Making SimCord's page behave as a live chat.

SimCord has no public hooks for this, so pyproject.toml pins its minor version.
"""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable, Mapping
from importlib.resources import files
from typing import Any

import simcord


async def keep_live(
    env: simcord.Env, preview: "simcord.Preview", on_chat: Callable[[], Awaitable[None]]
) -> None:
    """Move SimCord's frozen clock along with the real one, and show what happens meanwhile."""
    _follow_replies(env, preview)
    turn, last = _queue_actions(preview, on_chat), time.monotonic()
    while True:
        await asyncio.sleep(1)
        async with turn:
            now, requests = time.monotonic(), len(env.http_requests)
            await env.advance_time(min(now - last, 60))  # A longer jump would time out.
            last = now
            # A refresh cancels any click that is under way, so do it only when there is news.
            if len(env.http_requests) > requests:
                await preview.refresh()


def send_on_enter(preview: "simcord.Preview", commands: list[str]) -> None:
    """Make one Enter send any of these commands. This must be called before the page opens."""
    serve = preview._server._static
    script = files(__package__).joinpath("enter.js").read_text("utf-8")

    async def extended(request: Any) -> Any:
        response = await serve(request)
        if request.path == "/app.js":
            response.text += f"\nconst COMPLETE_COMMANDS = {json.dumps(commands)};\n{script}"
        return response

    preview._server._static = extended  # type: ignore[method-assign]


def _follow_replies(env: simcord.Env, preview: "simcord.Preview") -> None:
    """Make the page scroll to the newest message, and show countdowns by the present time."""
    publish = preview._publish

    def following(page: Any, *, reason: Any = "action") -> None:
        preview.capture_time = env.now()
        if reason in ("action", "refresh"):
            visible = preview.channel.history(viewer=page.viewer)
            page.target_id = visible[-1].id if visible else None
            page.window_end_id = None
        publish(page, reason=reason)

    preview._publish = following  # type: ignore[method-assign]


def _queue_actions(
    preview: "simcord.Preview", on_chat: Callable[[], Awaitable[None]]
) -> asyncio.Lock:
    """Make the page's actions wait for a lock, and return that lock.

    An action that arrived while the clock was being moved would freeze the page.
    """
    turn, handle = asyncio.Lock(), preview._action

    async def queued(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with turn:
            receipt = await handle(context_id, body)
            if not receipt["rejected"] and body["kind"] == "send_message":
                await on_chat()
                await preview.refresh()
            return receipt

    preview._action = queued  # type: ignore[method-assign]
    return turn
