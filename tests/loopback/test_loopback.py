"""The loopback itself, as a plain discord.py client sees it."""

import asyncio

import discord
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from tests.loopback.payloads import EPHEMERAL
from tests.loopback.server import TOKEN, Loopback


@pytest.fixture
async def server(tmp_path):
    async with Loopback(tmp_path) as server:
        yield server


@pytest.fixture
async def client(server, monkeypatch):
    address = f"127.0.0.1:{server._port}"
    monkeypatch.setattr(Route, "BASE", f"http://{address}/api")
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(f"ws://{address}/socket"))
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        running = asyncio.create_task(client.start(TOKEN))
        await server.connected.wait()
        yield client
    await running


async def begun(client, action):
    """The interaction that an action causes, and the task that awaits its answer."""
    answer = asyncio.create_task(action)
    return await client.wait_for("interaction"), answer


async def test_messages_in_a_channel(server, client):
    mentions = discord.AllowedMentions(users=[discord.Object(2)])
    sent = await client.get_partial_messageable(5).send("one", allowed_mentions=mentions)
    assert server.messages[sent.id]["allowed_mentions"]["users"] == [2]
    await sent.edit(content="two")
    await sent.delete()
    with pytest.raises(discord.NotFound, match="10008"):
        await sent.edit(content="three")
    assert [version["content"] for version in server.history] == ["one", "two"]


async def test_a_deferred_answer_is_awaited_and_stays_private(server, client):
    interaction, answer = await begun(client, server.run(1, 5, "help"))
    await interaction.response.defer(ephemeral=True)
    assert not answer.done()
    await interaction.edit_original_response(content="late", attachments=[discord.File(__file__)])
    shown = await answer
    assert (shown["content"], shown["flags"]) == ("late", EPHEMERAL)
    assert [each["filename"] for each in shown["attachments"]] == ["test_loopback.py"]
    assert (await interaction.original_response()).id == shown["id"]
    later = await interaction.followup.send("more", wait=True)
    assert later.id > shown["id"] and server.messages[later.id]["channel_id"] == 5


async def test_a_form_and_a_deferred_edit(server, client):
    view = discord.ui.View().add_item(discord.ui.Button(label="Ask", custom_id="ask"))
    card = server.messages[(await client.get_partial_messageable(5).send(view=view)).id]
    interaction, answer = await begun(client, server.press(1, card, "Ask"))
    form = discord.ui.Modal(title="How many?")
    form.add_item(discord.ui.Label(text="Stones", component=(field := discord.ui.TextInput())))
    await interaction.response.send_modal(form)
    interaction, answer = await begun(client, server.submit(1, await answer, "40"))
    await form.wait()
    await interaction.response.defer()
    await interaction.edit_original_response(content=field.value)
    assert ((await answer)["id"], (await answer)["content"]) == (card["id"], "40")


async def test_people(server, client):
    server.moderators, server.locales, server.departed = {1}, {1: "fr"}, {3}
    interaction, answer = await begun(client, server.run(1, 5, "stop", player=2))
    assert interaction.permissions.manage_messages and interaction.locale.value == "fr"
    assert interaction.app_permissions.attach_files
    assert [m.id for m in await interaction.guild.query_members(user_ids=[2, 3])] == [2]
    with pytest.raises(discord.NotFound, match="10007"):
        await interaction.guild.fetch_member(3)
    answer.cancel()


async def test_a_refused_answer_is_none(server, client):
    server.refuse["POST /interactions"] = 404, 10062
    interaction, answer = await begun(client, server.run(1, 5, "help"))
    with pytest.raises(discord.NotFound, match="10062"):
        await interaction.response.send_message("lost")
    assert await answer is None and not server.messages


async def test_a_delayed_request_outlives_its_sender(server, client):
    server.delay["POST /channels/5"], before = 0.2, server.requests
    sending = asyncio.create_task(client.get_partial_messageable(5).send("slow"))
    while server.requests == before:
        await asyncio.sleep(0.01)
    await client.get_partial_messageable(6).send("quick")
    sending.cancel()
    while len(server.history) < 2:
        await asyncio.sleep(0.01)
    assert {version["content"] for version in server.history} == {"quick", "slow"}


async def test_too_many_requests_wait_their_turn(server, client):
    server.rate_limits = True
    await asyncio.gather(*(client.get_partial_messageable(n).send("hi") for n in range(1, 121)))
    assert server.limited and len(server.messages) == 120
