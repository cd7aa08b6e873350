"""The one gate that decides whether the bot may say who wins a position.

This half is what each route asks for, and `stakes` is what may not be given away. It keeps honest
people honest, and no more: anyone can work out a nim-sum, or ask elsewhere.
"""

import asyncio
import math
from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import replace

from bot.engine.position import Position, shape
from bot.engine.rules import Ending, Rules
from bot.policy.refusals import Cause, Refusal, Stake
from bot.policy.stakes import Audience, at_stake
from bot.storage import classes, matches, puzzles
from bot.storage.database import Database
from bot.storage.models import Caller, Match, Puzzle


def _either_ending(rules: Rules) -> Rules:
    return replace(rules, ending=Ending.NORMAL) if rules.misere else rules


def likeness(position: Position) -> Hashable:
    """Equal whatever the order of the heaps, the empty ones and the ending."""
    return shape(Position(position.heaps, _either_ending(position.rules)))


def _history(row: Match | Puzzle) -> list[Position]:
    if isinstance(row, Puzzle):
        return [row.position]
    return [row.game.position] if row.hints else list(row.game.positions())


class Giveaways:
    """Holds whatever is like one of a game's positions, or like what is one move on from them."""

    def __init__(self, positions: Iterable[Position]) -> None:
        self._known: set[Hashable] = set()
        self._to_follow: dict[Hashable, list[Position]] = {}
        for position in positions:
            self._known.add(likeness(position))
            for trace in _traces(position):
                self._to_follow.setdefault(trace, []).append(position)

    def __contains__(self, asked: Position) -> bool:
        # A class's long games have millions of moves, so only those that could match are made.
        for trace in _traces(asked):
            for near in self._to_follow.pop(trace, ()):
                self._known.update(likeness(near.variant.after(near, m)) for m in near.moves())
        return not asked.is_over and likeness(asked) in self._known


def _traces(position: Position) -> list[Hashable]:
    return [(position.rules.variant, trace) for trace in position.variant.traces(position)]


def _is_played_by(rules: Rules, start: Position) -> bool:
    """Takes that are too big for its heaps make no difference."""
    if start.rules.variant != rules.variant or _either_ending(start.rules) == Rules():
        return False
    return likeness(replace(start, rules=rules)) == likeness(start)


async def _touched(
    stakes: list[Stake], asked: Collection[Position], table: Rules | None
) -> list[Stake]:
    def touches(stake: Stake) -> bool:
        history = _history(stake.row)
        if table:
            return _is_played_by(table, history[0])
        return any(map(Giveaways(history).__contains__, asked))

    return await asyncio.to_thread(lambda: list(filter(touches, stakes))) if stakes else []


def _is(stake: Stake, kind: type[Match | Puzzle], row_id: int | None) -> bool:
    return isinstance(stake.row, kind) and stake.row.id == row_id


def _is_in_class_of(stake: Stake, match: Match) -> bool:
    return isinstance(stake.row, Match) and stake.row.class_id == match.class_id


def _came_first(stake: Stake, sealed: Puzzle) -> bool:
    if isinstance(stake.row, Puzzle):
        return stake.row.id < sealed.id
    return stake.row.created <= (sealed.created or 0)


def _cause(stake: Stake, audience: Audience) -> Cause:
    is_game = isinstance(stake.row, Match)
    if audience is Audience.REVEAL:
        return Cause.REVEAL_WOULD_SPOIL_GAME if is_game else Cause.REVEAL_WOULD_SPOIL_PUZZLE
    if audience is Audience.SHARE:
        return Cause.WOULD_SPOIL if is_game else Cause.PUZZLE_STILL_OPEN
    return (
        Cause.ON_YOUR_BOARD
        if stake.is_own
        else Cause.ON_ANOTHER_BOARD
        if is_game
        else Cause.ANSWER_FIRST
    )


class Gate:
    """Each check raises Refusal, or else marks the caller as assisted in any game that it helps."""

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
        """For a private answer. Gives the games in which it has just marked them.

        `shown` is what they typed, or the position of the puzzle that they are `answering`. For
        help `within` a game, only that game's start is asked about, and only if it was typed, or
        is a classmate's: the caller's own game may have the same start.
        """
        is_a_classmates = within and within.class_id and caller.user_id not in within.players
        if within and not (within.is_typed or is_a_classmates):
            return []
        stakes = await at_stake(self._db, caller, self._now(), Audience.ASKER)
        stakes = [stake for stake in stakes if not _is(stake, Puzzle, answering)]
        if within:
            shown = [within.game.start]
            stakes = [stake for stake in stakes if not _is(stake, Match, within.id)]
            if not within.is_typed:
                stakes = [s for s in stakes if s.is_own and _is_in_class_of(s, within)]
            elif not within.is_live and await self.took_part(caller, within):
                stakes = [s for s in stakes if s.is_own or isinstance(s.row, Puzzle)]
        return await self._pass(caller, await _touched(stakes, shown, None), Audience.ASKER)

    async def check_table(self, caller: Caller, rules: Rules, public: bool) -> list[Match]:
        """A table solves whatever is played by its rules. Plain Nim's gives little away."""
        if _either_ending(rules) == Rules():
            return []
        audience = Audience.SHARE if public else Audience.ASKER
        stakes = await at_stake(self._db, caller, self._now(), audience)
        return await self._pass(caller, await _touched(stakes, (), rules), audience)

    async def check_shareable(
        self, caller: Caller, shown: Collection[Position], revealing: int | None = None
    ) -> None:
        """For what a public message is about. `revealing` is the id of its sealed puzzle."""
        audience = Audience.REVEAL if revealing else Audience.SHARE
        stakes = await at_stake(self._db, caller, self._now(), audience)
        if revealing and (sealed := await puzzles.by_id(self._db, revealing)):
            # Or anyone could stall a Reveal, by starting something at the same position.
            stakes = [stake for stake in stakes if stake.is_own or _came_first(stake, sealed)]
        await self._pass(caller, await _touched(stakes, shown, None), audience)

    async def took_part(self, caller: Caller, match: Match) -> bool:
        """Whether the caller played in the game, or taught its class."""
        user_id = caller.user_id
        return user_id in match.players or await classes.taught(self._db, user_id, match)

    async def _pass(self, caller: Caller, touched: list[Stake], audience: Audience) -> list[Match]:
        helped = []
        for stake in sorted(touched, key=lambda stake: -(stake.until or math.inf)):  # last to end
            row = stake.row
            if isinstance(row, Puzzle):
                card = await puzzles.newest_card(self._db, row.id, caller.channel_id)
                raise Refusal(_cause(stake, audience), stake=stake._replace(card=card))
            if not row.hints:
                raise Refusal(_cause(stake, audience), row, stake=stake)
            helped += [] if row.assisted[row.players.index(caller.user_id)] else [row]
        for match in helped:
            await matches.mark_assisted(self._db, match.id, match.players.index(caller.user_id))
        return helped
