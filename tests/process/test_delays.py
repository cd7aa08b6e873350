"""Answers that are slow or refused, and a crowd, with clicks that truly overlap."""

import asyncio
import re

import pytest

from tests.loopback.payloads import EPHEMERAL
from tests.messages import controls_of, heaps_in, text_of

CHANNEL, ANSWERS = 5, "POST /interactions"


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.02)


def now_on(discord, message):
    return text_of(discord.messages[message["id"]]["components"])


@pytest.mark.parametrize(
    ("command", "options"), [("resign", {}), ("take", {"count": 1, "heap": "B"}), ("forget", {})]
)
async def test_a_slow_answer_does_not_bury_what_came_after(discord, command, options):
    await discord.start_bot()
    board = await discord.run(1, CHANNEL, "play", heaps="9 9", level="perfect")
    discord.delay, sent = {ANSWERS: 1}, discord.requests
    slow = asyncio.create_task(discord.press(1, board, "Take 2 from A"))
    await until(lambda: discord.requests > sent)
    await asyncio.sleep(0.05)
    discord.delay = {}
    answer = await discord.run(1, CHANNEL, command, **options)
    if command == "forget":
        await discord.press(1, answer, "Yes, forget me")
    assert "Resign" in controls_of((await slow)["components"])
    if command == "forget":
        await until(lambda: "a player left" in now_on(discord, board))
    else:
        await until(lambda: board["id"] not in discord.messages)


async def test_a_retired_board_is_retired_again_if_a_very_late_answer_revives_it(discord):
    await discord.start_bot()
    board = await discord.run(1, CHANNEL, "play", heaps="9 9", level="perfect")
    await discord.quiet()  # Once the board is recorded, the late answer will not record it again.
    discord.refuse, discord.patience = {"DELETE /channels": (403, 50013)}, 10
    discord.delay, sent = {ANSWERS: 4.5}, discord.requests
    late = asyncio.create_task(discord.press(1, board, "Take 2 from A"))
    await until(lambda: discord.requests > sent)
    await asyncio.sleep(0.05)
    discord.delay = {}
    await discord.run(1, CHANNEL, "resign")
    assert "Resign" in controls_of((await late)["components"])
    await until(lambda: "further down" in now_on(discord, board))


async def test_a_board_does_not_wait_for_the_retries_of_a_failing_answer(discord):
    await discord.start_bot()
    board = await discord.run(1, CHANNEL, "play", heaps="9 9", level="perfect")
    discord.refuse = {ANSWERS: (500, 0)}
    await discord.press(1, board, "Take 2 from A")
    await until(lambda: heaps_in(now_on(discord, board)) == [(7, 7)])


async def test_a_crowd_gets_its_pictures_and_the_tally_only_rises(discord):
    await discord.start_bot()
    discord.rate_limits, discord.patience = True, 30
    card = await discord.run(1, CHANNEL, "puzzle", heaps="3 5 7")
    moves = [f"Take {stones} from C" for stones in (1, 2, 3)]
    verdicts = await asyncio.gather(*(discord.press(n, card, moves[n % 3]) for n in range(1, 91)))
    assert all(verdict["attachments"] for verdict in verdicts)
    await until(lambda: "30 of 90 right" in now_on(discord, card))
    versions = [text_of(m["components"]) for m in discord.history if m["id"] == card["id"]]
    tallies = [int(re.search(r"of (\d+) right", text)[1]) for text in versions[1:]]
    assert tallies == sorted(tallies) and len(tallies) <= 10 and discord.limited == 0


async def test_each_channel_gets_the_daily_card_whose_answer_it_lost(discord):
    await discord.start_bot()
    discord.refuse = {ANSWERS: (404, 10062)}
    for channel in (5, 6):
        await discord.run(1, channel, "daily")
    await until(lambda: {message["channel_id"] for message in discord.messages.values()} == {5, 6})


async def test_a_crowd_that_asks_for_the_daily_gets_one_card_and_a_link_each(discord):
    await discord.start_bot()
    answers = await asyncio.gather(*(discord.run(n, CHANNEL, "daily") for n in range(1, 31)))
    (card,) = [answer for answer in answers if not answer["flags"] & EPHEMERAL]
    assert sum(f"/{CHANNEL}/{card['id']})" in text_of(a["components"]) for a in answers) == 29
    move = next(iter(controls_of(card["components"])))
    await asyncio.gather(*(discord.press(n, a, move) for n, a in enumerate(answers, 1)))
    await until(lambda: "of 30 right" in now_on(discord, card))
    assert [m["id"] for m in discord.messages.values() if not m["flags"] & EPHEMERAL] == [
        card["id"]
    ]


async def test_a_sealed_puzzle_whose_answer_a_kill_cut_off_gets_its_card(discord):
    await discord.start_bot()
    discord.refuse = {ANSWERS: (500, 0)}  # discord.py keeps trying, and the outbox keeps waiting.
    await discord.run(1, CHANNEL, "puzzle", heaps="3 5 7", sealed=True)
    discord.process.kill()
    await discord.exited()
    assert not discord.messages
    discord.refuse = {}
    await discord.start_bot()
    await until(lambda: discord.messages)
    (card,) = discord.messages.values()
    assert "Reveal" in controls_of(card["components"])


def live_boards(discord):
    shown = (message["components"] for message in discord.messages.values())
    return [heaps_in(text_of(each))[0] for each in shown if "Resign" in controls_of(each)]


async def test_a_late_accept_cannot_roll_the_board_back(discord):
    await discord.start_bot()
    card = await discord.run(1, CHANNEL, "challenge", heaps="9 9", first="me")
    board = await discord.press(1, await discord.press(2, card, "Accept"), "Take 1 from A")
    discord.edits_allowed.clear()
    await discord.press(3, card, "Accept")
    await discord.edit_arrived.wait()
    await discord.press(2, board, "Take 2 from B")
    discord.edits_allowed.set()
    discord.process.terminate()
    await discord.exited()
    assert live_boards(discord) == [(8, 7)]


async def test_an_edit_under_way_is_not_written_off_by_an_outdated_click(discord):
    await discord.start_bot()
    outdated = await discord.run(1, CHANNEL, "play", heaps="9 9", level="perfect")
    board = await discord.press(1, outdated, "Take 1 from A")
    discord.edits_allowed.clear()
    await discord.run(1, CHANNEL, "hint")
    await discord.edit_arrived.wait()
    await discord.press(1, outdated, "Take 1 from A")
    await until(lambda: discord.follow_ups)
    await discord.press(1, board, "Take 1 from A")
    discord.edits_allowed.set()
    discord.process.terminate()
    await discord.exited()
    assert live_boards(discord) == [(7, 7)]


async def test_a_rematch_card_that_lands_after_its_game_began_leaves_one_board(discord):
    await discord.start_bot()
    await discord.press(2, await discord.run(1, CHANNEL, "challenge", heaps="9 9"), "Accept")
    final = await discord.run(1, CHANNEL, "resign")
    discord.delay, sent = {ANSWERS: 1}, len(discord.replies)
    slow = asyncio.create_task(discord.press(1, final, "Rematch"))
    await until(lambda: len(discord.replies) > sent)
    await asyncio.sleep(0.4)
    discord.delay = {}
    await discord.press(2, final, "Rematch")
    card = await slow
    await until(lambda: "Accept" not in str(discord.messages.get(card["id"])))
    await until(lambda: live_boards(discord) == [(9, 9)])


async def test_a_slow_answer_is_acknowledged_and_then_filled(discord):
    await discord.start_bot(module="tests.process.impatient")
    table = await discord.run(1, CHANNEL, "table")
    assert table["attachments"] and table["flags"] & EPHEMERAL
    assert [route.split()[0] for _, route, _ in discord.calls[-2:]] == ["POST", "PATCH"]


async def test_slow_work_is_seen_through_when_its_acknowledgement_is_refused(discord):
    await discord.start_bot(module="tests.process.impatient")
    room = await discord.run(1, CHANNEL, "class")
    discord.refuse = {ANSWERS: (404, 10062)}
    assert await discord.press(1, room, "Pair up") is None  # nobody has joined
    await asyncio.sleep(0.3)
    discord.process.terminate()
    code, log = await discord.exited()
    assert code == 0 and "Could not apologise" in log and "Traceback" not in log
