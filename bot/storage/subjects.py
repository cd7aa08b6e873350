"""Reading any row that a public message can show."""

from bot.storage import classes, duels, invitations, matches, puzzles
from bot.storage.database import Database
from bot.storage.models import Kind, Public

_READERS = {
    Kind.GAME: matches.by_id,
    Kind.INVITATION: invitations.by_id,
    Kind.DUEL: duels.by_id,
    Kind.CLASS: classes.by_id,
    Kind.PUZZLE: puzzles.by_id,
}


async def read(db: Database, kind: Kind, row_id: int) -> Public | None:
    return await _READERS[kind](db, row_id)
