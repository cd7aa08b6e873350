"""Whatever people and Discord do, every public message ends up showing its row."""

import asyncio
import re
import time
from contextlib import suppress
from random import Random

import pytest

from bot.features.classes.ui.card import class_card
from bot.features.duels.ui.card import duel_card
from bot.features.play.ui.board import board
from bot.features.play.ui.invitation import invitation_card
from bot.features.puzzles.ui.card import puzzle_card
from bot.storage import classes, duels, invitations, matches, puzzles
from bot.storage.database import Database
from tests.loopback.payloads import EPHEMERAL
from tests.messages import controls_of, text_of

PEOPLE, CHANNELS, MODERATOR = (1, 2, 3, 4), (5, 6), 4
ANSWERS, EDITS, POSTS = "POST /interactions", "PATCH /channels", "POST /(channels|webhooks)"
WEATHER = [
    ({}, {}),
    ({}, {}),
    ({ANSWERS: (404, 10062)}, {}),
    ({EDITS: (503, 0), "DELETE": (503, 0)}, {}),
    ({EDITS: (429, 0), ANSWERS: (404, 10062)}, {}),
    ({}, {ANSWERS: 0.3}),
    ({}, {EDITS: 0.3}),
    ({}, {POSTS: 0.2}),
    ({"/channels/5/": (403, 50001)}, {}),
    ({"POST /channels": (403, 50013), ANSWERS: (404, 10062)}, {}),
    ({"/channels/": (403, 0)}, {}),
]


def looks(components):
    return text_of(components), controls_of(components)


class Crowd:
    def __init__(self, discord, rng):
        self.discord, self.rng = discord, rng

    async def begin_a_round(self):
        """Overlapping acts fall out differently each time, and might never get this far."""
        card = await self.discord.run(PEOPLE[0], CHANNELS[0], "class", heaps="2 3", clock=3600)
        for user in PEOPLE[1:]:
            await self.discord.press(user, card, "Join")
        await self.discord.press(PEOPLE[0], self.discord.messages[card["id"]], "Pair up")

    async def act(self):
        with suppress(TimeoutError):
            await self.rng.choice([self.command, self.in_class, *[self.press] * 3])()

    async def command(self):
        rng, (user, other) = self.rng, self.rng.sample(PEOPLE, 2)
        heaps = rng.choice(["2 3", "4 5 6", "40 3"])
        name, options = rng.choice(
            [
                ("play", {"heaps": heaps}),
                ("challenge", {"heaps": heaps, "clock": 3600}),
                ("challenge", {"heaps": heaps, "opponent": other}),
                ("challenge", {"opponent": other, "duel": True, "clock": 3600}),
                ("take", {"count": 1, "heap": "A"}),
                ("stop", {"player": other}),
                ("puzzle", {"heaps": "3 5 7"}),
                ("puzzle", {"daily": True}),
                *((name, {}) for name in ("board", "undo", "hint", "resign", "forget")),
            ]
        )
        answer = await self.discord.run(user, rng.choice(CHANNELS), name, **options)
        if answer and name == "forget" and rng.random() < 0.5:
            await self.discord.press(user, answer, "Yes, forget me")

    async def in_class(self):
        """Open a class, or use some version of a class's card, mostly as its teacher would."""
        rng, user = self.rng, self.rng.choice(PEOPLE)
        cards = [m for m in self.discord.history if "Pair up" in controls_of(m["components"])]
        if not cards or rng.random() < 0.2:
            await self.discord.run(user, rng.choice(CHANNELS), "class", heaps="2 3", clock=3600)
            return
        card, label = rng.choice(cards[-3:]), rng.choice(["Join", "Join", "Pair up"])
        if label == "Pair up":
            user = int(re.search(r"Teacher: <@(\d+)>", text_of(card["components"]))[1])
        await self.discord.press(user, card, label)

    async def press(self):
        """A control of some recent version of a public message, mostly by someone it names."""
        offers = [
            (message, labels)
            for message in self.discord.history[-12:]
            if not message["flags"] & EPHEMERAL
            and (labels := list(controls_of(message["components"])))
        ]
        if not offers:
            return
        message, labels = self.rng.choice(offers)
        named = map(int, re.findall(r"<@(\d+)>", text_of(message["components"])))
        user = self.rng.choice([*PEOPLE, *list(named) * 3])
        answer = await self.discord.press(user, message, self.rng.choice(labels))
        if answer and "title" in answer:
            await asyncio.sleep(self.rng.random() / 10)
            await self.discord.submit(user, answer, "15")
        elif answer and "Yes, resign" in controls_of(answer["components"]):
            await self.discord.press(user, answer, "Yes, resign")

    async def storm(self, steps):
        acts = []
        for step in range(steps):
            if step % 8 == 0:
                self.discord.refuse, self.discord.delay = self.rng.choice(WEATHER)
                self.discord.archived = {c for c in CHANNELS if self.rng.random() < 0.15}
                for message in self.rng.sample(self.discord.history[-12:], 1):
                    self.discord.frozen[message["id"]] = time.monotonic() + self.rng.random() * 2
            acts.append(asyncio.create_task(self.act()))
            await asyncio.sleep(self.rng.random() / 40)
        await asyncio.gather(*acts)

    async def restart(self, kill):
        if kill:
            # A message posted just before a kill would be unknown until pressed, so none is.
            self.discord.refuse = {POSTS: (503, 0), ANSWERS: (404, 10062), EDITS: (503, 0)}
            await asyncio.sleep(0.5)
            await asyncio.gather(*(self.act() for _ in range(6)))
        (self.discord.process.kill if kill else self.discord.process.terminate)()
        assert "Traceback" not in (log := (await self.discord.exited())[1]), log
        self.discord.refuse, self.discord.delay = {}, {}
        await self.discord.start_bot()

    async def drawings(self):
        """What each message that a row names must show."""
        expected = {}
        async with Database.open(self.discord.folder / "nim.db") as db:
            for row_id, message_id in self.discord.rows("SELECT id, message_id FROM invitations"):
                invitation = await invitations.by_id(db, row_id)
                if invitation.is_live or (
                    message_id and not (invitation.game_id or invitation.duel_id)
                ):
                    expected[message_id] = invitation_card(invitation)
            for row_id, message_id in self.discord.rows("SELECT id, message_id FROM classes"):
                room = await classes.by_id(db, row_id)
                if room.is_live or message_id:
                    expected[message_id] = class_card(room)
            for row_id, message_id in self.discord.rows("SELECT id, message_id FROM games"):
                match = await matches.by_id(db, row_id)
                if (match.is_live or message_id) and not match.duel_id:
                    expected[message_id] = board(match)
            for row_id, message_id in self.discord.rows("SELECT id, message_id FROM duels"):
                duel = await duels.by_id(db, row_id)
                if duel.is_live or message_id:
                    expected[message_id] = duel_card(duel)
            for message_id, message in self.discord.messages.items():
                ids = [custom_id for custom_id, _ in controls_of(message["components"]).values()]
                if ids and ids[0].startswith("nim:answer"):
                    expected[message_id] = puzzle_card(
                        await puzzles.by_id(db, int(re.split("[:.]", ids[0])[2]))
                    )
        return {key: looks(screen.view().to_components()) for key, screen in expected.items()}

    async def check(self):
        expected = await self.drawings()
        assert set(expected) <= set(self.discord.messages), "a live row has no message"
        turns = []
        for message_id, message in self.discord.messages.items():
            text, controls = looks(message["components"])
            if message["flags"] & EPHEMERAL:
                continue
            if found := re.match(r"<@(\d+)>.* your move in game (\d+)", message["content"]):
                turns.append(found[2])
                assert any(
                    f"Your move, <@{found[1]}>" in text and f"Game {found[2]} " in text
                    for text, _ in expected.values()
                )
            if message_id not in expected:
                assert not {"Accept", "Resign", "Join"} & set(controls), text
            elif "former player" in expected[message_id][0]:  # posted messages keep their names
                assert "Resign" not in controls
            else:
                assert (text, controls) == expected[message_id]
        assert len(turns) == len(set(turns))


@pytest.mark.parametrize("seed", [1, 2])
async def test_once_things_are_quiet_every_public_message_is_a_fresh_drawing(discord, seed):
    discord.moderators, crowd = {MODERATOR}, Crowd(discord, Random(seed))
    await discord.start_bot()
    await crowd.begin_a_round()
    for kill in (True, False):
        await crowd.storm(160)
        await crowd.restart(kill)
    await crowd.storm(160)
    discord.refuse, discord.delay, discord.archived = {}, {}, set()
    await discord.quiet(*CHANNELS)
    await crowd.check()
    ever_shown = " ".join(text_of(message["components"]) for message in discord.history)
    assert len(set(re.findall(r"Game (\d+)", ever_shown))) > 3 and "Round 1" in ever_shown
