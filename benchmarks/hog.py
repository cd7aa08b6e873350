"""A bystander's answers, beside the heaviest requests of one person and then of a crowd."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from itertools import count, cycle
from typing import Any

from benchmarks.load import NIMBOT, Load, run_sql, warmed_up
from benchmarks.variants import CASES, options_for
from tests.loopback.server import Loopback
from tests.messages import controls_of

HOG, BYSTANDER, REVIEWER = 2000, 1, 3000
AT_ONCE, SECONDS = 12, 4
CROWD = range(4000, 4050)
CROWD_SENDS = "typed games of kayles", "positions of nim with takes", "tables of takes"
STRANGERS = count(5000)
Request = Callable[[int], Awaitable[Any]]


async def _longest_game(discord: Loopback) -> None:
    board = await discord.run(HOG, HOG, "play", heaps="100 " * 8, takes="1-2", level="easy")
    while moves := [name for name in controls_of(board["components"]) if "Take 1 " in name]:
        board = await discord.press(HOG, board, moves[0])


def _heaviest(discord: Loopback, hog: int = HOG) -> dict[str, Request]:
    """Name the heaviest requests. Each is varied by a number, so that no cache helps."""

    def run(command: str, **options: Any) -> Awaitable[Any]:
        return discord.run(hog, hog, command, **options)

    def pressing(label: str, opening: Request) -> Request:
        """Press a button again and again, on the first card to have it. A refusal has none."""
        cards: list[Any] = []

        async def press(n: int) -> Any:
            if cards:
                return await discord.press(hog, cards[0], label)
            card = await opening(n)
            if label in controls_of(card["components"]):
                cards.append(card)
            return card

        return press

    requests: dict[str, Request] = {
        "Nim tables": lambda n: run("table", size=20 + n % 40, ending=("normal", "misere")[n % 2]),
        "Wythoff tables": lambda n: run("table", size=100 - n % 40, variant="wythoff"),
        "tables of takes": lambda n: run("table", size=100, takes=f"{n % 23 + 1} {n % 7 + 18} 25"),
        "reviews": lambda n: run("review"),
        "puzzles": lambda n: run("puzzle", variant="wythoff", ask="winner"),
    }
    for name, (rules, _played, heaps, moves) in CASES.items():
        options = options_for(rules)

        def position(n: int, heaps: str = heaps, options: Any = options) -> Awaitable[Any]:
            return run("analyze", heaps=f"{9000 + n % 900} {heaps.partition(' ')[2]}", **options)

        def game(n: int, typed: Any = options | {"heaps": heaps, "moves": moves}) -> Awaitable[Any]:
            return run("analyze", **typed)

        requests |= {f"positions of {name}": position, f"typed games of {name}": game}
        requests[f"What if? in {name}"] = pressing("What if?", position)
        requests[f"All moves of {name}"] = pressing("All moves", game)
    return requests


async def _bystander(load: Load, slowest: dict[str, float]) -> None:
    discord = load.discord

    async def timed(name: str, request: Awaitable[Any]) -> Any:
        began, answer = time.perf_counter(), await request
        slowest[name] = max(slowest[name], time.perf_counter() - began)
        return answer

    slowest["move"] = max(slowest["move"], await load.move(BYSTANDER))
    assert (await timed("Why?", load.asks_why(BYSTANDER)))["attachments"]
    await timed("review", discord.run(REVIEWER, REVIEWER, "review"))
    card = await timed("puzzle", discord.run(REVIEWER, REVIEWER, "puzzle"))
    answer = discord.press(REVIEWER, card, next(iter(controls_of(card["components"]))))
    assert (await timed("puzzle", answer))["attachments"]


async def _stranger(load: Load, slowest: dict[str, float]) -> None:
    """Time the everyday requests. Each daily puzzle is the day's first, and so has to be drawn."""
    discord, stranger = load.discord, next(STRANGERS)
    run_sql(
        discord, "UPDATE puzzles SET day = date('2000-01-01', id || ' days') WHERE day NOT NULL"
    )
    discord.follow_ups = 0
    requests: dict[str, Callable[[], Awaitable[Any]]] = {
        "move": lambda: load.move(BYSTANDER),
        "Why?": lambda: load.asks_why(BYSTANDER),
        "daily": lambda: discord.run(stranger, stranger, "daily"),
        "puzzle": lambda: discord.run(stranger, stranger, "puzzle"),
        "small analysis": lambda: discord.run(stranger, stranger, "analyze", heaps="11 19 23"),
    }
    for name, request in requests.items():
        began, first = time.perf_counter(), len(discord.replies)
        assert await request()
        slowest[name] = max(slowest[name], time.perf_counter() - began)
        acknowledged = list(discord.replies.values())[first].acknowledged
        slowest["acknowledgement"] = max(slowest["acknowledgement"], acknowledged - began)


async def _crowd(load: Load) -> None:
    """Fifty people each send one heavy request at the same moment, of each kind in turn."""
    slowest = defaultdict[str, float](float)
    for name in CROWD_SENDS:
        began, beside = time.perf_counter(), defaultdict[str, float](float)
        asking = asyncio.gather(*(_heaviest(load.discord, each)[name](each) for each in CROWD))
        await asyncio.sleep(0)  # The crowd's requests go first.
        while not asking.done():
            await _stranger(load, beside)
        assert all(answer["attachments"] for answer in await asking)
        print(
            f"Beside {len(CROWD)} {name}, served in {time.perf_counter() - began:.0f} s, "
            f"the slowest answer: {max(beside.values()):.2f} s"
        )
        slowest |= {each: max(slowest[each], taken) for each, taken in beside.items()}
    print("Slowest beside a crowd:", ", ".join(f"{name} {s:.2f} s" for name, s in slowest.items()))


async def hog() -> None:
    async with warmed_up(NIMBOT) as load:
        discord, numbers, slowest = load.discord, count(), defaultdict[str, float](float)
        discord.patience = 600  # The last of the crowd waits for all the others.
        await _longest_game(discord)
        await discord.run(REVIEWER, REVIEWER, "play", heaps="9 9", first="opponent")
        await discord.run(REVIEWER, REVIEWER, "resign")

        async def keep_asking(requests: list[Request], until: float) -> None:
            for request in cycle(requests):
                await asyncio.gather(*(request(next(numbers)) for _ in range(AT_ONCE)))
                if time.perf_counter() > until:
                    return

        heaviest = _heaviest(discord)
        mixes = {name: [request] for name, request in heaviest.items()}
        for name, requests in (mixes | {"them all": list(heaviest.values())}).items():
            hogging = asyncio.create_task(keep_asking(requests, time.perf_counter() + SECONDS))
            beside = defaultdict[str, float](float)
            while not hogging.done():
                discord.follow_ups = 0
                await _bystander(load, beside)
            await hogging
            print(f"Beside {name}, the slowest answer: {max(beside.values()):.2f} s")
            slowest |= {each: max(slowest[each], taken) for each, taken in beside.items()}
        print("Slowest of all:", ", ".join(f"{name} {s:.2f} s" for name, s in slowest.items()))
        await _crowd(load)
        print(f"Peak memory: {load.megabytes('VmHWM'):.0f} MB")
