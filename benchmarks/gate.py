"""What the spoiler gate costs in a crowded channel, before and after its games grow long."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.load import scratch
from bot.engine.game import Game
from bot.engine.position import Move, Position
from bot.engine.rules import Rules
from bot.engine.takes import Takes
from bot.features.services import Services
from bot.policy.refusals import HeldBack
from bot.policy.spoiler import Spoiler, Typed
from bot.storage import matches, puzzles
from bot.storage.database import Database
from bot.storage.models import Caller, PuzzleKind, Terms

GAMES, PUZZLES, SAMPLES = 500, 200, 200
BYSTANDER, PLAYER = Caller(1, 1, 1), Caller(2, 1, 1)

_ANALYSIS = Spoiler(Position((90, 91, 92, 93, 94, 95, 96, 97)), Typed.ANALYSIS)
_TABLE = Spoiler(Rules(takes=(Takes.up_to(3),)), Typed.ANALYSIS)
# Who asks for what, and whether in public.
_ASKS = {
    "a private analysis": (BYSTANDER, _ANALYSIS, False),
    "a shared analysis": (BYSTANDER, _ANALYSIS, True),
    "a shared verdict": (BYSTANDER, replace(_ANALYSIS, reaches=Position((90,) * 8)), True),
    "a shared table": (BYSTANDER, _TABLE, True),
    "refusing a player": (PLAYER, _ANALYSIS, False),
}


@asynccontextmanager
async def _crowded_channel(moves: int) -> AsyncIterator[Services]:
    """Games without hints that have had this many moves, and sealed puzzles, all of 8 heaps."""
    rng = Random(1)

    def heaps() -> tuple[int, ...]:
        return tuple(rng.choices(range(80, 101), k=8))

    played = tuple(Move(number % 8, 1) for number in range(moves))
    with scratch() as folder:
        async with Database.open(Path(folder, "nim.db")) as db:
            services = Services(db, time.time, rng)
            for number in range(1, GAMES + 1):
                host = replace(PLAYER, user_id=2 * number)
                terms = Terms(heaps=heaps(), hints=False)
                match = services.matches.deal(host, terms, host.user_id + 1)
                await matches.create(db, replace(match, game=Game(match.game.start, played)))
            for _ in range(PUZZLES):
                position, now = Position(heaps()), time.time()
                await puzzles.create(db, PLAYER, PuzzleKind.SET, position, now=now, sealed=True)
            yield services


async def _milliseconds(services: Services, name: str) -> float:
    caller, spoiler, public = _ASKS[name]
    began = time.process_time()
    with suppress(HeldBack):
        await services.gate.check(caller, spoiler, public=public)
    return (time.process_time() - began) * 1000


async def gate() -> None:
    """Time both lengths in turns, so that a slow spell of the machine is not taken for growth."""
    async with _crowded_channel(2) as short, _crowded_channel(600) as long:
        for name in _ASKS:
            turns = [
                [await _milliseconds(each, name) for each in (short, long)] for _ in range(SAMPLES)
            ]
            before, after = map(median, zip(*turns, strict=True))
            print(f"The gate, {name}: {before:.2f} ms after 2 moves, {after:.2f} ms after 600")
