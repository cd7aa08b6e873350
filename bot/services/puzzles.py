"""Setting puzzles and judging answers."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from random import Random

from bot.nim import solver
from bot.nim.analysis import Judgement, Verdict, is_test, judge
from bot.nim.position import Move, Position
from bot.nim.puzzles import DAILY_TIER, Tier, generate, tier_after
from bot.nim.rules import Rules
from bot.services.refusals import Refusal, Why
from bot.storage import puzzles as store
from bot.storage.database import Database
from bot.storage.errors import Conflict
from bot.storage.models import Caller, Puzzle, PuzzleKind


@dataclass(frozen=True, slots=True)
class Answer:
    judgement: Judgement
    is_first: bool


def _generated(tier: Tier, rng: Random, rules: Rules | None = None) -> Position:
    if not (position := generate(tier, rng, rules)):
        raise Refusal(Why.TAKES_MAKE_NO_PUZZLE)
    return position


class Puzzles:
    def __init__(self, db: Database, now: Callable[[], float], rng: Random) -> None:
        self._db = db
        self._now = now
        self._rng = rng

    async def get(self, puzzle_id: int) -> Puzzle:
        if not (puzzle := await store.by_id(self._db, puzzle_id)):
            raise Refusal(Why.NO_SUCH_PUZZLE)
        return puzzle

    async def personal(self, caller: Caller, rules: Rules | None) -> Puzzle:
        """A new puzzle, harder for each few that the player has solved at the first attempt."""
        tally = await store.personal_tally(self._db, caller.user_id)
        position = _generated(tier_after(tally.solved), self._rng, rules)
        kind = PuzzleKind.PRACTICE if rules else PuzzleKind.PERSONAL
        return await store.create(self._db, caller, kind, position)

    async def daily(self, caller: Caller) -> Puzzle:
        """Each server has its own, so that nobody can learn the answer elsewhere first."""
        day = datetime.fromtimestamp(self._now(), UTC).date().isoformat()
        while not (puzzle := await store.daily(self._db, caller, day)):
            position = _generated(DAILY_TIER, self._rng)
            with suppress(Conflict):
                await store.create(self._db, caller, PuzzleKind.DAILY, position, day)
        return puzzle

    async def set(self, caller: Caller, position: Position) -> Puzzle:
        if not is_test(position):
            raise Refusal(Why.EVERY_MOVE_WINS if solver.is_won(position) else Why.NO_MOVE_WINS)
        return await store.create(self._db, caller, PuzzleKind.SET, position)

    async def answer(self, caller: Caller, puzzle: Puzzle, move: Move) -> Answer:
        judgement = judge(puzzle.position, move)
        solved = judgement.verdict is Verdict.WINNING
        return Answer(judgement, await store.attempt(self._db, puzzle.id, caller.user_id, solved))
