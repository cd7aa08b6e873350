"""How tall cards are on a phone, measured in Chromium on the demo's page.

It fails if any is over one screen. Name kinds of card to measure only those: `hint lessons`.
"""

import asyncio
import shutil
import sys
from collections.abc import Collection, Iterator
from pathlib import Path
from random import Random

import simcord
from discord.utils import as_chunks
from playwright.async_api import Page, async_playwright

from benchmarks import cards
from benchmarks.load import scratch
from bot.app.client import NimBot
from bot.engine.ladder import Rung
from bot.features.lessons.course import LESSONS, PLACES
from bot.language import speaking
from bot.storage.database import Database
from bot.ui import words
from bot.ui.phone import SCREEN_HEIGHT
from bot.ui.screen import Screen

WIDTH, WORDIEST, OTHERS = 390, 5, 3
_PAGE = 40  # The demo's page shows only a channel's latest messages.
LANGUAGES = ("en", "de")
_HEIGHTS = """() => [...document.querySelectorAll('.component-container')]
    .map(card => card.getBoundingClientRect().height)"""

Batch = dict[str, list[Screen]]  # Named groups of cards, which share a page and a line of output.


def _text(card: Screen) -> str:
    return "\n".join(part for part in card.parts if isinstance(part, str))


def _sample(every: list[Screen]) -> list[Screen]:
    wordiest = sorted(every, key=lambda card: len(_text(card)))[-WORDIEST:]
    return wordiest + Random(1).sample(every, OTHERS)


def _name(rung: Rung) -> str:
    with speaking("en"):
        return words.rules_of(rung.rules) + (" · big heaps" if rung.big_heaps else "")


def _batches(wanted: Collection[str], player: int) -> Iterator[tuple[str, Batch]]:
    kinds = {name: make for name, make in cards.KINDS.items() if name in wanted}
    for rung in cards.RUNGS if kinds else ():
        matches = list(cards.matches(rung, player))
        batch = {
            name: _sample([card for match in matches for card in make(match)])
            for name, make in kinds.items()
        }
        yield _name(rung), batch
    for lesson in range(len(LESSONS)) if "lessons" in wanted else ():
        places = [place for place in PLACES if place[0] == lesson]
        batch = {f"step {place[1] + 1}": list(cards.lesson_step(place)) for place in places}
        yield f"lesson {lesson + 1}", batch


class Phone:
    """A browser the width of a phone, looking at a server that the bot is in."""

    def __init__(self, env: simcord.Env, page: Page) -> None:
        self.env, self.page = env, page
        self.guild = env.create_guild()
        self.player = self.guild.add_member(env.create_user("Player 1"))

    async def measure(self, shown: list[Screen]) -> list[float]:
        channel = self.guild.create_text_channel("nim")
        await self.env.settle()
        for card in shown:
            files = card.drawn().attachments()
            await self.env.bot.get_partial_messageable(channel.id).send(
                view=card.view(), files=files
            )
        async with self.env.preview(channel, viewers=[self.player], layout="channel") as preview:
            await self.page.goto(preview.url)
            await self.page.wait_for_function("() => window.simcordPreview?.ready")
            await asyncio.sleep(0.5)
            measured: list[float] = await self.page.evaluate(_HEIGHTS)
        assert len(measured) == len(shown)
        return measured


async def _report(phone: Phone, title: str, batch: Batch) -> list[str]:
    """Print the tallest card of each group. Return the text of those that do not fit."""
    tallest, too_tall = [], []
    pages = as_chunks((card for group in batch.values() for card in group), _PAGE)
    measured = iter([height for page in pages for height in await phone.measure(page)])
    for name, group in batch.items():
        heights = [(round(next(measured)), _text(card)) for card in group]
        tallest.append(f"{name} {max(heights)[0]}")
        too_tall += [f"{px} px\n{text}" for px, text in heights if px > SCREEN_HEIGHT]
    print(f"{title}: {', '.join(tallest)}", flush=True)
    return too_tall


async def main(wanted: Collection[str]) -> str | None:
    too_tall = []
    with scratch() as folder:
        async with Database.open(Path(folder, "nim.db")) as database, async_playwright() as driver:
            browser = await driver.chromium.launch(executable_path=shutil.which("chromium"))
            page = await browser.new_page(viewport={"width": WIDTH, "height": 844})
            page.set_default_timeout(300_000)  # A page of forty pictures is slow on a busy machine.
            async with simcord.run(NimBot(database), shard_count=1) as env:
                phone = Phone(env, page)
                for language in LANGUAGES:
                    with speaking(language):
                        for title, batch in _batches(wanted, phone.player.id):
                            too_tall += await _report(phone, f"{language}, {title}", batch)
    return "\n\n".join([f"\nOver {SCREEN_HEIGHT} px:", *too_tall]) if too_tall else None


if __name__ == "__main__":
    sys.exit(asyncio.run(main(sys.argv[1:] or [*cards.KINDS, "lessons"])))
