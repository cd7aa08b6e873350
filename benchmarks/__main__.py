"""Run the benchmarks and print their figures. To run just one: `python -m benchmarks speed`."""

import asyncio
import gc
import os
import platform
import sqlite3
import sys
import timeit
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from itertools import chain
from statistics import median, quantiles

from benchmarks.gate import gate
from benchmarks.hog import hog
from benchmarks.load import BASELINE, NIMBOT, TUNED, Load, warmed_up
from benchmarks.release import RELEASE, released_code
from benchmarks.rush import crowd, dailies, restart, storm
from benchmarks.scale import scale
from benchmarks.variants import variants
from benchmarks.what_if import what_if
from bot.engine.analysis import assess
from bot.engine.position import Position
from bot.ui.pictures.panels import Picture, draw_png


@asynccontextmanager
async def _side_by_side(bots: dict[str, str]) -> AsyncIterator[dict[str, Load]]:
    """Start these bots and the released one, all at once.

    They are then measured in short turns, so that a slow spell of the machine affects them alike.
    """
    async with AsyncExitStack() as stack:
        loads = {
            name: await stack.enter_async_context(warmed_up(bot)) for name, bot in bots.items()
        }
        code = stack.enter_context(released_code())
        if code:
            loads[f"release {RELEASE}"] = await stack.enter_async_context(
                warmed_up("bot.host.cli", code)
            )
        else:
            print(f"Not compared with the release: git cannot supply commit {RELEASE} here.")
        yield loads


async def speed() -> None:
    bots = {"nimbot": NIMBOT, "baseline": BASELINE, "tuned baseline": TUNED}
    async with _side_by_side(bots) as loads:
        rounds = [[await load.processor_time(250) for load in loads.values()] for _ in range(120)]
        (_, own), *yardsticks = zip(loads, zip(*rounds, strict=True), strict=True)
        print(f"Moves per processor second: {250 * len(own) / sum(own):.0f}")
        for name, others in yardsticks:
            rate, ratio = 250 * len(others) / sum(others), sum(others) / sum(own)
            thirds = sorted(sum(others[n::3]) / sum(own[n::3]) for n in range(3))
            spread = f"thirds of the run from {thirds[0]:.2f} to {thirds[-1]:.2f}"
            print(f"Ratio to the {name} ({rate:.0f}): {ratio:.2f}, {spread}")
        print(f"Requests per pressed move: {await loads['nimbot'].requests_per_move():.2f}")


async def latency() -> None:
    async with _side_by_side({"nimbot": NIMBOT, "baseline": BASELINE}) as loads:
        rounds = [[await load.steady(200, seconds=3) for load in loads.values()] for _ in range(10)]
    for name, times in zip(loads, zip(*rounds, strict=True), strict=True):
        cuts = [f"{cut * 1000:.1f} ms" for cut in quantiles(chain(*times), n=100)]
        print(f"At 200 moves/s, {name}: median {cuts[49]}, 99th percentile {cuts[98]}")


async def memory() -> None:
    async with warmed_up(NIMBOT) as load:
        for quarter in range(1, 5):
            await load.flat_out(25_000)
            print(f"Memory after {quarter * 25_000:,} moves: {load.megabytes():.1f} MB")
        await load.everyone_asks_why()
        print(f"Memory after 50 explanations at once: {load.megabytes():.1f} MB")


async def pictures() -> None:
    for name, heaps, titles in (
        ("a typical move", (3, 4, 5), ("Before", "After")),
        ("the largest move", (95,) * 8, ("Before", "After")),
        ("the largest analysis", (8191,) * 19 + (10_000,), ("Heaps",)),
    ):
        draw = partial(draw_png, Picture(dict.fromkeys(titles, assess(Position(heaps)))))
        print(
            f"Picture of {name}: {median(timeit.repeat(draw, number=1, repeat=21)) * 1000:.0f} ms"
        )


_RUSHES = crowd, storm, restart, dailies, hog
PARTS = {
    part.__name__: part
    for part in (speed, latency, *_RUSHES, scale, memory, pictures, variants, gate, what_if)
}

unknown = set(sys.argv[1:]) - set(PARTS)
if unknown:
    sys.exit(f"No such part: {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")
print(
    f"{os.cpu_count()} cores, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
)
young, middle, old = gc.get_threshold()
for chosen in map(PARTS.__getitem__, sys.argv[1:] or PARTS):
    # This process plays Discord. A full garbage collection stops it for tenths of a second, which
    # would look like a slow bot, so the parts that time a bot run without any.
    gc.collect()
    gc.set_threshold(young, middle, 2**30 if chosen in (speed, latency, *_RUSHES) else old)
    asyncio.run(chosen())
