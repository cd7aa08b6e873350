"""Following games and invitations from outside the bot."""

from typing import Protocol

from bot.storage.models import Change, Kind, Outcome


class Watcher(Protocol):
    """Told after each commit that changes a game or an invitation."""

    def match_changed(self, match_id: int) -> None: ...
    def clock_ran_out(self, match_id: int) -> None: ...
    def invitation_changed(self, invitation_id: int) -> None: ...


def announce(watcher: Watcher, changes: list[Change]) -> None:
    events = dict(reversed(changes))  # each one's first
    for subject, event in events.items():
        if event == Outcome.OUT_OF_TIME:
            watcher.clock_ran_out(subject.id)
        elif event != "new" and subject.kind is Kind.GAME:
            watcher.match_changed(subject.id)
        elif event != "new" and subject.kind is Kind.INVITATION:
            watcher.invitation_changed(subject.id)
