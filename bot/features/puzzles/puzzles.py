"""Setting puzzles and judging answers."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from bot.engine import solver
from bot.engine.analysis import offers_a_choice
from bot.engine.position import Position
from bot.engine.rules import Rules
from bot.engine.skills import Form, Skill
from bot.features.lessons.course import LESSONS
from bot.features.puzzles.generator import DAYS_NOT_REPEATED, daily_position, with_takes_drawn
from bot.features.puzzles.syllabus import next_skill, position_for, skills_on_offer
from bot.policy import days, zones
from bot.policy.gate import Gate
from bot.policy.refusals import Cause, Refusal
from bot.policy.retry import retrying
from bot.policy.spoiler import Spoiler, Typed
from bot.policy.turns import QUICK, in_lane
from bot.storage import calendars, lessons, posts, records, schedules, skills
from bot.storage import puzzles as store
from bot.storage.database import Database
from bot.storage.models import Ask, Calendar, Caller, Day, Puzzle, PuzzleKind, Streak

_NOT_REPEATED = 50


@dataclass(frozen=True, slots=True)
class Answer:
    """How an answer was counted."""

    is_first: bool = False
    is_late: bool = False  # It answers an earlier day's daily puzzle, which no longer scores.
    streak: Streak | None = None  # Their streak, if it answers today's daily puzzle.
    practised: Form | None = None  # How they now stand at the skill, if they are practising it.


def _check_takes(rules: Rules | None) -> None:
    if rules and not rules.moves_matter:
        raise Refusal(Cause.TAKES_MAKE_NO_PUZZLE)


def _kind_chosen(rules: Rules | None, ask: Ask | None, skill: Skill | None) -> PuzzleKind:
    """A personal puzzle's kind records what the player chose, so that the next can keep to it."""
    if skill:
        return PuzzleKind.WEAK_SKILL
    if rules:
        return PuzzleKind.CHOSEN_RULES
    return PuzzleKind.CHOSEN_ASK if ask else PuzzleKind.PERSONAL


class Puzzles:
    def __init__(self, db: Database, gate: Gate, now: Callable[[], float], rng: Random) -> None:
        self._db = db
        self._now = now
        self._rng = rng
        self._gate = gate

    async def personal(
        self,
        caller: Caller,
        rules: Rules | None,
        ask: Ask | None = None,
        skill: Skill | None = None,
    ) -> Puzzle:
        """Make a new puzzle on `skill`, or else on the skill that the player most needs."""
        _check_takes(rules)
        kind = _kind_chosen(rules, ask, skill)
        forms = await skills.forms(self._db, caller.user_id)
        recent = await store.recent(self._db, caller.user_id, _NOT_REPEATED)
        if not skill:
            offered = skills_on_offer(rules, ask, {*forms, *await self._met(caller.user_id)})
            skill = next_skill(offered, forms, recent[0].skill if recent else None)
        ask = ask or (Ask.WINNER if skill is Skill.WHO_STARTS else Ask.MOVE)
        tier, seen = forms.get(skill, Form()).tier, [puzzle.position for puzzle in recent]
        draw = partial(position_for, skill, tier, rules, ask, seen, self._rng)
        position = await in_lane(QUICK, draw)
        return await store.create(self._db, caller, kind, position, ask=ask)

    async def _met(self, user_id: int) -> list[Skill]:
        """The skills of the games that a player has played, and of the lessons they have begun."""
        played = {record.variant for record in await records.of_player(self._db, user_id, None)}
        studied = {LESSONS[lesson].skill for lesson, _ in await lessons.solved(self._db, user_id)}
        return [skill for skill in Skill if skill in played or skill in studied]

    async def _practised(self, caller: Caller, puzzle: Puzzle) -> Form | None:
        """How the player stands at the puzzle's skill, if `Practise` led to that puzzle."""
        if puzzle.kind is not PuzzleKind.WEAK_SKILL:
            return None
        return (await skills.forms(self._db, caller.user_id)).get(puzzle.skill)

    async def following(self, caller: Caller, previous: Puzzle) -> Puzzle:
        """The next personal puzzle, which keeps whatever the player chose for the last."""
        form = await self._practised(caller, previous)
        if form and form.is_weak:
            return await self.personal(caller, None, skill=previous.skill)
        if previous.kind is PuzzleKind.CHOSEN_RULES:
            return await self.personal(caller, previous.position.rules.undealt, previous.ask)
        ask = previous.ask if previous.kind is PuzzleKind.CHOSEN_ASK else None
        return await self.personal(caller, None, ask)

    @retrying
    async def daily(self, caller: Caller) -> Puzzle:
        """Today's puzzle. Each server has its own, so nobody can learn the answer elsewhere."""
        now = self._now()
        day = await days.today(self._db, caller.guild_id, now)
        puzzle = await store.daily(self._db, caller, day.date)
        if puzzle:
            return puzzle
        past = await store.past_dailies(self._db, caller, DAYS_NOT_REPEATED)
        position = daily_position(self._rng, past)  # This is too quick to need a lane.
        follows = await days.last_needed(self._db, caller.guild_id, now)
        return await store.create(self._db, caller, PuzzleKind.DAILY, position, day, follows)

    async def set_day(self, caller: Caller, hour: int | None, timezone: str | None) -> None:
        """Change when a server's day starts. An hour or zone that is None stays as it was."""
        assert caller.guild_id
        zone = None if timezone is None else await asyncio.to_thread(zones.zone_named, timezone)
        if timezone is not None and not zone:
            cause = Cause.UNCLEAR_ZONE if zones.cities_for(timezone) else Cause.UNKNOWN_ZONE
            raise Refusal(cause, text=timezone)
        await days.change_calendar(self._db, caller.guild_id, self._now(), hour, zone)

    async def schedule(self, caller: Caller) -> None:
        """Post the daily puzzle in the caller's channel today, and on every day from now on."""
        puzzle = await self.daily(caller)
        assert caller.guild_id and puzzle.day
        card = posts.wanting_card(puzzle.id, caller.channel_id, caller.language)
        await schedules.start(self._db, caller, puzzle.day, card)

    async def calendar(self, caller: Caller) -> Calendar:
        return await calendars.of(self._db, caller.guild_id)

    async def unschedule(self, caller: Caller) -> bool:
        """Stop a channel's schedule, and return whether it had one."""
        return await schedules.stop(self._db, caller.channel_id)

    async def schedule_has_lapsed(self, caller: Caller) -> bool:
        """Whether the bot gave up this channel's schedule. Once a moderator is told, it forgets."""
        has_lapsed = await schedules.has_lapsed(self._db, caller.channel_id)
        if has_lapsed and caller.is_moderator:
            await schedules.forget_lapse(self._db, caller.channel_id)
        return has_lapsed

    async def set(
        self, caller: Caller, position: Position, ask: Ask = Ask.MOVE, sealed: bool = False
    ) -> Puzzle:
        position = with_takes_drawn(position, self._rng, needs_choice=ask is Ask.MOVE)
        if ask is Ask.MOVE:
            _check_takes(position.rules)
        # The gate comes first, because even the refusal below says who wins.
        await self._gate.check(caller, Spoiler(position, Typed.PUZZLE))
        if ask is Ask.MOVE and not offers_a_choice(position):
            raise Refusal(Cause.EVERY_MOVE_WINS if solver.is_won(position) else Cause.NO_MOVE_WINS)
        now = self._now()
        # A channel has one card of a puzzle, and two sealed ones would hold up each other's Reveal.
        asked = position, ask, caller.user_id if sealed else None
        for earlier in await store.set_since(self._db, caller.channel_id, now - days.DAY):
            if (earlier.position, earlier.ask, earlier.setter_id) == asked:
                return earlier
        return await store.create(
            self._db, caller, PuzzleKind.SET, position, now=now, ask=ask, sealed=sealed
        )

    async def has_answered(self, caller: Caller, puzzle: Puzzle) -> bool:
        return await store.has_attempted(self._db, puzzle.id, caller.user_id)

    async def answer(self, caller: Caller, puzzle: Puzzle, given: tuple[int, ...]) -> Answer:
        """Count an answer, which is the numbers of a move or, if it asks who wins, just a side."""
        position, user_id = puzzle.position, caller.user_id
        if puzzle.ask is Ask.WINNER:
            is_right = solver.is_won(position) == (given == (0,))
        else:
            is_right = not solver.is_won(position.play(position.variant.move_of(*given)))
        if puzzle.kind.is_shared and not puzzle.is_sealed:  # A sealed puzzle gives no verdict.
            await self._gate.check(caller, Spoiler(position, puzzle))
        if puzzle.day and puzzle.day != (await self.today(caller)).date:
            return Answer(is_late=True)
        if puzzle.is_revealed:  # Its card shows the solution, so answers no longer count.
            return Answer()
        skill = None if puzzle.kind.is_shared else puzzle.skill
        is_first = await store.attempt(self._db, puzzle.id, user_id, is_right, given, skill)
        if not puzzle.day:
            return Answer(is_first, practised=await self._practised(caller, puzzle))
        streak = await store.streak(self._db, user_id, caller.guild_id, puzzle.day)
        return Answer(is_first, streak=streak)

    async def reveal(self, caller: Caller, puzzle: Puzzle) -> Puzzle:
        if not puzzle.is_sealed:
            raise Refusal(Cause.ALREADY_REVEALED)
        if caller.user_id != puzzle.setter_id and not caller.is_moderator:
            raise Refusal(Cause.NOT_YOURS_TO_REVEAL)
        await self._gate.check(caller, Spoiler(puzzle.position, puzzle), public=True)
        if not await store.reveal(self._db, puzzle.id):
            raise Refusal(Cause.ALREADY_REVEALED)
        return await store.by_id(self._db, puzzle.id) or puzzle

    async def today(self, caller: Caller) -> Day:
        return await days.today(self._db, caller.guild_id, self._now())
