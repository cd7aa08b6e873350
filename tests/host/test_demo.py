"""The demo, through the requests that its page makes."""

import asyncio
from datetime import datetime
from functools import partial

import aiohttp
import pytest

from bot.host.demo.page import keep_live
from bot.host.demo.typed import run_typed


async def typed(club, text):
    await club.ann.actor.send(club.channel, text)
    await run_typed(club.env.bot, club.channel, [club.ann.actor, club.ben.actor])
    await club.env.settle()
    return club.channel.last_message


async def test_a_command_typed_in_full_runs(club):
    await typed(club, "/nim play heaps: 3 4 5 level:Perfect first:me")
    assert club.sql("SELECT heaps, level FROM games") == [("[3, 4, 5]", "perfect")]
    await typed(club, "/nim take count:2 heap:A")
    assert "2 from A" in (await club.ann.run("board")).text


async def test_players_and_switches_can_be_typed(club):
    await typed(club, "/nim challenge opponent:@Ben hints:False")
    assert club.sql("SELECT guest_id, hints FROM invitations") == [(club.ben.id, 0)]


@pytest.mark.parametrize(
    "text", ["fly", "play 3 4 5", "play size:3", "play level:top", "take count:x", "take heap:A"]
)
async def test_a_mistyped_command_is_answered(club, text):
    await typed(club, f"/nim {text}")
    assert "could not read" in str(club.requests()[-1].json)


async def test_chat_is_left_alone(club):
    assert (await typed(club, "try /nim play")).content == "try /nim play"


@pytest.mark.parametrize("command", ["/nim play heaps:3 4 5", "/nim learn"])
async def test_the_page_turns_to_the_reply_and_knows_the_time(club, command):
    env, players = club.env, [club.ann.actor]
    await club.ann.run("help")
    async with env.preview(club.channel, viewers=players, layout="channel") as preview:
        address, capability = preview.url.split("/#")
        await env.advance_time(30)
        on_chat = partial(run_typed, env.bot, club.channel, players)
        live = asyncio.create_task(keep_live(env, preview, on_chat))
        async with aiohttp.ClientSession(
            address, headers={"X-Simcord-Capability": capability}
        ) as http:
            page = await (await http.post("/api/pages", json={})).json()
            assert datetime.fromisoformat(page["profile"]["presentationTime"]).second >= 30
            http.headers["X-Simcord-Context"] = page["context"]["id"]
            action = {
                "protocol_version": 3,
                "sequence": 1,
                "request_id": "first",
                "generation": page["context"]["generation"],
                "bot_generation": page["botGeneration"],
                "published_revision": page["publishedRevision"],
                "kind": "send_message",
                "content": command,
            }
            await http.post("/api/action", json=action)
            page = await (await http.get("/api/state")).json()
        live.cancel()
        await asyncio.wait([live])
    reply = club.channel.history(viewer=club.ann.actor)[-1]
    assert reply.author.bot and reply.id == int(page["targetId"])
