"""A bot in its own process, played through the loopback Discord."""

import asyncio
import os
import sqlite3
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from tests.loopback.server import ROOT, Loopback
from tests.messages import controls_of

NIMBOT, BASELINE, TUNED = "bot.host.cli", "benchmarks.baseline", "benchmarks.tuned_baseline"
GAMES = 50
MENU = 16
# Four heaps and four takes keep the menu at 16 moves for some sixty turns.
START = {"heaps": "100 100 100 100", "takes": "1-4", "level": "perfect"}


def scratch() -> TemporaryDirectory[str]:
    """Make a temporary folder on disk. The system's may be in memory, where commits are free."""
    return TemporaryDirectory(dir=".", prefix=".bench-")


def run_sql(discord: Loopback, statement: str, *parameters: float) -> list[Any]:
    """Run a statement on a bot's database, from outside its process."""
    with closing(sqlite3.connect(discord.folder / "nim.db")) as connection, connection:
        return connection.execute(statement, parameters).fetchall()


class Load:
    """Players who press random moves. Each starts a new game when under 16 moves are on offer."""

    def __init__(self, discord: Loopback) -> None:
        self.discord = discord
        self._boards: dict[int, dict[str, Any]] = {}
        self._rng = Random(1)

    def _moves(self, player: int) -> list[str]:
        return [
            label for label in controls_of(self._boards[player]["components"]) if "Take" in label
        ]

    async def _menu(self, player: int) -> list[str]:
        if player in self._boards:
            moves = self._moves(player)
            if len(moves) == MENU:
                return moves
            await self.discord.run(player, player, "resign")
        self._boards[player] = await self.discord.run(player, player, "play", **START)
        return self._moves(player)

    async def move(self, player: int) -> float:
        """Make one move, and return the seconds that its answer took."""
        label = self._rng.choice(await self._menu(player))
        board, began = self._boards[player], time.perf_counter()
        self._boards[player] = await self.discord.press(player, board, label)
        refused = self._boards[player]["id"] != board["id"] or self.discord.follow_ups
        assert not refused, "a refusal is a new message, or a note after the board"
        return time.perf_counter() - began

    async def flat_out(self, moves: int) -> float:
        """Make each game's next move as soon as it is answered, and return the moves a second."""
        remaining, began = iter(range(moves)), time.perf_counter()

        async def play(player: int) -> None:
            for _ in remaining:
                await self.move(player)

        await asyncio.gather(*map(play, range(1, GAMES + 1)))
        return moves / (time.perf_counter() - began)

    async def steady(self, rate: int, seconds: int) -> list[float]:
        """Send `rate` moves a second, and return how long each took to be answered.

        Each time counts from when the move was due, even if an earlier answer made it late.
        """
        start = time.perf_counter()

        async def play(player: int) -> list[float]:
            times = []
            for turn in range(player - 1, rate * seconds, GAMES):
                await self._menu(player)
                due = start + 0.5 + turn / rate
                await asyncio.sleep(due - time.perf_counter())
                await self.move(player)
                times.append(time.perf_counter() - due)
            return times

        each = await asyncio.gather(*map(play, range(1, GAMES + 1)))
        return [taken for times in each for taken in times]

    async def requests_per_move(self) -> float:
        """Count the requests for each move in new games, leaving out those that start them."""
        players = range(GAMES + 1, 2 * GAMES + 1)
        await asyncio.gather(*map(self._menu, players))
        await asyncio.sleep(0.5)
        before = self.discord.requests
        for _ in range(5):
            await asyncio.gather(*map(self.move, players))
        await asyncio.sleep(0.5)
        return (self.discord.requests - before) / (5 * GAMES)

    async def everyone_asks_why(self) -> None:
        await asyncio.gather(*map(self.asks_why, self._boards))

    async def asks_why(self, player: int) -> dict[str, Any]:
        return await self.discord.press(player, self._boards[player], "Why?")

    async def processor_time(self, moves: int) -> float:
        """Make the moves, and return the processor seconds that all the bot's threads spent."""
        before = self.nanoseconds()
        await self.flat_out(moves)
        return (self.nanoseconds() - before) / 1e9

    def nanoseconds(self) -> int:
        threads = Path(f"/proc/{self.discord.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads)

    def megabytes(self, figure: str = "VmRSS") -> float:
        """Return the bot's resident memory as Linux reports it. Pass "VmHWM" for its peak."""
        status = Path(f"/proc/{self.discord.process.pid}/status").read_text()
        return int(status.split(f"{figure}:")[1].split()[0]) * 1024 / 1e6


@asynccontextmanager
async def warmed_up(module: str, code: Path = ROOT) -> AsyncIterator[Load]:
    """Start a bot from the packages in the folder `code`, and play 1,000 moves to warm it up."""
    with scratch() as folder:
        async with Loopback(Path(folder)) as discord:
            discord.history = discord.calls = deque(maxlen=0)  # They would grow with every move.
            await discord.start_bot(module=module, PYTHONPATH=f"{code}{os.pathsep}{ROOT}")
            load = Load(discord)
            await load.flat_out(1000)
            yield load
