"""What people can do, with no Discord in sight. A command and its button call the same method."""

from collections.abc import Callable
from random import Random

from bot.services.classes import Classes
from bot.services.clocks import Clocks
from bot.services.coach import Coach
from bot.services.invitations import Invitations
from bot.services.lessons import Lessons
from bot.services.matches import Matches
from bot.services.moderation import Moderation
from bot.services.puzzles import Puzzles
from bot.services.records import Records
from bot.services.watcher import Watcher
from bot.storage.database import Database


class Services:
    def __init__(
        self, db: Database, now: Callable[[], float], rng: Random, watcher: Watcher | None = None
    ) -> None:
        self.db = db
        self.clocks = Clocks(db, now, watcher)
        self.matches = Matches(db, self.clocks, rng)
        self.invitations = Invitations(db, self.clocks, self.matches)
        self.classes = Classes(db, self.matches, now, rng)
        self.puzzles = Puzzles(db, now, rng)
        self.gate = self.puzzles.gate
        self.coach = Coach(db, self.matches, self.puzzles)
        self.lessons = Lessons(db)
        self.records = Records(db, now)
        self.moderation = Moderation(self.matches, self.invitations)
