import asyncio
from functools import partial

import discord
import pytest

from bot.publishing.channel_access import ChannelAccess, Method, Request
from bot.publishing.responses import Responses
from bot.publishing.sender import Sender, Urgency


@pytest.fixture
def sender(club):
    bot = club.env.bot
    return Sender(bot, Responses(), ChannelAccess(bot.services.presence), bot.give_up)


class Line:
    """Notes which channels get their turns, and when."""

    def __init__(self, sender):
        self.sender, self.turns = sender, {}
        self._began = asyncio.get_running_loop().time()

    def join(self, channel_id, urgency=Urgency.NEWS):
        if self.sender.take_turn(channel_id, urgency, partial(self._note, channel_id)):
            self._note(channel_id)

    def _note(self, channel_id):
        self.turns[channel_id] = asyncio.get_running_loop().time() - self._began

    async def served(self, count):
        while len(self.turns) < count:
            await asyncio.sleep(0.02)


async def test_a_429_pauses_every_channel(club, sender):
    club.env.inject_error("POST", "/channels/*", status=429)
    with pytest.raises(discord.HTTPException):
        await sender.send(Request(Method.POST, club.channel.id, nonce="1"), {"content": "Hello"})
    line = Line(sender)
    line.join(7)
    await line.served(1)
    assert line.turns[7] > 0.5


async def test_turns_keep_to_the_overall_limit_and_go_by_urgency_and_then_by_age(sender):
    line = Line(sender)
    for channel_id in range(60):
        line.join(channel_id, Urgency.TIDYING if channel_id in (10, 11) else Urgency.TALLY)
    line.join(11, Urgency.NEWS)
    await line.served(60)
    assert sum(seconds < 1 for seconds in line.turns.values()) < 50
    order = list(line.turns)
    assert order.index(11) < 5 and order[-1] == 10
    assert [each for each in order if each > 11] == list(range(12, 60))
