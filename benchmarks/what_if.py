"""The processor time of one press on a What if? board, in the bot's own process."""

from random import Random
from statistics import mean, median
from typing import Any

from benchmarks.cards import RUNGS
from benchmarks.load import NIMBOT, Load, warmed_up
from benchmarks.variants import CASES, options_for
from bot.engine.position import Position
from bot.engine.starts import random_start
from bot.ui import words
from bot.ui.spans import spaced

DOUBTER, STARTS, ROUNDS = 7000, 25, 4


async def _press_time(load: Load, heaps: str, options: dict[str, Any]) -> float:
    """The mean, in ms, of going one move forward from these heaps and back again."""
    discord, times = load.discord, []
    analysis = await discord.run(DOUBTER, DOUBTER, "analyze", heaps=heaps, **options)
    board = await discord.press(DOUBTER, analysis, "What if?")
    for label in ("Best move", "Back") * ROUNDS:
        before, pressed = load.nanoseconds(), board["id"]
        board = await discord.press(DOUBTER, board, label)
        times.append((load.nanoseconds() - before) / 1e6)
        assert board["id"] == pressed, "a refusal is a new message"
    return mean(times)


async def _from_start(load: Load, start: Position) -> float:
    return await _press_time(load, spaced(start.heaps), options_for(start.rules))


async def what_if() -> None:
    async with warmed_up(NIMBOT) as load:
        load.discord.patience, rng = 60, Random(1)
        for rung in RUNGS:
            starts = (
                random_start(rung.rules, rng, big_heaps=rung.big_heaps) for _ in range(STARTS)
            )
            times = [await _from_start(load, start) for start in starts]
            name = words.rules_of(rung.rules) + " · big heaps" * rung.big_heaps
            print(f"{name}: median {median(times):.1f} ms, slowest start {max(times):.1f} ms")
        for name, (rules, _played, heaps, _moves) in CASES.items():
            taken = await _press_time(load, heaps, options_for(rules))
            print(f"The largest analysis of {name}: {taken:.0f} ms")
