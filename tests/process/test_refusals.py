"""Refusals that pass, and who goes first, against a Discord that has headers and limits."""

import asyncio
import sqlite3
import time
from contextlib import closing

from tests.loopback.payloads import EPHEMERAL
from tests.messages import controls_of, text_of
from tests.process.test_delays import now_on, until

CHANNEL, MODERATOR = 5, 9


def sql(discord, statement):
    with closing(sqlite3.connect(discord.folder / "nim.db")) as connection, connection:
        connection.execute(statement)


async def started(discord):
    discord.moderators = {MODERATOR}
    await discord.start_bot()


async def stop(discord, player):
    """Owes the player's board an edit, and the player a ping."""
    await discord.run(MODERATOR, CHANNEL, "stop", player=player)


async def test_a_long_wait_for_one_message_holds_up_no_other(discord):
    await started(discord)
    published, board = [await discord.run(player, CHANNEL, "play") for player in (1, 2)]
    discord.frozen[published["id"]], discord.frozen_code = time.monotonic() + 19 * 60, 20028
    await stop(discord, 1)
    await discord.press(2, await discord.press(2, board, "Resign"), "Yes, resign")
    await until(lambda: "resigned" in now_on(discord, board))
    assert discord.limited == 1


async def test_only_the_message_that_is_edited_too_often_waits(discord):
    await started(discord)
    old, other = [await discord.run(player, CHANNEL, "play") for player in (1, 2)]
    discord.frozen[old["id"]] = time.monotonic() + 3
    await stop(discord, 1)
    await stop(discord, 2)
    await until(lambda: "moderator" in now_on(discord, other))
    assert "Your move" in now_on(discord, old)
    await until(lambda: "moderator" in now_on(discord, old))
    assert discord.limited == 1


async def test_a_board_in_an_archived_thread_is_mended_once_its_ping_reopens_it(discord):
    await started(discord)
    board = await discord.run(1, CHANNEL, "play")
    await discord.quiet()
    discord.archived = {CHANNEL}
    await stop(discord, 1)
    await until(lambda: "moderator" in now_on(discord, board))


async def test_a_revoked_token_stops_the_bot_at_the_first_401(discord):
    await started(discord)
    for player in range(1, 6):
        await discord.run(player, CHANNEL, "play")
    await discord.quiet()
    discord.refuse = {"/channels/": (401, 0)}
    sql(discord, "UPDATE seats SET assisted = 1")
    await discord.run(7, 7, "puzzle")  # a commit, which brings those five changes to light
    code, output = await discord.exited()
    assert code == 1 and "rejected DISCORD_TOKEN" in output and "Traceback" not in output
    assert [status for _, _, status in discord.calls].count(401) == 1


async def test_boards_and_pings_go_before_tallies_and_tallies_before_tidying(discord):
    await started(discord)
    old = await discord.run(1, CHANNEL, "play", heaps="9 9")
    blocker, board = [await discord.run(player, CHANNEL, "play") for player in (2, 3)]
    erased, tally = [await discord.run(4, CHANNEL, "puzzle", heaps=h) for h in ("3 5", "2 7")]
    await discord.press(6, erased, "Take 1 from A")
    await discord.quiet()
    discord.edits_allowed.clear()
    discord.edit_arrived.clear()
    await discord.run(2, CHANNEL, "hint")
    await discord.edit_arrived.wait()
    await discord.run(1, CHANNEL, "take", count=1, heap="A")
    await discord.press(6, await discord.run(6, CHANNEL, "forget"), "Yes, forget me")
    await discord.press(4, tally, "Take 1 from A")
    await stop(discord, 3)
    discord.calls.clear()
    discord.edits_allowed.set()
    await discord.quiet()
    names = {m["id"]: n for n, m in enumerate([blocker, board, tally, old, erased])}
    order = [n for _, route, _ in discord.calls for key, n in names.items() if str(key) in route]
    assert order[:3] == [0, 1, 2] and sorted(order[3:]) == [3, 4]


async def test_tidying_leaves_a_channels_last_edit_for_news(discord):
    await started(discord)
    board = await discord.run(2, CHANNEL, "play")
    discord.rate_limits, discord.refuse = True, {"DELETE": (403, 50013)}
    await discord.run(1, CHANNEL, "play", heaps="99 99", takes="1-2")
    for _ in range(7):
        await discord.run(1, CHANNEL, "take", count=1, heap="A")

    def retired():
        return sum("further down" in text_of(m["components"]) for m in discord.messages.values())

    await until(lambda: retired() == 4)
    await discord.run(2, CHANNEL, "hint")
    await until(lambda: "assisted" in now_on(discord, board))
    assert retired() == 4 and discord.limited == 0


async def test_one_person_has_one_heavy_request_running_and_two_waiting(discord):
    await started(discord)
    discord.patience = 30
    heavy = {"heaps": "9000 " * 20, "variant": "kayles"}
    heavy["moves"] = ",".join(f"A{pin}" for pin in range(1, 1000))
    asked = [discord.run(1, CHANNEL, "analyze", **heavy) for _ in range(12)]
    *answers, other = await asyncio.gather(*asked, discord.run(2, CHANNEL, "analyze", heaps="3 4"))
    texts = [text_of(answer["components"]) for answer in answers]
    analysed = sum("A game of 999 moves" in text for text in texts)
    assert analysed + sum("still working on three" in text for text in texts) == 12
    assert 3 <= analysed < 12 and all(answer["flags"] & EPHEMERAL for answer in answers)
    assert "Share" in controls_of(other["components"])


async def test_the_pings_of_a_busy_channel_do_not_queue_for_its_limit(discord):
    await started(discord)
    cards = [await discord.run(100 + n, CHANNEL, "challenge", heaps="9 9") for n in range(8)]
    discord.rate_limits = True
    discord.calls.clear()
    for n, card in enumerate(cards):
        await discord.press(200 + n, card, "Accept")
    await until(lambda: discord.follow_ups == 8)
    assert not any(route.startswith("POST /channels") for _, route, _ in discord.calls)
