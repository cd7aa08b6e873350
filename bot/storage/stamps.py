"""The random number that tells a row from another that had the same id.

Ids come round again when a database is restored or lost, while the old messages stay in Discord.
"""

import secrets
from typing import Any

from bot.storage.database import Statement
from bot.storage.models import Kind


def new() -> int:
    """Return a random stamp. It is never 0, which marks the rows from before stamps existed."""
    return 1 + secrets.randbits(32)


def inserting(kind: Kind, columns: dict[str, Any], returning: str = "id, stamp") -> Statement:
    """Return the statement that inserts a row with a new stamp."""
    columns = columns | {"stamp": new()}
    names, values = ", ".join(columns), ", ".join(f":{name}" for name in columns)
    return f"INSERT INTO {kind.table} ({names}) VALUES ({values}) RETURNING {returning}", columns
