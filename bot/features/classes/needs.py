"""What each member of a class needs help with, from their moves in it and nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.engine.skills import Form, Skill, Try, by_skill, tries_in
from bot.storage.models import Match


@dataclass(frozen=True, slots=True)
class Need:
    chances: int = 0
    kept: int = 0
    skill: Skill | None = None  # the one that they miss most
    form: Form = field(default_factory=Form)  # at that skill
    is_playing: bool = False

    @property
    def urgency(self) -> tuple[bool, bool, bool, float, int]:
        """Weak, then any miss, then nothing to go by. Within each, the least accurate."""
        missed = self.chances - self.kept
        return self.form.is_weak, missed > 0, not self.chances, missed / (self.chances or 1), missed


def _need(tries: list[Try], is_playing: bool) -> Need:
    forms, kept = by_skill(tries), sum(each.is_right for each in tries)
    missed = [skill for skill in Skill if skill in forms and forms[skill].missed]
    skill = max(missed, key=lambda skill: forms[skill].missed, default=None)
    return Need(len(tries), kept, skill, forms[skill] if skill else Form(), is_playing)


def needs(members: Iterable[int], games: list[Match]) -> dict[int, Need]:
    """Every game counts, finished or not. Slow for long ones."""
    tries: dict[int, list[Try]] = {member: [] for member in members}
    for match in games:
        for side, player in enumerate(match.players):
            if player in tries:
                tries[player] += tries_in(match.game, side)
    playing = {player for match in games if match.is_live for player in match.players}
    return {member: _need(own, member in playing) for member, own in tries.items()}
