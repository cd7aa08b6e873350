"""What people can do, with no Discord in sight. A command and its button call the same method."""

from collections.abc import Callable
from random import Random

from bot.features.classes.classes import Classes
from bot.features.coaching.coach import Coach
from bot.features.duels.duels import Duels
from bot.features.lessons.lessons import Lessons
from bot.features.moderation.moderation import Moderation
from bot.features.play.clocks import Clocks
from bot.features.play.invitations import Invitations
from bot.features.play.matches import Matches
from bot.features.puzzles.daybreak import Daybreak
from bot.features.puzzles.puzzles import Puzzles
from bot.features.records.records import Records
from bot.policy.gate import Gate
from bot.policy.presence import Presence
from bot.policy.turns import Turns
from bot.storage import classes, kept_games
from bot.storage.database import Database
from bot.storage.scrubbing import Scrubber


class Services:
    def __init__(self, db: Database, now: Callable[[], float], rng: Random) -> None:
        self.db = db
        self.turns = Turns()
        self.scrubber = Scrubber(db)
        self.presence = Presence(db, now)
        self.clocks = Clocks(db, now)
        self.gate = Gate(db, now)
        self.matches = Matches(db, self.clocks, self.gate, rng)
        self.invitations = Invitations(db, self.clocks, self.matches)
        self.duels = Duels(db, self.clocks, self.matches, rng)
        self.classes = Classes(db, self.matches, self.gate, now, rng)
        self.puzzles = Puzzles(db, self.gate, now, rng)
        self.daybreak = Daybreak(db, self.puzzles, self.presence)
        self.coach = Coach(db, self.matches, self.gate)
        self.lessons = Lessons(db)
        self.records = Records(db, now)
        self.moderation = Moderation(db, self.matches, self.invitations)

    async def sweep(self) -> None:
        """Do whatever has fallen due. Call it every SWEEP_INTERVAL while the bot is connected."""
        await self.clocks.sweep()
        await self.daybreak.sweep(self.clocks.now())
        await classes.close_unused(self.db, self.clocks.now())
        await kept_games.drop_old(self.db, self.clocks.now())
        await self.presence.let_go()
        await self.scrubber.scrub()

    async def note_servers(self, guild_ids: set[int]) -> None:
        """Take in Discord's list of the bot's servers."""
        for channel_id in await self.presence.note_servers(guild_ids):
            await self.clocks.abandon(channel_id)
