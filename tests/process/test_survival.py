"""`nimbot run` as its own process, through kills, signals, races and a failing disk."""

import asyncio
import json
import resource
import signal
import sqlite3
import time
from contextlib import closing
from random import Random

import pytest

from tests.loopback.payloads import EPHEMERAL
from tests.messages import controls_of, heaps_in, text_of

CHANNEL = 5


def text(message):
    return text_of(message["components"])


def heaps(message):
    return heaps_in(text(message))[0]


async def test_twenty_kills_under_load_lose_no_acknowledged_move(discord):
    rng, boards, acknowledged = Random(1), {}, set()

    async def keep_playing(player):
        while True:
            # After a kill, this is a board that the dead process posted, perhaps a move behind.
            offered = boards.get(player) and controls_of(boards[player]["components"])
            if takes := [label for label in offered or () if label.startswith("Take")]:
                board = await discord.press(player, boards[player], rng.choice(takes))
            else:
                board = await discord.run(player, player, "play", heaps="99 99 99", takes="1-3")
            if (
                board["flags"] & EPHEMERAL
            ):  # the kill fell between saving a start or end and showing it
                board = await discord.run(player, player, "board")
            boards[player] = board
            if not board["flags"] & EPHEMERAL:
                acknowledged.add((int(text(board).split("Game ")[1].split()[0]), heaps(board)))

    for kill in range(20):
        started = time.time()
        await discord.start_bot()
        players = [asyncio.create_task(keep_playing(player)) for player in range(1, 21)]
        # Some kills wait for the first sweep, which gives back the time since the last kill.
        while kill % 10 == 9 and discord.rows("SELECT seen FROM heartbeat")[0][0] < started:
            await asyncio.sleep(0.02)
        target = len(acknowledged) + rng.randrange(20, 150)
        while len(acknowledged) < target and not any(task.done() for task in players):
            await asyncio.sleep(rng.random() / 100)
        discord.process.kill()
        for task in players:
            if not task.cancel():
                task.result()
        assert "Traceback" not in (await discord.exited())[1]

    stored = set()
    for game, start, moves in discord.rows("SELECT id, heaps, moves FROM games"):
        position, moves = json.loads(start), moves.split()
        stored.add((game, tuple(position)))
        for move in moves:
            position["ABC".index(move[-1])] -= int(move[:-1])
            stored.add((game, tuple(position)))
        assert len(moves) % 2 == 0 or not any(position), "a move was saved without its reply"
    assert acknowledged <= stored
    assert discord.rows("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_finishes_the_answer_under_way_and_exits_0(discord, stop):
    await discord.start_bot(NIM_LOG_LEVEL="debug")
    discord.answer_delay, before = 0.3, discord.requests
    answer = asyncio.create_task(discord.run(1, CHANNEL, "play"))
    while discord.requests == before:
        await asyncio.sleep(0.01)
    discord.process.send_signal(stop)
    code, log = await discord.exited()
    assert discord.rows("SELECT message_id FROM games") == [((await answer)["id"],)]
    assert code == 0 and "oauth2/authorize" in log
    assert not any(word in log for word in ("Traceback", "WARNING", "ERROR", "accepted.token"))


async def test_play_goes_on_after_the_gateway_drops(discord):
    await discord.start_bot()
    board = await discord.run(1, CHANNEL, "play", heaps="9 9", level="perfect")
    discord.drop_connection()
    await asyncio.wait_for(discord.connected.wait(), 30)
    assert heaps(await discord.press(1, board, "Take 2 from A")) == (7, 7)


async def test_clicks_at_the_same_moment(discord):
    await discord.start_bot()
    starts = await asyncio.gather(
        *(discord.run(1, CHANNEL, "play", heaps="9 9", level="perfect") for _ in range(5))
    )
    (board,) = (start for start in starts if not start["flags"] & EPHEMERAL)
    answers = await asyncio.gather(*(discord.press(1, board, "Take 1 from A") for _ in range(5)))
    answers.append(await discord.press(1, board, "Take 5 from B"))
    assert {heaps(answer) for answer in answers} == {(8, 8)}

    card = await discord.run(2, CHANNEL, "challenge")
    answers = await asyncio.gather(*(discord.press(guest, card, "Accept") for guest in (3, 4, 5)))
    told = [text(answer) for answer in answers if answer["flags"] & EPHEMERAL]
    assert len(told) == 2 and all("already been accepted" in each for each in told)
    assert discord.rows("SELECT count(*) FROM games") == [(2,)]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk_is_an_apology_and_recovers_without_a_restart(discord):
    await discord.start_bot()
    board = await discord.run(1, CHANNEL, "play", heaps="9 9", level="perfect")
    # No file may grow, which is what SQLite meets on a full disk.
    usual = resource.prlimit(discord.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(discord.process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
    apology = await discord.press(1, board, "Take 1 from A")
    assert apology["flags"] & EPHEMERAL and "nothing changed" in text(apology)
    resource.prlimit(discord.process.pid, resource.RLIMIT_FSIZE, usual)
    assert heaps(await discord.press(1, board, "Take 2 from A")) == (7, 7)


async def test_a_locked_database_gets_a_whole_class_an_apology_in_time(discord):
    await discord.start_bot()
    boards = {
        player: await discord.run(player, CHANNEL, "play", heaps="9 9", level="perfect")
        for player in range(1, 31)
    }

    async def move_after(player, delay):
        await asyncio.sleep(delay)
        return await discord.press(player, boards[player], "Take 1 from A")

    with closing(sqlite3.connect(discord.folder / "nim.db")) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        apologies = await asyncio.gather(*(move_after(player, player / 100) for player in boards))
    assert all(each["flags"] & EPHEMERAL and "nothing changed" in text(each) for each in apologies)
    assert heaps(await move_after(1, 0)) == (8, 8)


async def test_a_redraw_held_up_by_a_rate_limit_does_not_bury_a_newer_board(discord):
    await discord.start_bot()
    board = await discord.run(1, CHANNEL, "play", heaps="9 9", level="perfect")
    discord.edits_allowed.clear()
    await discord.press(1, board, "Hint")
    await discord.edit_arrived.wait()
    await discord.press(1, board, "Take 2 from A")
    discord.edits_allowed.set()
    discord.process.terminate()
    await discord.exited()
    assert heaps(discord.messages[board["id"]]) == (7, 7)


async def test_rematch_pressed_by_both_and_twice_makes_one_game(discord):
    await discord.start_bot()
    await discord.press(2, await discord.run(1, CHANNEL, "challenge"), "Accept")
    final = await discord.run(1, CHANNEL, "resign")
    await asyncio.gather(*(discord.press(player, final, "Rematch") for player in (1, 2, 2, 1)))
    discord.process.terminate()
    await discord.exited()
    assert discord.rows("SELECT count(*) FROM games") == [(2,)]
    assert discord.rows("SELECT id FROM invitations WHERE state = 'open'") == []
    assert discord.messages[final["id"]] == final
