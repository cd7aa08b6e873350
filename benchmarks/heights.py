"""How tall verdict cards are on a phone, measured in Chromium on the demo's page."""

import asyncio
import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import simcord
from playwright.async_api import async_playwright

from benchmarks.load import scratch
from bot.app.client import NimBot
from bot.engine.analysis import Verdict, judge
from bot.engine.game import Game
from bot.engine.ladder import LADDER, Rung
from bot.engine.levels import Level
from bot.engine.starts import random_start
from bot.features.coaching.coach import Explanation
from bot.features.coaching.ui.explanation import explanation
from bot.storage.database import Database
from bot.storage.models import Outcome
from bot.ui.language import speaking
from bot.ui.screen import Screen
from tests.examples import match_of

WIDTH, GAMES, WORDIEST, OTHERS = 390, 60, 6, 6
_ONLOOKER = 1
_HEIGHTS = """() => [...document.querySelectorAll('.component-container')]
    .map(card => card.getBoundingClientRect().height)"""


def _cards(rung: Rung, player: int) -> Iterator[tuple[Verdict, Screen]]:
    """For every move of games played at random, live or over, for its player or an onlooker."""
    rng = Random(1)
    for number in range(GAMES):
        game = Game(random_start(rung.rules, rng, big_heaps=rung.big_heaps))
        while game.winner is None:
            game = game.play(rng.choice(game.position.moves()))
        match = match_of(game, id=1234, players=(player, player), level=None)
        match = replace(match, outcome=Outcome.PLAYED_OUT) if number % 2 else match
        for count, (before, move) in enumerate(zip(game.positions(), game.moves, strict=False), 1):
            judged = judge(before, move)
            lost_at = count > 2 and judged.verdict is Verdict.ALREADY_LOST and count - 2
            facts = Explanation(match, count, judged, lost_at=lost_at or None)
            yield judged.verdict, explanation(facts, player if number % 3 else _ONLOOKER)


def _sample(cards: list[Screen]) -> list[Screen]:
    def length(card: Screen) -> int:
        return sum(len(part) for part in card.parts if isinstance(part, str))

    return sorted(cards, key=length)[-WORDIEST:] + Random(1).sample(cards, OTHERS)


async def heights(languages: tuple[str, ...] = ("en", "de")) -> None:
    with scratch() as folder:
        async with Database.open(Path(folder, "nim.db")) as database, async_playwright() as driver:
            browser = await driver.chromium.launch(executable_path=shutil.which("chromium"))
            page = await browser.new_page(viewport={"width": WIDTH, "height": 844})
            async with simcord.run(bot := NimBot(database), shard_count=1) as env:
                guild = env.create_guild()
                player = guild.add_member(env.create_user("Player 1"))

                async def tallest(cards: list[Screen]) -> list[float]:
                    channel = guild.create_text_channel("nim")
                    await env.settle()
                    for card in cards:
                        files = await card.attachments(for_user=1)
                        await bot.get_partial_messageable(channel.id).send(
                            view=card.view(), files=files
                        )
                    async with env.preview(channel, viewers=[player], layout="channel") as preview:
                        await page.goto(preview.url)
                        await page.wait_for_function("() => window.simcordPreview?.ready")
                        await asyncio.sleep(0.5)
                        measured = await page.evaluate(_HEIGHTS)
                    assert len(measured) == len(cards)
                    return measured

                for language in languages:
                    for rung in (rung for rung in LADDER if rung.level is Level.PERFECT):
                        with speaking(language):
                            made = list(_cards(rung, player.id))
                            samples = [
                                _sample([c for v, c in made if v is each]) for each in Verdict
                            ]
                            found = await tallest([card for cards in samples for card in cards])
                        size = WORDIEST + OTHERS
                        told = (
                            f"{verdict.name.lower()} {max(found[n * size : (n + 1) * size]):.0f}"
                            for n, verdict in enumerate(Verdict)
                        )
                        print(f"{language}, {_name(rung)}: tallest {', '.join(told)} px")


def _name(rung: Rung) -> str:
    rules = rung.rules
    extra = "big heaps" if rung.big_heaps else "takes" if rules.is_limited else rules.ending
    return f"{rules.variant} ({extra})"


if __name__ == "__main__":
    asyncio.run(heights())
