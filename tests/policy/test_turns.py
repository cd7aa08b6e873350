"""Work waits only for work of its own size. These tests block a lane, and time nothing."""

import asyncio
import threading
from contextlib import asynccontextmanager

import pytest

from bot.language import current_language, speaking
from bot.policy.refusals import Cause, Refusal
from bot.policy.turns import MEDIUM, QUICK, Turns, in_lane


@asynccontextmanager
async def blocked(*sizes):
    """Fill the lanes for these sizes with more stuck jobs than any pool has threads."""
    release = threading.Event()
    jobs = [asyncio.ensure_future(in_lane(size, release.wait)) for size in sizes * 50]
    await asyncio.sleep(0)
    try:
        async with asyncio.timeout(60):
            yield
    finally:
        release.set()
        await asyncio.gather(*jobs)


async def test_a_lane_holds_up_only_work_of_its_own_size():
    threads = threading.active_count()
    async with blocked(MEDIUM + 1):
        slow = asyncio.ensure_future(in_lane(10_000, lambda: "slow"))
        with speaking("de"):
            assert await in_lane(QUICK, current_language) == "de"
        assert await in_lane(MEDIUM, lambda: "medium") == "medium"
        assert not slow.done() and threading.active_count() <= threads + 3
        assert await asyncio.get_running_loop().getaddrinfo("127.0.0.1", 80)
    assert await slow == "slow"


async def test_a_person_has_one_heavy_request_running_and_two_waiting():
    turns, release, running = Turns(), asyncio.Event(), []

    async def ask(user_id, is_quick=False):
        async with turns.of(user_id, is_quick=is_quick):
            running.append((user_id, is_quick))
            await release.wait()

    asked = asyncio.gather(ask(1), ask(1), ask(1), ask(2), ask(1, is_quick=True))
    await asyncio.sleep(0)
    with pytest.raises(Refusal) as refused:
        await ask(1)
    assert refused.value.cause is Cause.TOO_MUCH_AT_ONCE
    assert running == [(1, False), (2, False), (1, True)]
    release.set()
    await asked
    assert len(running) == 5


async def test_everyday_requests_are_answered_while_the_slower_lanes_are_stuck(club):
    teacher = club.join("tess", manage_messages=True)
    async with blocked(MEDIUM, MEDIUM + 1):
        board = await club.ann.run("play", heaps="3 4 5")
        await club.ann.press(board, "Take 1 from A")
        assert (await club.ann.press(board, "Why?")).pictures
        await club.ann.run("resign")
        assert "Review of game 1" in (await club.ann.run("review")).text
        assert (await club.ann.run("analyze", heaps="30 40 50")).pictures
        assert "Share" in (await club.ann.run("analyze", heaps="3 4", moves="4 from B")).controls
        assert (await club.ann.run("table", takes="1-3")).pictures
        assert (await club.ann.run("puzzle")).controls
        assert (await club.ben.run("daily")).controls
        assert await teacher.suggestions("daily", "timezone", "Chicago")
        card = await teacher.run("class")
        for student in (club.ben, club.cat):
            await student.press(card, "Join")
        assert "Round 1" in (await teacher.press(card, "Pair up")).text
        assert club.ben.mention in (await teacher.press(card, "Progress")).text


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("analyze", {"heaps": "10000 " * 20}),
        ("analyze", {"heaps": "3000 " * 20}),
        ("analyze", {"heaps": "100 100 100", "moves": "A1,B1,C1," * 99}),
        ("table", {"size": 100, "takes": "1-3"}),
    ],
)
async def test_heavy_work_stays_out_of_the_quick_lane_picture_and_all(club, command, options):
    async with blocked(QUICK):
        assert "Share" in (await club.ann.run(command, **options)).controls


async def test_the_verdict_on_a_huge_puzzle_stays_out_of_the_quick_lane(club):
    async with blocked(QUICK):
        card = await club.ann.run("puzzle", heaps="3000 " * 20, ask="winner")
        assert "Right" in (await club.ben.press(card, "Second player")).text


async def test_the_days_first_daily_needs_no_lane(club):
    async with blocked(QUICK, MEDIUM, MEDIUM + 1):
        assert (await club.ben.run("daily")).controls
