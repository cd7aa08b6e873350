"""The heartbeat is the last time at which the bot is known to have been hearing Discord.

Nobody can move while the bot is away, so deadlines are put off by the time since then.
"""

from bot.storage.database import Database, Statement

# A wait that began after the last heartbeat is only owed the time since it began.
_EXTEND = "SET deadline = deadline + max(0, ? - max({began}, (SELECT seen FROM heartbeat)))"
_EXTEND_GAMES = f"UPDATE games {_EXTEND.format(began='turn_started')} WHERE outcome IS NULL"
_EXTEND_CLOCKS = f"{_EXTEND_GAMES} AND clock IS NOT NULL"
_EXTEND_INVITATIONS = f"UPDATE invitations {_EXTEND.format(began='created')} WHERE state = 'open'"
_EXTEND_DUELS = f"""
    UPDATE duels {_EXTEND.format(began="waiting_since")}
    WHERE outcome IS NULL AND deadline IS NOT NULL
"""
_NOTE_OUTAGE = "INSERT INTO outages SELECT seen, ?1 FROM heartbeat WHERE seen > 0 AND seen < ?1"
# The time since the last heartbeat counts too, as an answer can come before a run's first one.
_DOWNTIME = """
    SELECT total(min(ended, ?2) - max(began, ?1)) FROM (
        SELECT began, ended FROM outages WHERE ended > ?1 UNION ALL
        SELECT seen, ?2 FROM heartbeat WHERE seen > 0
    ) WHERE began < ?2
"""


def _beat(now: float) -> Statement:
    return "UPDATE heartbeat SET seen = ?", (now,)


async def beat(db: Database, now: float, *, extend_clocks: bool) -> None:
    """Store a heartbeat.

    With `extend_clocks`, first extend the deadlines of timed games and duels by the time since the
    last one.
    """
    extension = [(_EXTEND_CLOCKS, (now,)), (_EXTEND_DUELS, (now,))] if extend_clocks else []
    await db.write(*extension, _beat(now))


async def resume(db: Database, now: float) -> None:
    """Extend every deadline by the time since the last heartbeat, and store a new heartbeat."""
    steps = (_EXTEND_GAMES, _EXTEND_INVITATIONS, _EXTEND_DUELS, _NOTE_OUTAGE)
    await db.write(*((sql, (now,)) for sql in steps), _beat(now))


async def downtime(db: Database, since: float, until: float) -> float:
    """Return for how many seconds the bot was down between two past moments."""
    [(seconds,)] = await db.read(_DOWNTIME, since, until)
    return float(seconds)
