import asyncio

import discord
import pytest

from bot.publishing.courier import Courier


async def test_a_429_pauses_every_channel(club):
    courier = Courier(club.env.bot, club.env.bot.services.clocks.now)
    club.env.inject_error("POST", "/channels/*", status=429)
    with pytest.raises(discord.HTTPException):
        await courier.send(club.channel.id, "nonce", content="Hello")
    refused_at = asyncio.get_running_loop().time()
    await courier.turn()
    assert asyncio.get_running_loop().time() - refused_at > 0.5
