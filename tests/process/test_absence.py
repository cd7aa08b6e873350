"""Where the bot is not a member, or cannot hear: a removal, a friends' DM, and a silent link."""

import asyncio
import re
import time

import pytest
from discord import Permissions

from bot.policy.days import DAY
from tests.loopback.payloads import EPHEMERAL
from tests.messages import controls_of, heaps_in, text_of
from tests.process.test_delays import now_on, until
from tests.process.test_refusals import sql

CHANNEL, TEACHER = 5, 9
THE_SERVERS = ("classes", "members", "rounds", "schedules", "calendars", "invitations", "channels")


async def start(discord):
    await discord.start_bot(module="tests.process.hasty")
    await swept(discord)


async def swept(discord, times=1):
    for _ in range(times):
        now = time.time()
        await until(lambda now=now: discord.rows("SELECT seen FROM heartbeat")[0][0] > now)


async def restart(discord):
    discord.process.terminate()
    assert "Traceback" not in (await discord.exited())[1]
    await start(discord)


def channel_requests(discord):
    return [route for _, route, _ in discord.calls if "/channels/" in route]


def filled(discord):
    return {table for table in THE_SERVERS if discord.rows(f"SELECT * FROM {table}")}


async def use_the_server(discord):
    discord.moderators = {TEACHER}
    await start(discord)
    await discord.run(TEACHER, CHANNEL, "daily", schedule=True, hour=3)
    card = await discord.run(TEACHER, CHANNEL, "class", clock=3600)
    for student in (1, 2):
        await discord.press(student, card, "Join")
    await discord.press(TEACHER, discord.messages[card["id"]], "Pair up")
    await discord.run(3, CHANNEL, "play")
    await discord.run(3, CHANNEL, "resign")
    await discord.run(3, CHANNEL, "puzzle")
    await discord.run(4, CHANNEL, "challenge")
    await discord.quiet()
    assert filled(discord) == set(THE_SERVERS)


async def test_a_server_that_removes_the_bot_gets_no_request_and_is_erased_after_30_days(discord):
    await use_the_server(discord)
    discord.calls.clear()
    await discord.remove_bot()
    await until(lambda: not discord.rows("SELECT * FROM games WHERE outcome IS NULL"))
    assert discord.rows("SELECT winner FROM games WHERE clock") == [(None,)]
    sql(discord, f"UPDATE channels SET absent_since = absent_since - {29 * DAY}")
    await restart(discord)
    assert filled(discord) == set(THE_SERVERS)
    sql(discord, f"UPDATE channels SET absent_since = absent_since - {DAY}")
    await restart(discord)
    await until(lambda: not filled(discord))
    assert channel_requests(discord) == []
    assert discord.rows("SELECT DISTINCT kind FROM puzzles") == [("personal",)]
    assert discord.rows("SELECT * FROM copies") == discord.rows("SELECT * FROM changes") == []
    assert len(discord.rows("SELECT * FROM games")) == 2
    assert discord.rows("SELECT user_id, lost FROM records") == [(3, 1)]


async def test_a_server_that_is_unavailable_or_has_added_the_bot_again_keeps_everything(discord):
    await use_the_server(discord)
    await discord.remove_bot(unavailable=True)
    await discord.run(1, CHANNEL, "help")
    assert discord.rows("SELECT * FROM channels WHERE absent_since") == []
    await discord.remove_bot()
    await until(lambda: not discord.rows("SELECT * FROM games WHERE outcome IS NULL"))
    discord.process.terminate()
    await discord.exited()
    sql(discord, f"UPDATE channels SET absent_since = absent_since - {400 * DAY}")
    discord.is_member = True
    await start(discord)
    await swept(discord)
    assert filled(discord) == set(THE_SERVERS)
    await until(lambda: "I was removed from the server" in str(discord.messages))


@pytest.mark.parametrize("where", ["friends_dms", "visited"])
async def test_friends_play_where_the_bot_can_only_answer(discord, where):
    getattr(discord, where).add(CHANNEL)
    discord.moderators = {1}
    await start(discord)
    board = await discord.run(1, CHANNEL, "challenge", heaps="2 2", first="me", clock=60)
    for player, label in [(2, "Accept"), (1, "Take 2 from A"), (2, "Take 2 from B")]:
        board = await discord.press(player, board, label)
    verdict = await discord.press(1, board, "Why?")
    assert verdict["flags"] & EPHEMERAL and "Already lost" in text_of(verdict["components"])

    # A rematch is resigned in private, and its board still closes.
    board = await discord.press(1, await discord.press(2, board, "Rematch"), "Accept")
    await restart(discord)
    await discord.press(2, await discord.press(2, board, "Resign"), "Yes, resign")
    await until(lambda: "resigned" in now_on(discord, board))

    # A clock that ran out while no token was at hand is settled at the next press.
    board = await discord.press(2, await discord.run(1, CHANNEL, "challenge", clock=60), "Accept")
    await restart(discord)
    sql(discord, "UPDATE games SET deadline = deadline - 3600 WHERE outcome IS NULL")
    await discord.press(2, board, "Resign")
    await until(lambda: "ran out of time" in now_on(discord, board))

    first, second = await discord.run(1, CHANNEL, "play"), await discord.run(1, CHANNEL, "board")
    await until(lambda: first["id"] not in discord.messages and second["id"] in discord.messages)
    for command, options in (("class", {}), ("daily", {"schedule": True}), ("daily", {"hour": 1})):
        refusal = await discord.run(1, CHANNEL, command, **options)
        assert "needs me in a server" in text_of(refusal["components"])
    assert channel_requests(discord) == []
    assert not any(message["content"] for message in discord.history), "nobody is pinged"

    sql(discord, f"UPDATE channels SET absent_since = absent_since - {30 * DAY}")
    await until(lambda: not filled(discord))
    assert len(discord.rows("SELECT * FROM games")) == 4


async def test_in_a_friends_dm_a_daily_holds_both_and_a_duel_needs_only_presses(discord):
    discord.friends_dms.add(CHANNEL)
    await start(discord)
    daily = await discord.run(1, CHANNEL, "daily")
    await until(lambda: discord.rows("SELECT * FROM copies"))
    heaps = " ".join(map(str, heaps_in(text_of(daily["components"]))[0]))
    held = await discord.run(2, CHANNEL, "analyze", heaps=heaps)
    assert "give away the daily" in text_of(held["components"])

    card = await discord.press(2, await discord.run(1, CHANNEL, "challenge", duel=True), "Accept")
    for chooser in (1, 2):
        card = await discord.press(chooser, discord.messages[card["id"]], "Start game")
        await discord.press(1, await discord.press(1, card, "Resign"), "Yes, resign")
        await until(lambda card=card: "Go first" not in str(discord.messages[card["id"]]))
    assert "<@2> wins the duel" in now_on(discord, card)
    assert channel_requests(discord) == []


async def test_a_friend_with_no_commands_is_forgotten_by_pressing_alone(discord):
    discord.friends_dms.add(CHANNEL)
    await start(discord)
    seen = await discord.run(1, CHANNEL, "challenge", heaps="2", first="opponent")
    for label in ("Accept", "Take 2 from A", "Review", "Your data", "Forget me"):
        seen = await discord.press(2, seen, label)
    players = "SELECT user_id FROM seats WHERE user_id IS NOT NULL ORDER BY user_id"
    assert discord.rows(players) == [(1,), (2,)]
    await discord.press(2, seen, "Yes, forget me")
    assert discord.rows(players) == [(1,)]


async def test_nobody_is_invited_where_the_bot_may_answer_only_in_private(discord, monkeypatch):
    monkeypatch.setattr("tests.loopback.server.MEMBER", Permissions(send_messages=True).value)
    discord.visited.add(CHANNEL)
    await start(discord)
    refusal = await discord.run(1, CHANNEL, "challenge")
    assert "only privately" in text_of(refusal["components"])
    assert discord.rows("SELECT * FROM invitations") == []


async def test_nobody_loses_on_time_while_the_link_is_silent(discord):
    await start(discord)
    card = await discord.run(1, CHANNEL, "challenge", heaps="5 5", first="me", clock=60)
    board = await discord.press(2, card, "Accept")
    await swept(discord)
    discord.silent = True
    sql(discord, f"UPDATE games SET deadline = {time.time() + 2.5}")
    await asyncio.sleep(4)
    assert discord.rows("SELECT outcome FROM games") == [(None,)]
    discord.silent = False
    board = await discord.press(1, board, "Take 1 from A")
    assert re.search("Your move, <@2>", text_of(board["components"]))
    sql(discord, "UPDATE games SET deadline = deadline - 3600")
    await until(lambda: "Rematch" in controls_of(discord.messages[board["id"]]["components"]))


async def test_nobody_loses_on_time_while_discord_fails_every_request(discord):
    await start(discord)
    card = await discord.run(1, CHANNEL, "challenge", heaps="5 5", first="me", clock=60)
    board = await discord.press(2, card, "Accept")
    await discord.quiet()  # discord.py would retry the host's ping for longer than the test waits.
    discord.refuse = {"": (503, 0)}
    await discord.press(1, board, "Take 1 from A")
    await until(lambda: len(channel_requests(discord)) > 1)  # The board's edit has failed too.
    sql(discord, f"UPDATE games SET deadline = {time.time() + 1}")
    await asyncio.sleep(2.5)
    assert discord.rows("SELECT outcome FROM games") == [(None,)]


async def test_a_removal_is_noticed_though_the_bot_had_no_session_at_the_time(discord):
    await start(discord)
    await discord.run(1, CHANNEL, "play")
    discord.is_member = False
    await discord.invalidate_session()
    await until(lambda: discord.rows("SELECT * FROM channels WHERE absent_since"))


async def test_a_new_session_that_lists_the_server_is_no_removal(discord):
    await start(discord)
    await discord.run(1, CHANNEL, "play")
    await discord.invalidate_session()
    await discord.connected.wait()
    await swept(discord, times=2)
    assert discord.rows("SELECT * FROM channels WHERE absent_since") == []


async def test_a_follow_ups_token_reaches_the_follow_up_and_not_the_pressed_message(discord):
    discord.friends_dms.add(CHANNEL)
    await start(discord)
    await discord.run(1, CHANNEL, "play", heaps="9 9")
    result = await discord.run(1, CHANNEL, "resign")
    await restart(discord)
    rematch = await discord.press(1, result, "Rematch")
    await discord.run(1, CHANNEL, "board")
    await until(lambda: rematch["id"] not in discord.messages)
    assert "resigned" in now_on(discord, result)


async def test_a_game_is_played_in_one_private_message_where_nothing_public_is_allowed(
    discord, monkeypatch
):
    monkeypatch.setattr("tests.loopback.server.MEMBER", 0)
    discord.visited.add(CHANNEL)
    await start(discord)
    board = await discord.run(1, CHANNEL, "play", heaps="9 9", level="perfect")
    moved = await discord.press(1, board, "Take 1 from A")
    assert board["flags"] & EPHEMERAL and moved["id"] == board["id"] and "`8 8`" in str(moved)
    assert discord.rows("SELECT message_id FROM games") == [(None,)]
