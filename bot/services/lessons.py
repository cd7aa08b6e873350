"""Judging the lessons' exercises, and keeping each player's place."""

from bot.nim import solver
from bot.nim.analysis import Judgement, Verdict, judge
from bot.nim.position import AnyMove, Position
from bot.storage import lessons as store
from bot.storage.database import Database
from bot.storage.models import Place


class Lessons:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def solved(self, user_id: int) -> list[Place]:
        """The latest last."""
        return await store.solved(self._db, user_id)

    async def try_move(
        self, user_id: int, place: Place, position: Position, move: AnyMove
    ) -> Judgement:
        judgement = judge(position, move)
        if judgement.verdict is Verdict.WINNING:
            await store.mark_solved(self._db, user_id, *place)
        return judgement

    async def try_side(self, user_id: int, place: Place, position: Position, side: int) -> bool:
        """Whether `side` is the one that can force a win."""
        if right := solver.is_won(position) == (side == 0):
            await store.mark_solved(self._db, user_id, *place)
        return right
