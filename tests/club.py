"""A SimCord server with the real bot in it, driven as players would drive it."""

import sqlite3
from contextlib import AsyncExitStack, closing
from itertools import cycle
from random import Random

import discord
import simcord

from bot.app.client import NimBot
from bot.engine.position import Move
from bot.features.play.clocks import SWEEP_INTERVAL
from bot.storage.database import Database
from tests import search
from tests.examples import at
from tests.messages import check_limits, controls_of, heaps_in, text_of, walk


class Seen:
    """A message as it stands now, edits included."""

    def __init__(self, message, followups=()):
        self.message = message
        self.followups = [Seen(followup) for followup in followups]
        if message.components:
            check_limits(message.components)

    @property
    def text(self):
        return self.message.content or text_of(self.message.components)

    @property
    def controls(self):
        return controls_of(self.message.components)

    @property
    def blue(self):
        """The labels of its blue buttons."""
        return [c["label"] for c in walk(self.message.components) if c.get("style") == 1]

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def heaps(self):
        (shown,) = heaps_in(self.text)
        return shown

    @property
    def pictures(self):
        """Each picture's alt text."""
        items = (item for c in walk(self.message.components) for item in c.get("items", ()))
        return [item["description"] for item in items]

    def refuses(self, *phrases):
        assert self.private, self.text
        for phrase in phrases:
            assert phrase in self.text


class Player:
    """A member in a channel or, with no channel, a user in their DM with the bot."""

    def __init__(self, actor, channel=None):
        self.actor, self.id, self.mention = actor, actor.id, actor.mention
        self.channel = channel
        self._where = [channel] if channel else []

    def moved_to(self, channel):
        return Player(self.actor, channel)

    def in_dm(self):
        return Player(self.actor.user)

    async def run(self, command, **options):
        return _answer(await self.actor.slash(*self._where, f"nim {command}", **options))

    async def suggestions(self, command, option, typed=""):
        return await self.actor.autocomplete(*self._where, f"nim {command}", option, typed)

    async def press(self, seen, label):
        custom_id, value = seen.controls[label]
        if value is None:
            return _answer(await self.actor.click(seen.message, custom_id=custom_id))
        return _answer(await self.actor.select(seen.message, [value], custom_id=custom_id))

    async def open_form(self, seen, label):
        return await self.actor.click(seen.message, label=label)

    async def submit(self, form, text):
        return _answer(await self.actor.submit_modal(form, {"count": text}))

    async def play_out(self, board, **rules):
        """Press the exhaustive search's moves until the game ends."""
        while "Rematch" not in board.controls:
            move = search.winning_moves(at(*board.heaps, **rules))[0]
            await self.press(board, f"Take {Move(*move)}")


def _answer(result):
    assert result.acknowledged
    if result.deferred and result.followups and not result.response.ephemeral:
        return Seen(result.followups[0], result.followups[1:])  # The press lent its token.
    return Seen(result.response, result.followups)


class Club:
    def __init__(self, path):
        self.path = path
        self._database = AsyncExitStack()

    async def new_bot(self):
        database = await self._database.enter_async_context(Database.open(self.path))
        bot = NimBot(database, rng=Random(7))
        bot.shard_count = 1
        return bot

    async def enter(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("nim")
        self.ann, self.ben, self.cat = (self.join(name) for name in ("ann", "ben", "cat"))
        await env.settle()

    def join(self, name, **permissions):
        role = self.guild.create_role(name, permissions=discord.Permissions(**permissions))
        return Player(self.guild.add_member(self.env.create_user(name), roles=[role]), self.channel)

    async def played(self, heaps, moves, **options):
        """The last board of a game in which Ann and Ben play these moves."""
        board = await self.friends_game(heaps=heaps, **options)
        for player, move in zip(cycle([self.ann, self.ben]), moves, strict=False):
            await player.press(board, f"Take {move}")
        return board

    def bot_as_option(self):
        # SimCord offers no public handle on the bot's own user.
        return simcord.UserHandle(self.env, self.env.backend.bot_user)

    async def close(self):
        await self._database.aclose()

    async def restart(self, down_for=0):
        await self.env.bot.remove_cog("ClocksCog")
        self.env.bot.publisher.outbox.stop()
        await self.close()
        await self.env.advance_time(down_for)
        await self.env.restart_bot(await self.new_bot())

    async def friends_game(self, **options):
        """Ann and Ben's board, with Ann to move."""
        board = await self.ann.run("challenge", opponent=self.ben.actor, first="me", **options)
        await self.ben.press(board, "Accept")
        return board

    def sql(self, statement, *parameters):
        with closing(sqlite3.connect(self.path)) as connection, connection:
            return connection.execute(statement, parameters).fetchall()

    async def wait(self, seconds):
        """Let time pass a minute at a time, as SimCord allows each step only 5 real seconds."""
        for done in range(0, seconds, 60):
            await self.env.advance_time(min(60, seconds - done))

    async def bring_deadlines_forward(self, seconds):
        """Stands in for waits of hours or days, which take SimCord too many sweeps."""
        for table in ("games", "invitations"):
            self.sql(f"UPDATE {table} SET deadline = deadline - ?", seconds)
        await self.env.advance_time(SWEEP_INTERVAL)

    def pinged(self, since=0):
        """The users whom the bot's requests were allowed to notify."""
        bodies = [r.json.get("data", r.json) for r in self.requests(since) if r.json]
        allowed = [body["allowed_mentions"] for body in bodies if "allowed_mentions" in body]
        assert not any(mentions["parse"] for mentions in allowed)
        return [int(user) for mentions in allowed for user in mentions.get("users", ())]

    def is_posted(self, seen):
        return seen.message.id in {message.id for message in self.channel.history()}

    def pings(self):
        """The pings that stand in the channel."""
        return [message.content for message in self.channel.history() if message.content]

    def link(self, seen):
        return f"https://discord.com/channels/{self.guild.id}/{self.channel.id}/{seen.message.id}"

    def requests(self, since=0):
        return [r for r in self.env.http_requests[since:] if "/commands" not in r.path]

    def mark(self):
        return len(self.env.http_requests)
