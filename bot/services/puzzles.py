"""Setting puzzles and judging answers."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from bot.nim import solver
from bot.nim.analysis import Judgement, Verdict, judge, offers_a_choice
from bot.nim.position import AnyMove, Position
from bot.nim.puzzles import DAILY_TIER, generate, tier_after
from bot.nim.rules import Rules
from bot.nim.variants import DEFAULT
from bot.services.gate import Gate, utc_day
from bot.services.refusals import Refusal, Why
from bot.services.retry import retrying
from bot.storage import puzzles as store
from bot.storage.database import Database
from bot.storage.models import Caller, Puzzle, PuzzleKind

_NOT_REPEATED = 50


@dataclass(frozen=True, slots=True)
class Answer:
    judgement: Judgement
    is_first: bool
    is_late: bool = False  # to the daily puzzle of an earlier day, which no longer scores


def _check_takes(rules: Rules | None) -> None:
    if rules and not rules.moves_matter:
        raise Refusal(Why.TAKES_MAKE_NO_PUZZLE)


class Puzzles:
    def __init__(self, db: Database, now: Callable[[], float], rng: Random) -> None:
        self._db = db
        self._now = now
        self._rng = rng
        self.gate = Gate(db, now)

    async def get(self, puzzle_id: int) -> Puzzle:
        if not (puzzle := await store.by_id(self._db, puzzle_id)):
            raise Refusal(Why.NO_SUCH_PUZZLE)
        return puzzle

    async def personal(self, caller: Caller, rules: Rules | None) -> Puzzle:
        """A new puzzle, harder for each few that the player has solved at the first attempt."""
        _check_takes(rules)
        variant = rules.variant if rules else DEFAULT
        tally = await store.personal_tally(self._db, caller.user_id, variant)
        recent = await store.recent_positions(self._db, caller.user_id, _NOT_REPEATED)
        position = generate(tier_after(tally.solved), self._rng, rules, recent)
        kind = PuzzleKind.PRACTICE if rules else PuzzleKind.PERSONAL
        return await store.create(self._db, caller, kind, position)

    async def todays(self, caller: Caller) -> Puzzle | None:
        """Each server has its own daily puzzle, so that nobody can learn the answer elsewhere."""
        return await store.daily(self._db, caller, self._today())

    async def daily(self, caller: Caller) -> Puzzle:
        async def attempt() -> Puzzle:
            return await self.todays(caller) or await store.create(
                self._db, caller, PuzzleKind.DAILY, generate(DAILY_TIER, self._rng), self._today()
            )

        return await retrying(attempt)

    async def set(self, caller: Caller, position: Position) -> Puzzle:
        _check_takes(position.rules)
        await self.gate.check(caller, [position])  # even a refusal below says who wins
        if not offers_a_choice(position):
            raise Refusal(Why.EVERY_MOVE_WINS if solver.is_won(position) else Why.NO_MOVE_WINS)
        return await store.create(self._db, caller, PuzzleKind.SET, position, now=self._now())

    async def answer(self, caller: Caller, puzzle: Puzzle, move: AnyMove) -> Answer:
        judgement = judge(puzzle.position, move)
        await self.gate.check(caller, [puzzle.position], answering=puzzle.id)
        if puzzle.day and puzzle.day != self._today():
            return Answer(judgement, is_first=False, is_late=True)
        solved = judgement.verdict is Verdict.WINNING
        return Answer(judgement, await store.attempt(self._db, puzzle.id, caller.user_id, solved))

    def _today(self) -> str:
        return utc_day(self._now())
