"""Judging the lessons' exercises, and keeping each player's place."""

from bot.engine import solver
from bot.engine.position import AnyMove
from bot.engine.skills import Skill, weakest
from bot.features.lessons.course import PLACES, ends_a_lesson, exercise_at, finished_lessons
from bot.storage import lessons as store
from bot.storage import matches, skills
from bot.storage.database import Database
from bot.storage.models import Match, Place


class Lessons:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def progress(self, user_id: int) -> tuple[list[Place], Place | None, Skill | None]:
        """Their solved exercises, oldest first, the one that is open, and their weakest skill."""
        solved, forms = await store.solved(self._db, user_id), await skills.forms(self._db, user_id)
        return solved, await store.bookmark(self._db, user_id), weakest(forms)

    async def set_bookmark(self, user_id: int, place: Place) -> None:
        await store.set_bookmark(self._db, user_id, *place)

    async def has_finished(self, user_id: int, lesson: int) -> bool:
        return lesson in finished_lessons(await store.solved(self._db, user_id))

    async def place_in(self, user_id: int, lesson: int) -> Place:
        """Where they left off in a half-done lesson, or else its start."""
        solved = await store.solved(self._db, user_id)
        return next((p for p in PLACES if p[0] == lesson and p not in solved), (lesson, 0))

    async def open_from_loss(self, user_id: int, lesson: int, match: Match) -> None:
        """Have the lesson end with this game again, if it was theirs against the bot."""
        if match.level and user_id in match.players:
            await store.set_comeback(self._db, user_id, lesson, match.id)

    async def answer(
        self, user_id: int, place: Place, given: AnyMove | int
    ) -> tuple[bool, Match | None]:
        """Record a move, a side or a value, whichever the exercise asks for.

        Return whether it is right and, if it ends a lesson opened from a lost game, that game.
        """
        exercise = exercise_at(place)
        if not isinstance(given, int):
            right = not solver.is_won(exercise.position.play(given))
        elif exercise.picks_side:
            right = solver.is_won(exercise.position) == (given == 0)
        else:
            right = solver.nim_sum(exercise.position) == given
        await (store.mark_solved if right else store.set_bookmark)(self._db, user_id, *place)
        if not (right and ends_a_lesson(place)):
            return right, None
        lost = await store.take_comeback(self._db, user_id, place[0])
        return right, await matches.by_id(self._db, lost) if lost else None
