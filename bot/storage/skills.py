"""Each learner's latest tries at each skill, and the kinds of game that they have won."""

from collections.abc import Iterable

from bot.engine.ladder import Rung
from bot.engine.levels import TOP_TIER, Level
from bot.engine.skills import TRIES_KEPT, Form, Skill, Try, by_skill
from bot.storage.columns import read_rules
from bot.storage.database import Database, Statement

# Adds tries to a skill, as a string of 1 for right and 0 for wrong, and keeps only the latest. The
# two statements below each fill in the query that gives those tries.
_NOTE = f"""
    INSERT INTO skills
    SELECT :user, :skill, substr(tries, -{TRIES_KEPT}), max(:step, 0),
           (SELECT coalesce(max(seen), 0) + 1 FROM skills WHERE user_id = :user)
    FROM ({{}}) WHERE tries != ''
    ON CONFLICT DO UPDATE SET tries = substr(tries || excluded.tries, -{TRIES_KEPT}),
                              tier = max(0, min(tier + :step, {TOP_TIER})), seen = excluded.seen
"""
# Whether they were assisted is read from the seat, because the caller's copy of the game may be
# older than their last hint.
_NOTE_TURNS = _NOTE.format("""
    SELECT iif(assisted, replace(:tries, '1', ''), :tries) AS tries
    FROM seats WHERE game_id = :id AND user_id = :user
""")
_NOTE_FIRST_ANSWER = _NOTE.format("""
    SELECT :tries AS tries
    WHERE NOT EXISTS (SELECT * FROM attempts WHERE puzzle_id = :id AND user_id = :user)
""")


def _noting(
    sql: str, user_id: int, row_id: int, tries: Iterable[Try], step: int
) -> list[Statement]:
    named = {"user": user_id, "id": row_id, "step": step}
    return [
        (sql, named | {"skill": skill, "tries": "".join(str(int(each)) for each in form.tries)})
        for skill, form in by_skill(tries).items()
    ]


def noting_turns(user_id: int, match_id: int, tries: Iterable[Try]) -> list[Statement]:
    """Statements that record a player's turns as a game ends.

    If the player was assisted, only their mistakes are recorded.
    """
    return _noting(_NOTE_TURNS, user_id, match_id, tries, step=0)


def noting_answer(user_id: int, puzzle_id: int, answer: Try) -> list[Statement]:
    """Statements that record a first answer, and move the skill's next puzzle a tier up or down.

    They must run before the attempt is stored, because they do nothing once there is one.
    """
    return _noting(_NOTE_FIRST_ANSWER, user_id, puzzle_id, [answer], 1 if answer.is_right else -1)


async def forms(db: Database, user_id: int) -> dict[Skill, Form]:
    rows = await db.read("SELECT skill, tries, tier, seen FROM skills WHERE user_id = ?", user_id)
    return {
        Skill(skill): Form(tuple(each == "1" for each in tries), tier, seen)
        for skill, tries, tier, seen in rows
    }


async def victories(db: Database, user_id: int) -> list[Rung]:
    rows = await db.read("SELECT * FROM victories WHERE user_id = ?", user_id)
    return [Rung(Level(row["level"]), read_rules(row), bool(row["big_heaps"])) for row in rows]
