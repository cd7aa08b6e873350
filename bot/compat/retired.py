"""Released names whose work is now done another way."""

from bot.engine.analysis import Assessment
from bot.engine.levels import Tier
from bot.engine.rules import DEFAULT, NAMES
from bot.engine.skills import Skill, skill_of
from bot.features.lessons.course import lesson_of
from bot.features.puzzles.generator import TIERS
from bot.ui.presenter import Presenter, presenter_named

SOLVES_PER_TIER = 3


def tier_after(solved: int) -> Tier:
    return TIERS[min(solved // SOLVES_PER_TIER, len(TIERS) - 1)]


def lesson_for(self: Presenter, standing: Assessment | None) -> int:
    if standing:
        return lesson_of(skill_of(standing.position))
    name = next(name for name in NAMES if isinstance(self, type(presenter_named(name))))
    return lesson_of(Skill.WHO_STARTS if name == DEFAULT else Skill(name))


Presenter.lesson_for = lesson_for  # type: ignore[attr-defined]
