"""Judging the lessons' exercises, and keeping each player's place."""

from bot.engine import solver
from bot.engine.analysis import Judgement, Verdict, judge
from bot.engine.position import AnyMove, Position
from bot.storage import lessons as store
from bot.storage.database import Database
from bot.storage.models import Place


class Lessons:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def solved(self, user_id: int) -> list[Place]:
        """The latest last."""
        return await store.solved(self._db, user_id)

    async def bookmark(self, user_id: int) -> Place | None:
        """The exercise that they last opened or got wrong, unless they have solved one since."""
        return await store.bookmark(self._db, user_id)

    async def set_bookmark(self, user_id: int, place: Place) -> None:
        await store.set_bookmark(self._db, user_id, *place)

    async def try_move(
        self, user_id: int, place: Place, position: Position, move: AnyMove
    ) -> Judgement:
        judgement = judge(position, move)
        await self._record(user_id, place, judgement.verdict is Verdict.WINNING)
        return judgement

    async def try_side(self, user_id: int, place: Place, position: Position, side: int) -> bool:
        """Whether `side` is the one that can force a win."""
        return await self._record(user_id, place, solver.is_won(position) == (side == 0))

    async def try_value(self, user_id: int, place: Place, position: Position, value: int) -> bool:
        """Whether the position counts as a Nim heap of `value`."""
        return await self._record(user_id, place, solver.nim_sum(position) == value)

    async def _record(self, user_id: int, place: Place, right: bool) -> bool:
        await (store.mark_solved if right else store.set_bookmark)(self._db, user_id, *place)
        return right
