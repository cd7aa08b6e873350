"""The games last moved in, kept in memory so that the next move need not read its row."""

from dataclasses import dataclass

from bot.storage import changes, matches
from bot.storage.database import Database
from bot.storage.models import Change, Kind, Match

_SIZE = 1024


@dataclass(slots=True)
class _Entry:
    match: Match | None = None
    changes: int = 0  # How many changes to the game have been committed since it was read.


class Recent:
    """This cache hears of every commit, so code that changes a game need not know about it."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._entries: dict[int, _Entry] = {}
        changes.watch(db, self._count)

    async def get(self, match_id: int) -> Match | None:
        entry = self._entries.get(match_id)
        if entry and entry.match and entry.match.is_live and not entry.changes:
            return entry.match
        # The entry is made before the read, so that it counts any change that is made meanwhile.
        entry = _Entry()
        self._keep(match_id, entry)
        match = await matches.by_id(self._db, match_id)
        # Changes to a duel's game are announced as the duel's, so they could not be counted here.
        entry.match = None if match and match.duel_id else match
        return match

    def saved(self, before: Match, after: Match) -> None:
        """Keep `after`, if saving it is all that has happened to the game since `before`."""
        if self._is(before, changes=1):
            self._keep(after.id, _Entry(after))

    def is_current(self, match: Match) -> bool:
        """Whether the match is known, without a read, to be just as it is stored."""
        return self._is(match, changes=0)

    def _is(self, match: Match, changes: int) -> bool:
        entry = self._entries.get(match.id)
        return entry is not None and entry.match is match and entry.changes == changes

    def _keep(self, match_id: int, entry: _Entry) -> None:
        self._entries.pop(match_id, None)
        self._entries[match_id] = entry
        if len(self._entries) > _SIZE:
            del self._entries[next(iter(self._entries))]

    def _count(self, committed: list[Change]) -> None:
        for subject, event in committed:
            if subject.kind is Kind.CLASS:  # A match says whether its class is open.
                for each in self._entries.values():
                    if each.match and each.match.class_id == subject.id:
                        each.changes += 1
            entry = self._entries.get(subject.id) if subject.kind is Kind.GAME else None
            if entry:
                entry.changes += 1
                is_over = event not in (None, "new", "deadline")
                if is_over:
                    del self._entries[subject.id]
