"""Just enough of Discord's gateway and REST API, on 127.0.0.1, to run the bot as a process.

SimCord checks what the bot says. This is for what SimCord cannot do: signals, a broken
connection, clicks that truly overlap or come from an outdated message, rate limits, and speed.
"""

import asyncio
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from discord import Permissions

from tests.loopback import payloads
from tests.loopback.api import TOKEN, Api, Reply
from tests.loopback.forked import Forked
from tests.messages import controls_of

ROOT = Path(__file__).parents[2]
COMMAND, COMPONENT, FORM = 2, 3, 5
MEMBER = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    use_external_apps=True,
).value
MODERATOR = MEMBER | Permissions(manage_messages=True).value


class Loopback(Api):
    """The bot's process, and the people who use it. `Api` has the switches for faults.

    What a person does gives the message or form that answers it, once a deferred one is filled.
    It gives None if the answer is refused, and raises TimeoutError if none comes.
    """

    forks = False  # which starts a bot sooner, but would spoil a benchmark's figures

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.process = None
        self.patience = 3  # seconds, as at Discord; but a later answer still takes effect
        self.moderators = set()  # the ids of those with Manage Messages
        self.friends_dms = set()  # channels that only a user's install reaches
        self.visited = set()  # the same, in a server that the bot is not in
        self.locales = {}  # by user id
        self.app_permissions = MEMBER

    async def __aexit__(self, *_):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.exited()
        await super().__aexit__()

    async def spawn(self, *arguments, module="bot.host.cli", **settings):
        """Start `nimbot ARGUMENTS` in the folder. A setting of None is left out."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("NIM_")}
        environment = inherited | {"DISCORD_TOKEN": TOKEN, "PYTHONPATH": str(ROOT)} | settings
        environment = {name: value for name, value in environment.items() if value is not None}
        arguments = str(self._port), module, *arguments
        if self.forks:
            return await Forked().start(arguments, self.folder, environment)
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.loopback.launcher", *arguments),
            cwd=self.folder,
            env=environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )

    async def nimbot(self, *arguments, **settings):
        """Run a command to its end, and give its exit code and output."""
        process = await self.spawn(*arguments, **settings)
        try:
            output, _ = await asyncio.wait_for(process.communicate(), 30)
        except TimeoutError:
            process.kill()
            raise
        return process.returncode, output.decode()

    async def start_bot(self, **options):
        self.connected.clear()
        self.process = await self.spawn("run", **options)
        self._output = asyncio.create_task(self.process.stdout.read())
        await asyncio.wait_for(self.connected.wait(), 30)

    async def exited(self):
        """Wait for the bot to end, and give its exit code and output."""
        return await asyncio.wait_for(self.process.wait(), 30), (await self._output).decode()

    def rows(self, sql):
        with closing(sqlite3.connect(self.folder / "nim.db")) as connection:
            return connection.execute(sql).fetchall()

    async def quiet(self, *channels):
        """Wait until no public message is owed anything, with someone active in `channels`."""
        async with asyncio.timeout(60):
            while self.rows("SELECT * FROM changes"):
                # A stranger's private puzzle is a commit, and so clears what has been paid.
                await self.run(stranger := next(self._ids), stranger, "puzzle")
                for channel in channels:
                    await self.run(stranger, channel, "help")
                await asyncio.sleep(0.2)

    async def run(self, user_id, channel_id, command, **options):
        """Use a command. An `opponent` or `player` is a user's id."""
        return await self._interact(
            COMMAND, user_id, channel_id, payloads.subcommand(command, options)
        )

    async def press(self, user_id, message, label):
        """Use a control as `message` shows it, however outdated that is."""
        custom_id, value = controls_of(message["components"])[label]
        data = {"custom_id": custom_id, "component_type": 2}
        if value:
            data |= {"component_type": 3, "values": [value]}
        return await self._interact(COMPONENT, user_id, message["channel_id"], data, message)

    async def submit(self, user_id, form, text):
        """Fill in the form that a press gave."""
        source, data = form["message"], payloads.filled_form(form, text)
        return await self._interact(FORM, user_id, source["channel_id"], data, source)

    async def _interact(self, kind, user_id, channel_id, data, source=None):
        key = next(self._ids)
        reply = self.replies[key] = Reply(channel_id, source and source["id"])
        event = payloads.interaction(key, kind, user_id, channel_id, data)
        event["member"]["permissions"] = MODERATOR if user_id in self.moderators else MEMBER
        event["app_permissions"] = self.app_permissions
        event["locale"] = self.locales.get(user_id, "en-US")
        if channel_id in self.visited:
            event["guild_id"] += 1
        if channel_id in self.friends_dms:
            del event["guild_id"]
            event |= {"user": event.pop("member")["user"], "context": 2}
            event["channel"] = {"id": channel_id, "type": 1, "recipients": [event["user"]]}
        if source:
            event["message"] = source
        answer = reply.answer
        await self._send_event("INTERACTION_CREATE", event)
        async with asyncio.timeout(self.patience) as reply.timeout:
            shown = await answer
        return shown | {"message": source} if shown and "title" in shown else shown
