"""The one gate that decides whether the bot may say who wins a position.

It keeps honest people honest, and no more: anyone can work out a nim-sum, or ask elsewhere.
"""

import asyncio
from collections.abc import Callable, Collection, Sequence
from typing import Protocol

from bot.engine.position import Position, shape
from bot.policy.days import DAY, utc_day
from bot.policy.refusals import Refusal, Why
from bot.storage import classes, matches, puzzles
from bot.storage.database import Database
from bot.storage.models import Caller, Match, Puzzle

_SEAL_LIFE = 30 * 24 * 3600  # or a deleted card, which nobody can reveal, would gate for ever
_SET_PUZZLE_LIFE = DAY


def _comes_later(puzzle: Puzzle, revealing: int | None) -> bool:
    """A puzzle set later cannot hold up a Reveal, or anyone could stall it by setting a copy."""
    return revealing is not None and not puzzle.day and puzzle.id >= revealing


async def _among(
    shown: Collection[Position], stakes: Sequence[Position], *, or_one_move_on: bool = False
) -> set[Position]:
    """The stakes that showing these positions would give away."""

    def search() -> set[Position]:
        shapes = {shape(position) for position in shown if not position.is_over}
        return {
            stake
            for stake in stakes
            if shape(stake) in shapes
            or (or_one_move_on and any(shape(stake.play(m)) in shapes for m in stake.moves()))
        }

    return await asyncio.to_thread(search) if stakes else set()


class HasGate(Protocol):
    @property
    def gate(self) -> "Gate": ...


class Gate:
    def __init__(self, db: Database, now: Callable[[], float]) -> None:
        self._db = db
        self._now = now

    async def check(
        self,
        caller: Caller,
        shown: Collection[Position],
        within: Match | None = None,
        answering: int | None = None,
    ) -> list[Match]:
        """Refuse, or else mark the caller as assisted where this helps, and give those games.

        `within` is the game that the positions come from, and `answering` a puzzle's id.
        """
        live = await matches.live_for(self._db, caller)
        own = [match for match in live if caller.user_id in match.players]
        looking_back = within and not within.is_live and await self.took_part(caller, within)
        others = [] if looking_back else [match for match in live if match not in own]
        now = self._now()
        unanswered = await puzzles.unanswered(self._db, caller, utc_day(now), now - _SEAL_LIFE)
        unsolved = [position for key, position in unanswered.items() if key != answering]
        boards = [match.game.position for match in own]
        spoilt = await _among(shown, boards + unsolved, or_one_move_on=True)
        helped = [match for match in own if match.game.position in spoilt]
        if strict := next((match for match in helped if not match.hints), None):
            raise Refusal(Why.ON_YOUR_BOARD, strict)
        if spoilt.intersection(unsolved):
            raise Refusal(Why.ANSWER_FIRST)
        if strict := await self._first_shown(shown, others):
            raise Refusal(Why.ON_ANOTHER_BOARD, strict)
        return [match for match in helped if await self._assist(match, caller)]

    async def check_shareable(
        self, caller: Caller, shown: Collection[Position], revealing: int | None = None
    ) -> None:
        """Refuse to show the channel what someone in it is still working on.

        `revealing` is the id of the sealed puzzle whose solution this is.
        """
        live = await matches.live_in(self._db, caller.channel_id)
        if match := await self._first_shown(shown, live):
            raise Refusal(Why.WOULD_SPOIL, match)
        now = self._now()
        daily = await puzzles.daily(self._db, caller, utc_day(now))
        posted = await puzzles.open_in(
            self._db, caller.channel_id, now - _SET_PUZZLE_LIFE, now - _SEAL_LIFE
        )
        positions = [p.position for p in (daily, *posted) if p and not _comes_later(p, revealing)]
        if await _among(shown, positions):
            raise Refusal(Why.PUZZLE_STILL_OPEN)

    async def took_part(self, caller: Caller, match: Match) -> bool:
        """Whether the caller played in the game, or taught its class."""
        user_id = caller.user_id
        return user_id in match.players or await classes.taught(self._db, user_id, match)

    async def _first_shown(self, shown: Collection[Position], live: list[Match]) -> Match | None:
        boards = {match.game.position: match for match in live}
        return next((boards[position] for position in await _among(shown, list(boards))), None)

    async def _assist(self, match: Match, caller: Caller) -> bool:
        side = match.players.index(caller.user_id)
        if not match.assisted[side]:
            await matches.mark_assisted(self._db, match.id, side)
        return not match.assisted[side]
