"""How each member of a class is getting on.

In SQLite, CROSS JOIN fixes which table is read first. Each query starts from the class's own rows,
so that it takes no longer as the database grows.
"""

from collections import defaultdict
from dataclasses import dataclass

from bot.storage.database import Database
from bot.storage.models import Classroom, Place, Tally

_RESULTS = """
    SELECT user_id, sum(winner = side), sum(winner != side), sum(assisted)
    FROM games CROSS JOIN seats ON game_id = id
    WHERE class_id = ? AND winner IS NOT NULL GROUP BY user_id
"""
_PUZZLES = """
    SELECT user_id, count(*), count(nullif(solved, 0))
    FROM puzzles CROSS JOIN attempts ON puzzle_id = id
    WHERE channel_id = ? AND created >= ? AND kind = 'set' AND sealed <= revealed
    GROUP BY user_id
"""
_EXERCISES = """
    SELECT user_id, lesson, exercise
    FROM members CROSS JOIN solved_exercises AS solved USING (user_id)
    WHERE class_id = ? ORDER BY solved.id
"""
_BOOKMARKS = (
    "SELECT bookmarks.* FROM members CROSS JOIN bookmarks USING (user_id) WHERE class_id = ?"
)


@dataclass(frozen=True, slots=True)
class Member:
    """One member's progress. The totals cover their games in this class that someone won."""

    user_id: int
    solved: list[Place]  # Their exercises, oldest first.
    bookmark: Place | None
    puzzles: Tally
    won: int = 0
    lost: int = 0
    assisted: int = 0


async def of_members(db: Database, room: Classroom) -> list[Member]:
    results = {user: totals for user, *totals in await db.read(_RESULTS, room.id)}
    answers = await db.read(_PUZZLES, room.channel_id, room.created)
    puzzles = {user: Tally(tried, solved) for user, tried, solved in answers}
    solved = defaultdict[int, list[Place]](list)
    for user, lesson, exercise in await db.read(_EXERCISES, room.id):
        solved[user].append((lesson, exercise))
    marks = await db.read(_BOOKMARKS, room.id)
    bookmarks = {user: (lesson, exercise) for user, lesson, exercise in marks}
    return [
        Member(
            user,
            solved[user],
            bookmarks.get(user),
            puzzles.get(user, Tally()),
            *results.get(user, ()),
        )
        for user in room.members
    ]
