"""Which skill a learner's next puzzle tests, and how big it is."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from bot.engine.levels import Tier
from bot.engine.position import Position
from bot.engine.rules import NAMES, Rules
from bot.engine.skills import Form, Skill, skill_of_rules, weakest
from bot.engine.takes import Takes
from bot.features.puzzles.generator import TIERS, generate, misere_puzzle
from bot.storage.models import Ask

# For each tier of these skills: how many heaps, and the largest. Other skills use TIERS.
_SIZES = {
    Skill.LAST_HEAP: ((1, 7), (1, 9), (1, 12), (1, 15), (1, 20), (1, 25)),
    Skill.SMALL_HEAPS: ((3, 4), (3, 5), (3, 7), (4, 6), (4, 7), (5, 7)),
    Skill.BIG_HEAPS: ((3, 9), (3, 12), (3, 15), (4, 15), (4, 20), (5, 25)),
    Skill.MISERE: ((2, 7), (3, 7), (4, 7), (5, 9), (6, 12), (7, 15)),
    Skill.LIMITED_TAKES: ((1, 10), (1, 20), (2, 8), (2, 12), (3, 12), (3, 15)),
}
_TAKES = (Takes.up_to(3), Takes.up_to(2), Takes.up_to(4))
# Taking the last heap is hardly a puzzle once it is known, so that skill waits this many tries
# longer than the others before it comes again.
_REST_FOR_LAST_HEAP = 20


def skills_on_offer(rules: Rules | None, ask: Ask | None, met: Collection[Skill]) -> list[Skill]:
    """The skills that fit what was asked for. Other games are offered only if in `met`."""
    only = skill_of_rules(rules) if rules else None
    if only:
        return [only]
    if rules and rules.misere:
        return [Skill.MISERE]
    if ask is Ask.WINNER:
        return [Skill.WHO_STARTS]
    if rules:
        return [Skill.EQUAL_PAIRS, Skill.SMALL_HEAPS, Skill.BIG_HEAPS]
    known = [skill for skill in Skill if skill not in NAMES or skill in met]
    return [skill for skill in known if not (ask and skill is Skill.WHO_STARTS)]


def next_skill(offered: Sequence[Skill], forms: Mapping[Skill, Form], last: Skill | None) -> Skill:
    """Choose the skill of the next puzzle, given the skill of the `last`.

    Every second puzzle tests the weakest skill or, if none is weak, one whose last try was a miss.
    The others test whichever skill has gone untried for longest.
    """
    form = {skill: forms.get(skill, Form()) for skill in offered}
    just_missed = (skill for skill in offered if form[skill].tries[-1:] == (False,))
    needed = weakest(form) or next(just_missed, None)
    if needed and needed is not last:
        return needed

    def freshness(skill: Skill) -> int:
        is_known = skill is Skill.LAST_HEAP and form[skill].tries[-1:] == (True,)
        return form[skill].seen + _REST_FOR_LAST_HEAP * is_known

    return min(offered, key=lambda skill: (skill is last, freshness(skill)))


def _rules_for(skill: Skill, tier: int, rng: Random) -> Rules:
    if skill is Skill.LIMITED_TAKES:
        return Rules(takes=(rng.choice(_TAKES[: tier + 1]),))
    if skill in NAMES:
        return Rules(variant=skill.value)
    return Rules()


def position_for(
    skill: Skill, tier: int, rules: Rules | None, ask: Ask, recent: Sequence[Position], rng: Random
) -> Position:
    """Draw a puzzle on a skill. When a tier has nearly run out, that takes hundreds of draws."""
    size = Tier(*_SIZES[skill][tier]) if skill in _SIZES else TIERS[tier]
    if skill is Skill.MISERE:
        return misere_puzzle(size, rng, recent, asks_winner=ask is Ask.WINNER)
    rules = rules or _rules_for(skill, tier, rng)
    if ask is Ask.WINNER:
        return generate(size, rng, rules, recent, lost=rng.random() < 1 / 2)
    return generate(size, rng, rules, recent, skill=skill)
