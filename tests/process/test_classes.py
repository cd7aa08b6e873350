"""A class of 31 under Discord's rate limits, which let a channel have five boards in 5 s."""

import asyncio
import re
from collections import Counter
from random import Random

from tests.loopback.limits import PER_METHOD_AND_CHANNEL
from tests.loopback.payloads import EPHEMERAL
from tests.loopback.server import Loopback
from tests.messages import check_limits, controls_of, text_of

TEACHER, CHANNEL, STUDENTS, GAMES = 1, 5, range(101, 132), 16


def text(message):
    check_limits(message["components"])
    return text_of(message["components"])


class Lesson:
    """An answer that is later than 3 s raises TimeoutError."""

    def __init__(self, discord):
        self.discord, self.rng = discord, Random(1)
        self.games = {}  # the task that plays each board, by its message

    async def begin(self, **options):
        self.discord.rate_limits = True
        await self.discord.start_bot()
        card = await self.discord.run(TEACHER, CHANNEL, "class", heaps="2 3 4", **options)
        self.card_id = card["id"]
        await asyncio.gather(*(self.discord.press(student, card, "Join") for student in STUDENTS))

    def card(self):
        return self.discord.messages[self.card_id]

    def boards(self):
        public = (m for m in self.discord.messages.values() if not m["flags"] & EPHEMERAL)
        return [message for message in public if message["id"] != self.card_id]

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.05)

    async def play(self, board):
        while moves := [name for name in controls_of(board["components"]) if "Take" in name]:
            mover = int(re.search(r"Your move, <@(\d+)>", text(board))[1])
            board = await self.discord.press(mover, board, self.rng.choice(moves))

    async def play_boards_as_they_come(self, total):
        while len(self.games) < total:
            await self.until(lambda: len(self.boards()) > len(self.games))
            for board in self.boards():
                if board["id"] not in self.games:
                    self.games[board["id"]] = asyncio.create_task(self.play(board))
        await asyncio.gather(*self.games.values())

    async def check(self, rounds):
        await self.discord.quiet()
        assert len(self.boards()) == rounds * GAMES
        games = self.discord.rows("""
            SELECT id, round, w.user_id, l.user_id FROM games
            JOIN seats w ON w.game_id = id AND w.side = winner
            JOIN seats l ON l.game_id = id AND l.side != winner
        """)
        assert len({frozenset(game[2:]) for game in games}) == rounds * GAMES
        for game, _, *players in games[-GAMES:]:
            winner, loser = (f"<@{player}>" if player else "the bot" for player in players)
            assert f"Game {game}: {winner} beat {loser}" in text(self.card())
        first = await self.discord.press(TEACHER, self.card(), "Progress")
        pages = text(first)
        for _page in range((len(STUDENTS) - 1) // 10):
            pages += text(first := await self.discord.press(TEACHER, first, "Next"))
        wins = Counter(winner for _, _, winner, _ in games)
        for student in STUDENTS:
            facts = re.search(f"<@{student}>: .*\n(.*)", pages)[1]
            assert f"{wins[student]} won, {rounds - wins[student]} lost" in " ".join(facts.split())


async def two_rounds_with_no_repeat_and_no_429(discord):
    await (lesson := Lesson(discord)).begin()
    for number in (1, 2):
        card = lesson.card()
        presses = await asyncio.gather(*(discord.press(TEACHER, card, "Pair up") for _ in range(2)))
        (refusal,) = (answer for answer in presses if answer["flags"] & EPHEMERAL)
        assert f"Round {number} has already begun" in text(refusal)
        await lesson.play_boards_as_they_come(number * GAMES)
    await lesson.check(rounds=2)
    assert discord.limited == 0


async def a_kill_during_pair_up_posts_each_board_once(discord):
    await (lesson := Lesson(discord)).begin(clock=60)
    discord.delay = {"POST /channels": 0.2}
    await discord.press(TEACHER, lesson.card(), "Pair up")
    await lesson.until(lambda: len(lesson.boards()) == 2)
    await asyncio.sleep(0.1)  # so that a board is on its way, and its id is never stored
    discord.process.kill()
    await discord.exited()
    discord.delay = {}
    # A new process cannot know how much of a window the old one used, so that window must pass.
    await asyncio.sleep(PER_METHOD_AND_CHANNEL[1])
    await discord.start_bot()
    await lesson.play_boards_as_they_come(GAMES)
    await lesson.check(rounds=1)
    assert discord.limited == 0


async def test_a_lesson_with_a_kill_and_without(discord, tmp_path_factory):
    """Side by side, since each spends most of its time waiting for the limits."""
    async with Loopback(tmp_path_factory.mktemp("killed")) as other, asyncio.TaskGroup() as both:
        both.create_task(two_rounds_with_no_repeat_and_no_429(discord))
        both.create_task(a_kill_during_pair_up_posts_each_board_once(other))
