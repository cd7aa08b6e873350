"""Whose language each message is in."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.language import _, speaking
from tests.loopback.server import Loopback
from tests.messages import controls_of, text_of
from tests.process.test_delays import now_on, until

GERMAN, RUSSIAN, JAPANESE, CHANNEL = 1, 2, 3, 5


@pytest.fixture
async def discord(tmp_path):
    async with Loopback(tmp_path) as server:
        server.locales = {GERMAN: "de", RUSSIAN: "ru", JAPANESE: "ja"}
        await server.start_bot()
        yield server


def said(language, sentence, **values):
    with speaking(language):
        assert language == "en" or _(sentence) != sentence
        return _(sentence).format(**values)


def first_control(message):
    return next(iter(controls_of(message["components"])))


async def test_overlapping_private_replies_each_keep_their_readers_language(discord):
    readers = {GERMAN: "de", RUSSIAN: "ru", JAPANESE: "en"}
    asked = [*readers] * 3
    replies = await asyncio.gather(
        *(discord.run(who, CHANNEL, "analyze", heaps=f"{n} 40") for n, who in enumerate(asked))
    )
    for who, reply in zip(asked, replies, strict=True):
        assert said(readers[who], "The player to move wins") in text_of(reply["components"])


async def test_a_game_stays_in_its_hosts_language_in_redraws_and_pings(discord):
    card = await discord.run(GERMAN, CHANNEL, "challenge", heaps="3 4", first="opponent", clock=60)
    board = await discord.press(RUSSIAN, card, said("de", "Accept"))
    refusal = await discord.press(JAPANESE, board, first_control(board))
    assert "other players" in text_of(refusal["components"])
    discord.refuse = {"DELETE": (403, 50013)}
    board = await discord.run(RUSSIAN, CHANNEL, "take", count=1, heap="A")
    assert said("de", "Resign") in controls_of(board["components"])
    retired = said("de", "The board for game {number} is further down.", number=1)
    await until(lambda: retired in now_on(discord, card))

    discord.process.terminate()
    await discord.exited()
    with closing(sqlite3.connect(discord.folder / "nim.db")) as db, db:
        db.execute("UPDATE games SET deadline = 0")
    await discord.start_bot()
    ended = said("de", "You won: {loser} ran out of time.", loser=f"<@{GERMAN}>")
    await until(lambda: any(ended in message["content"] for message in discord.messages.values()))
    assert said("de", "Rematch") in controls_of(discord.messages[board["id"]]["components"])


async def test_each_card_of_a_puzzle_keeps_its_posters_language(discord):
    german = await discord.run(GERMAN, CHANNEL, "daily")
    russian = await discord.run(RUSSIAN, CHANNEL + 1, "daily")
    await discord.press(JAPANESE, german, first_control(german))
    await until(lambda: all(discord.messages[c["id"]] != c for c in (german, russian)))
    for language, card in (("de", german), ("ru", russian)):
        assert said(language, "Daily puzzle") in now_on(discord, card)


async def test_an_erased_game_closes_in_its_own_language(club):
    board = await club.ann.run("play", heaps="3 5 7")
    club.env.bot.language = "de"
    await club.ann.press(await club.ann.run("forget"), said("de", "Yes, forget me"))
    assert "because a player left" in board.text


async def test_a_card_that_cannot_be_edited_is_revealed_in_its_setters_language(club):
    club.env.bot.language = "de"
    card = await club.ann.run("puzzle", heaps="3 5 7", sealed=True)
    club.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    await club.ben.press(card, next(iter(card.controls)))
    await club.ann.press(card, said("de", "Reveal"))
    assert said("de", "First attempts: {solved} of {tried} right", solved=1, tried=1) in card.text


async def test_a_sealed_answer_is_named_in_the_readers_language(club):
    club.env.bot.language = "de"
    card = await club.ann.run("puzzle", heaps="3 5 7", sealed=True)
    receipt = await club.ben.press(card, next(iter(card.controls)))
    await club.ann.press(card, said("de", "Reveal"))
    move = said("de", "{stones} from {heap}", stones=1, heap="A")
    assert f"**{move}**" in receipt.text and f"✅ {move}" in card.text
