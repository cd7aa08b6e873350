"""How long each game can keep the event loop from everyone else, at its limits."""

import asyncio
import time
from collections.abc import Awaitable, Iterable, Iterator
from itertools import chain, count, islice, repeat
from pathlib import Path
from random import Random

from benchmarks.load import scratch
from bot.engine.game import Game
from bot.engine.levels import Level
from bot.engine.opponent import choose_move
from bot.engine.position import Position
from bot.engine.reading.notation import parse_rules, parse_start
from bot.engine.rules import ANALYZE, Rules
from bot.features.analysis.ui import analysis
from bot.features.analysis.ui.typed_game import typed_game
from bot.features.services import Services
from bot.host.runtime import run_fast
from bot.policy.turns import in_lane, size_of
from bot.storage.database import Database
from bot.storage.models import Caller, Terms
from bot.ui.screen import Screen
from bot.ui.takes import takes_name, takes_of_each
from tests.examples import parse_game

_TYPED = 6000  # The most characters that Discord lets an option hold.
_GAMES = 10
_TICK = 0.001
_CALLER = Caller(1, 1, 1)


def _typed(moves: Iterable[str]) -> str:
    return ",".join(islice(moves, _TYPED))[: _TYPED + 1].rpartition(",")[0]


_LARGE = " ".join(map(str, range(ANALYZE.stones - ANALYZE.heaps + 1, ANALYZE.stones + 1)))
# These moves split a row as far as a typed game may, and then trim another.
_KNOCKS = chain((f"A{2 * n}" for n in range(1, 181)), (f"B{n}" for n in count(1)))
_ONES = _typed(repeat("A1"))
_NIM = (100,) * 8, _LARGE, _ONES
# Each has its rules, its largest game, its largest analysis, and the longest game typed from that.
CASES = {
    "nim": (Rules(), *_NIM),
    "nim with takes": (parse_rules("misere", "1-23 25"), *_NIM),
    "nim with primes": (parse_rules("misere", "primes"), *_NIM[:2], _typed(repeat("A2"))),
    "nim with half": (parse_rules("misere", "half"), *_NIM),
    "kayles": (Rules(variant="kayles"), (13,) * 5, _LARGE, _typed(_KNOCKS)),
    "coins": (
        Rules(variant="coins"),
        tuple(range(15, 21)),
        _LARGE,
        _typed(f"A to {square}" for square in range(999, 0, -1)),
    ),
    "wythoff": (Rules(variant="wythoff"), (100, 100), "9999 10000", _ONES),
}


def options_for(rules: Rules) -> dict[str, str]:
    """The options of a command that ask for these rules."""
    options = {"variant": rules.variant, "ending": rules.ending.value}
    if rules.is_limited:
        options["takes"] = takes_of_each(rules) if rules.is_sum else takes_name(rules.takes[0])
    return options


def _move_times(start: Position) -> Iterator[float]:
    """Every level is timed at every turn of some games that `perfect` plays against itself."""
    rng = Random(1)
    for _ in range(_GAMES):
        position = start
        while not position.is_over:
            for level in Level:
                began = time.thread_time()
                move = choose_move(position, level, rng)
                yield time.thread_time() - began
            position = position.play(move)


async def _analyze(services: Services, rules: Rules, heaps: str, moves: str | None) -> None:
    """The steps of `/nim analyze`, up to the request to Discord."""
    start = parse_start(heaps, rules, ANALYZE)

    def make() -> Screen:
        if moves is None:
            return analysis.solved(Game(start)).drawn()
        return typed_game(parse_game(start, moves)).drawn()

    async with services.turns.of(_CALLER.user_id, is_quick=False):
        screen = await in_lane(size_of(Game(start)), make)
    assert screen.spoiler
    await services.gate.check(_CALLER, screen.spoiler)
    screen.view().to_components()


async def _held(work: Awaitable[None]) -> str:
    """The most by which a ticking task is late while the work runs, and how long that takes."""
    task, longest, began = asyncio.ensure_future(work), 0.0, time.perf_counter()
    while not task.done():
        due = time.perf_counter() + _TICK
        await asyncio.sleep(_TICK)
        longest = max(longest, time.perf_counter() - due)
    await task
    return f"{longest * 1000:.0f} ms of its {(time.perf_counter() - began) * 1000:.0f}"


async def _measure() -> None:
    for name, (rules, played, heaps, moves) in CASES.items():
        slowest = max(_move_times(Position(played, rules)))
        with scratch() as folder:
            async with Database.open(Path(folder, "nim.db")) as db:
                services = Services(db, time.time, Random(1))
                # A live game gives the gate something to search for.
                await services.matches.play_bot(_CALLER, Terms(rules, played), Level.PERFECT)
                position = await _held(_analyze(services, rules, heaps, None))
                game = await _held(_analyze(services, rules, heaps, moves))
        print(
            f"In {name}: the slowest move takes {slowest * 1000:.1f} ms. The largest position "
            f"holds the event loop for {position}, and the longest typed game for {game}"
        )


async def variants() -> None:
    # In a loop like the bot's, since its collector's pauses are far shorter than the default's.
    await asyncio.to_thread(run_fast, _measure())
