"""What can go wrong with the database, in terms that need no SQLite import."""


class StorageError(Exception):
    """The database could not be used, and nothing was changed. The message says why."""


class Conflict(StorageError):
    """The schema refused a write, because another one got there first."""
