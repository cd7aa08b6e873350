import asyncio

import discord
import pytest

from bot.publishing.access import Access
from bot.publishing.courier import Courier
from bot.publishing.debt import Urgency
from bot.publishing.queue import Queue
from bot.storage.models import Kind, Subject


async def test_a_429_pauses_every_channel(club):
    courier = Courier(club.env.bot, club.env.bot.services.clocks.now)
    club.env.inject_error("POST", "/channels/*", status=429)
    with pytest.raises(discord.HTTPException):
        await courier.send(club.channel.id, "nonce", content="Hello")
    refused_at = asyncio.get_running_loop().time()
    await courier.turn()
    assert asyncio.get_running_loop().time() - refused_at > 0.5


async def test_requests_held_up_after_their_turns_still_keep_to_the_overall_limit(club):
    courier = Courier(club.env.bot, club.env.bot.services.clocks.now)
    clock = asyncio.get_running_loop().time
    began = clock()

    async def post(number):
        assert await courier.send(club.channel.id, f"n{number}", content="Hello")
        return clock() - began

    arrivals = await asyncio.gather(*map(post, range(60)))
    assert sum(arrival < 1 for arrival in arrivals) < 50


async def test_tidying_that_waits_for_a_quiet_moment_does_not_hold_up_its_channels_news(club):
    courier, done = Courier(club.env.bot, club.env.bot.services.clocks.now), []

    async def job(subject):
        await courier.turn_for(Urgency(subject.id), subject.channel_id)
        done.append(subject)

    queue = Queue(job)
    courier.is_waiting = queue.has_urgent
    for channel_id in range(2, 62):
        queue.add(Subject(Kind.GAME, Urgency.TALLY, channel_id), Urgency.TALLY)
    for urgency in (Urgency.TIDYING, Urgency.NEWS):
        queue.add(news := Subject(Kind.GAME, urgency, 1), urgency)
        await asyncio.sleep(0)
    await asyncio.wait(queue.workers.values())
    assert done.index(news) < 45


async def test_a_thread_and_the_message_that_began_it_are_gone_apart():
    access = Access()
    access.note_gone(7)
    access.note_gone(1, 8)
    assert access.is_gone(7, 3) and access.is_gone(1, 8)
    assert not access.is_gone(1, 7) and not access.is_gone(8)
