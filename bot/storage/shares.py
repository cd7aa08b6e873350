"""The Share buttons that have been used, so that each posts once. Nobody's id is stored."""

from bot.storage.database import Database
from bot.storage.kept_games import KEPT_FOR

Button = tuple[int, str]  # Its message's id, and its custom_id.


async def claim(db: Database, button: Button, now: float) -> bool:
    """Note a press, and return whether it is the first. Presses over a week old are dropped."""
    drop_old = "DELETE FROM shares WHERE pressed < ?", (now - KEPT_FOR,)
    note = "INSERT OR IGNORE INTO shares VALUES (?, ?, ?) RETURNING 1", (*button, now)
    return bool(await db.write(drop_old, note))


async def release(db: Database, button: Button) -> None:
    """Let a button be pressed again, because its press posted nothing."""
    await db.write(("DELETE FROM shares WHERE message_id = ? AND button = ?", button))
