"""Hundreds of changes at once, with Discord's rate limits on."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.load import Load, run_sql, scratch
from tests.loopback.limits import OVERALL, PER_METHOD_AND_CHANNEL
from tests.loopback.server import Loopback
from tests.messages import controls_of, text_of

Message = dict[str, Any]

FIRST_ID = 1000  # The people and channels in a rush are numbered from here. A bystander is below.
LONGEST_WAIT = 120


def _text(message: Message) -> str:
    return text_of(message["components"])


async def _seconds_until(done: Callable[[], object]) -> float | None:
    began = time.perf_counter()
    while not done():
        if time.perf_counter() - began > LONGEST_WAIT:
            return None
        await asyncio.sleep(0.05)
    return time.perf_counter() - began


def _shown(seconds: float | None) -> str:
    return f"not within {LONGEST_WAIT} s" if seconds is None else f"{seconds:.2f} s"


async def _quiet(discord: Loopback, seconds: float) -> None:
    """Wait for a spell with no request."""
    before, cutoff = -1, time.perf_counter() + LONGEST_WAIT
    while before != discord.requests and time.perf_counter() < cutoff:
        before = discord.requests
        await asyncio.sleep(seconds)


@asynccontextmanager
async def _running() -> AsyncIterator[Loopback]:
    with scratch() as folder:
        async with Loopback(Path(folder)) as discord:
            discord.patience = LONGEST_WAIT  # A late answer is measured here, and is no failure.
            await discord.start_bot()
            # The first sweep gives back downtime, which would move the deadlines set later.
            await _seconds_until(lambda: run_sql(discord, "SELECT * FROM heartbeat WHERE seen"))
            yield discord


@asynccontextmanager
async def _bystander(discord: Loopback) -> AsyncIterator[list[float]]:
    """Keep one more player moving, and yield the list of how long their answers take."""
    player, discord.follow_ups = Load(discord), 0
    waits = [await player.move(1)]

    async def keep_moving() -> None:
        while True:
            waits.append(await player.move(1))
            await asyncio.sleep(0.1)

    moving = asyncio.create_task(keep_moving())
    yield waits
    if not moving.cancel():
        moving.result()


async def _clocked_games(discord: Loopback, games: int, channels: int, clock: int) -> list[Message]:
    """Boards between friends. Game n's host is to move, and its guest has the next id."""
    boards, numbers = {}, iter(range(games))

    async def start_some() -> None:
        for n in numbers:
            host, channel = FIRST_ID + 2 * n, FIRST_ID + n % channels
            card = await discord.run(host, channel, "challenge", first="me", clock=clock)
            boards[n] = await discord.press(host + 1, card, "Accept")

    await asyncio.gather(*(start_some() for _ in range(20)))
    await _quiet(discord, 2)
    return [boards[n] for n in range(games)]


async def crowd(people: int = 500) -> None:
    async with _running() as discord:
        card = await discord.run(1, FIRST_ID, "puzzle", heaps="3 5 7")
        offered = [label for label in controls_of(card["components"]) if label.startswith("Take")]
        moves = Random(1).choices(offered, k=people)
        truth = sum(move.startswith("Take 1 ") for move in moves), people
        discord.rate_limits, began = True, time.perf_counter()
        answers = await asyncio.gather(
            *(discord.press(who, card, move) for who, move in enumerate(moves, FIRST_ID))
        )
        complete = time.perf_counter() - began
        acknowledged = max(reply.acknowledged for reply in discord.replies.values()) - began

        def tallies() -> list[tuple[int, int]]:
            versions = (_text(each) for each in discord.history if each["id"] == card["id"])
            found = re.findall(r"(\d+) of (\d+) right", "\n".join(versions))
            return [(int(right), int(tried)) for right, tried in found]

        await _seconds_until(lambda: truth in tallies())
        await _quiet(discord, PER_METHOD_AND_CHANNEL[1] + 1)  # An older tally could land late.
        shown, pictures = tallies(), sum(bool(answer["attachments"]) for answer in answers)
        rises = all(list(column) == sorted(column) for column in zip(*shown, strict=True))
        print(
            f"{people} answers at once: all acknowledged in {acknowledged:.2f} s, "
            f"all complete in {complete:.2f} s, {pictures} with a picture"
        )
        print(
            f"Their tally: {len(shown)} edits, {discord.limited} 429s, "
            f"{'only rises' if rises else 'FALLS'}, "
            f"ends {'true' if shown[-1:] == [truth] else 'FALSE'}"
        )


async def storm(games: int = 400, channels: int = 40) -> None:
    async with _running() as discord:
        boards = await _clocked_games(discord, games, channels, clock=60)
        unclosed = {board["id"] for board in boards}
        untold = {FIRST_ID + 2 * n + 1 for n in range(games)}

        def outstanding() -> int:
            while discord.history:
                version = discord.history.pop()
                if "Rematch" in controls_of(version["components"]):
                    unclosed.discard(version["id"])
                else:
                    pinged = (version["allowed_mentions"] or {}).get("users", ())
                    untold.difference_update(map(int, pinged))
            return len(unclosed) + len(untold)

        async with _bystander(discord) as waits:
            discord.history.clear()
            discord.rate_limits = True
            run_sql(discord, "UPDATE games SET deadline = ? WHERE clock", time.time())
            await _seconds_until(lambda: outstanding() < 2 * games)
            taken = await _seconds_until(lambda: not outstanding())
        least = max(
            requests * seconds / allowed
            for requests, (allowed, seconds) in (
                (2 * games, OVERALL),
                (games / channels, PER_METHOD_AND_CHANNEL),
            )
        )
        left = f"{len(unclosed)} boards open and {len(untold)} winners untold"
        verdict = left if taken is None else f"{taken / least:.2f} times the limits' {least:.0f} s"
        print(f"{games} clocks run out in {channels} channels: {_shown(taken)}, {verdict}")
        print(f"Meanwhile: {discord.limited} 429s, slowest other move {max(waits) * 1000:.0f} ms")


async def restart(games: int = 3000, channels: int = 300) -> None:
    downtime = 600

    def deadline(board: Message) -> int:
        return int(re.findall(r"<t:(\d+)", _text(board))[0])

    async with _running() as discord:
        boards = await _clocked_games(discord, games, channels, clock=3600)
        stale = {board["id"]: deadline(board) for board in boards}
        discord.process.terminate()
        await discord.exited()
        run_sql(discord, "UPDATE heartbeat SET seen = seen - ?", downtime)
        run_sql(discord, "UPDATE games SET turn_started = turn_started - ?", downtime)

        def all_redrawn() -> bool:
            while discord.history:
                board = discord.history.pop()
                if board["id"] in stale and deadline(board) >= stale[board["id"]] + downtime:
                    del stale[board["id"]]
            return not stale

        discord.history.clear()
        discord.rate_limits = True
        await discord.start_bot()
        taken = await _seconds_until(all_redrawn)
        print(
            f"Restart with {games:,} clocks in {channels} channels: {_shown(taken)}, "
            f"{len(stale)} boards stale, {discord.limited} 429s"
        )


async def dailies(servers: int = 1000) -> None:
    """Each server has its own puzzle to be drawn, and all are due in the same second."""
    schedule = f"""
        WITH RECURSIVE ids (id) AS (SELECT {FIRST_ID} UNION ALL SELECT id + 1 FROM ids LIMIT ?)
        INSERT INTO schedules (channel_id, guild_id, second, due) SELECT id, id, 0, '' FROM ids
    """
    cards: list[str] = []

    def posted() -> int:
        while discord.history:
            message = discord.history.pop()
            if "Daily puzzle" in _text(message):
                cards.append(message["channel_id"])
        return len(cards)

    async with _running() as discord, _bystander(discord) as waits:
        discord.rate_limits = True
        run_sql(discord, schedule, servers)
        await _seconds_until(posted)
        taken = await _seconds_until(lambda: posted() >= servers)
        print(
            f"{servers:,} schedules due together: {_shown(taken)}, {len(cards):,} cards in "
            f"{len(set(cards)):,} channels, {discord.limited} 429s, "
            f"slowest move {max(waits) * 1000:.0f} ms"
        )
