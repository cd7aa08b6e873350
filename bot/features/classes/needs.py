"""What each member of a class needs help with, judged only by their moves in that class."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.engine.skills import TRIES_KEPT, Form, Skill, Try, by_skill, tries_in, weakest
from bot.storage.models import Match


@dataclass(frozen=True, slots=True)
class Need:
    """One member's play. A chance is a turn that had both a winning and a wrong move."""

    chances: int = 0
    kept: int = 0  # The chances on which they kept their win.
    weakest: Skill | None = None
    form: Form = field(default_factory=Form)  # Their latest tries at the weakest skill.
    last_missed: Skill | None = None

    @property
    def urgency(self) -> tuple[bool, bool, bool, float, int]:
        """A sort key, which is highest for whoever needs help most.

        A weak skill comes first, then any mistake, then having had no chance yet. Within each of
        those, the least accurate comes first.
        """
        missed = self.chances - self.kept
        share_missed = missed / (self.chances or 1)
        return bool(self.weakest), bool(self.last_missed), not self.chances, share_missed, missed


def needs(members: Iterable[int], games: list[Match]) -> dict[int, Need]:
    """Judge each member by these games, finished or not. They must be in the order of play."""
    return {member: _need(member, games) for member in members}


def _need(member: int, games: list[Match]) -> Need:
    turns: list[Try] = []
    tries: list[Try] = []
    for match in games:
        side = match.side_of(member)
        if side is None:
            continue
        played = list(tries_in(match.game, side))
        turns += played
        # Skills are counted as in the member's own stats, so that both name the same lesson.
        tries += [Try(skill, False) for skill in match.undone]
        tries += [each for each in played if not (each.is_right and match.assisted[side])]
    forms = {skill: Form(form.tries[-TRIES_KEPT:]) for skill, form in by_skill(tries).items()}
    skill = weakest(forms)
    return Need(
        chances=len(turns),
        kept=sum(each.is_right for each in turns),
        weakest=skill,
        form=forms[skill] if skill else Form(),
        last_missed=next((each.skill for each in reversed(tries) if not each.is_right), None),
    )
