"""When the bot was last up, and giving back the time since."""

from bot.storage.database import Database, Statement

# A turn that began after the last beat is only owed the time since it began.
_EXTEND = """
    UPDATE games
    SET deadline = deadline + max(0, ? - max(turn_started, (SELECT seen FROM heartbeat)))
    WHERE outcome IS NULL
"""
_EXTEND_CLOCKS = f"{_EXTEND} AND clock IS NOT NULL"
_EXTEND_GAMES = f"{_EXTEND} RETURNING 'game' AS kind, id, clock IS NOT NULL AS shown"
_EXTEND_INVITATIONS = """
    UPDATE invitations
    SET deadline = deadline + max(0, ? - max(created, (SELECT seen FROM heartbeat)))
    WHERE state = 'open'
    RETURNING 'invitation' AS kind, id, TRUE AS shown
"""


def _beat(now: float) -> Statement:
    return "UPDATE heartbeat SET seen = ?", (now,)


async def beat(db: Database, now: float, *, extend_clocks: bool) -> None:
    """`extend_clocks` first gives the time since the last beat back to games with a clock."""
    extension = [(_EXTEND_CLOCKS, (now,))] if extend_clocks else []
    await db.write(*extension, _beat(now))


async def resume(db: Database, now: float) -> tuple[list[int], list[int]]:
    """Put off every deadline by the time since the last beat, and beat.

    Gives the ids of the games, and of the invitations, whose messages show their deadline.
    """
    rows = await db.write((_EXTEND_GAMES, (now,)), (_EXTEND_INVITATIONS, (now,)), _beat(now))
    return (
        [row["id"] for row in rows if row["shown"] and row["kind"] == "game"],
        [row["id"] for row in rows if row["shown"] and row["kind"] == "invitation"],
    )
