"""Judging the lessons' exercises, and keeping each player's place."""

from bot.engine import solver
from bot.engine.analysis import Judgement, Verdict, judge
from bot.engine.position import AnyMove, Position
from bot.engine.skills import Skill, weakest
from bot.features.lessons.course import PLACES, ends_a_lesson, finished_lessons
from bot.storage import lessons as store
from bot.storage import skills
from bot.storage.database import Database
from bot.storage.models import Match, Place


class Lessons:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def solved(self, user_id: int) -> list[Place]:
        """The exercises that they have solved, oldest first."""
        return await store.solved(self._db, user_id)

    async def bookmark(self, user_id: int) -> Place | None:
        """The exercise that they last opened or got wrong, unless they have solved one since."""
        return await store.bookmark(self._db, user_id)

    async def set_bookmark(self, user_id: int, place: Place) -> None:
        await store.set_bookmark(self._db, user_id, *place)

    async def has_finished(self, user_id: int, lesson: int) -> bool:
        return lesson in finished_lessons(await self.solved(user_id))

    async def weakest_skill(self, user_id: int) -> Skill | None:
        return weakest(await skills.forms(self._db, user_id))

    async def place_in(self, user_id: int, lesson: int) -> Place:
        """Where they left off in a half-done lesson, or else its start."""
        solved = await self.solved(user_id)
        return next((p for p in PLACES if p[0] == lesson and p not in solved), (lesson, 0))

    async def open_from_loss(self, user_id: int, lesson: int, match: Match) -> None:
        """Have the lesson end with this game again, if it was theirs against the bot."""
        if match.level and user_id in match.players:
            await store.set_comeback(self._db, user_id, lesson, match.id)

    async def comeback(self, user_id: int, place: Place) -> int | None:
        """The lost game to offer again, if this exercise ends the lesson that it led to."""
        return (
            await store.take_comeback(self._db, user_id, place[0]) if ends_a_lesson(place) else None
        )

    async def try_move(
        self, user_id: int, place: Place, position: Position, move: AnyMove
    ) -> Judgement:
        judgement = judge(position, move)
        await self._record(user_id, place, judgement.verdict is Verdict.WINNING)
        return judgement

    async def try_side(self, user_id: int, place: Place, position: Position, side: int) -> bool:
        """Record a choice of side. Return whether that side can force a win."""
        return await self._record(user_id, place, solver.is_won(position) == (side == 0))

    async def try_value(self, user_id: int, place: Place, position: Position, value: int) -> bool:
        """Record an answer. Return whether the position counts as a Nim heap of `value`."""
        return await self._record(user_id, place, solver.nim_sum(position) == value)

    async def _record(self, user_id: int, place: Place, right: bool) -> bool:
        await (store.mark_solved if right else store.set_bookmark)(self._db, user_id, *place)
        return right
