"""The spoiler gate, which decides whether the bot may say who wins a position.

There are three rules, and docs/commands.md gives them as players know them. They keep honest people
honest, and no more: anyone can work out a nim-sum, or ask elsewhere.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.engine.position import Position, shape
from bot.engine.rules import Ending, Rules
from bot.policy.days import DAY
from bot.policy.refusals import Cause, HeldBack
from bot.policy.spoiler import Source, Spoiler, Typed
from bot.storage import matches, puzzles, stakes
from bot.storage.database import Database
from bot.storage.models import Caller, Match, Puzzle, PuzzleKind
from bot.storage.stakes import Seat, Stake, StakeKind

SEAL_LIFE = 7 * DAY  # A seal must end, because nobody can reveal a card that has been deleted.
SET_LIFE = DAY


class Gate:
    def __init__(self, db: Database, now: Callable[[], float]) -> None:
        self._db = db
        self._now = now

    async def check(self, caller: Caller, spoiler: Spoiler, *, public: bool = False) -> list[int]:
        """Raise HeldBack unless the caller may have this answer, or with `public` post it.

        A private analysis marks them as assisted in their live games by its rules, and the ids of
        those games are returned. A refusal marks nothing.
        """
        seats = await stakes.seats_of(self._db, caller.user_id)
        await self._not_while_playing_without_hints(seats, spoiler.source)
        await self._not_at_an_open_puzzle(caller, spoiler)
        if public:
            await self._nothing_at_stake_in_public(caller, spoiler)
        elif spoiler.source is Typed.ANALYSIS:
            return await self._mark_assisted(seats, spoiler.about)
        return []

    async def check_move(self, caller: Caller, match: Match) -> None:
        """Rule 1 for a game against the bot from chosen heaps, in which each reply is an answer.

        A class's games go on regardless: their heaps are the teacher's choice, not the player's.
        """
        if match.level and not match.is_dealt and not match.class_id:
            seats = await stakes.seats_of(self._db, caller.user_id)
            others = [seat for seat in seats if seat.id != match.id]
            await self._not_while_playing_without_hints(others, Typed.START)

    async def check_opening(self, caller: Caller, match: Match) -> None:
        """Rules 1 and 3 for the bot's opening move, when its opponent chooses to go second."""
        await self.check_move(caller, match)
        if match.level and not match.is_dealt:
            spoiler = Spoiler(match.game.start, Typed.START)
            await self._nothing_at_stake_in_public(caller, spoiler, own_game=match.id)

    async def plays_without_hints(self, user_id: int) -> bool:
        return not all(seat.has_hints for seat in await stakes.seats_of(self._db, user_id))

    async def _not_while_playing_without_hints(self, seats: list[Seat], source: Source) -> None:
        """Rule 1: such a player gets answers only about what the bot dealt them."""
        for seat in seats:
            if not seat.has_hints and not _was_dealt_apart(source, seat):
                board = await stakes.board_of(self._db, seat.id)
                raise HeldBack(Cause.PLAYING_WITHOUT_HINTS, seat, board)

    async def _not_at_an_open_puzzle(self, caller: Caller, spoiler: Spoiler) -> None:
        """Rule 2: an open puzzle's position gets no answer in its server or DM."""
        source, now = spoiler.source, self._now()
        if isinstance(source, Puzzle) and not source.kind.is_shared:
            return
        at_stake = await stakes.sealed(self._db, caller, now - SEAL_LIFE, caller.user_id)
        for daily in await stakes.daily(self._db, caller, now):
            if not await puzzles.has_answered(self._db, daily.id, caller.user_id):
                at_stake.append(daily)
        if source is not Typed.ANALYSIS:
            spoiler = replace(spoiler, reaches=None)
        one_move_on = source in (Typed.ANALYSIS, Typed.PUZZLE)
        await self._refuse(caller, Cause.PUZZLE_OPEN, _given_away(spoiler, at_stake, one_move_on))

    async def _nothing_at_stake_in_public(
        self, caller: Caller, spoiler: Spoiler, own_game: int | None = None
    ) -> None:
        """Rule 3: nothing public gives away a position at stake, or one a move on from it."""
        now = self._now()
        games = await stakes.games_without_hints(self._db, caller.channel_id)
        at_stake = [
            *await stakes.sealed(self._db, caller, now - SEAL_LIFE),
            *await stakes.daily(self._db, caller, now),
            *await stakes.set_openly(self._db, caller.channel_id, now - SET_LIFE),
            *(game for game in games if game.id != own_game),
        ]
        cause = Cause.OPENING_WOULD_SPOIL if spoiler.source is Typed.START else Cause.WOULD_SPOIL
        await self._refuse(caller, cause, _given_away(spoiler, at_stake, one_move_on=True))

    async def _mark_assisted(self, seats: list[Seat], about: Position | Rules) -> list[int]:
        rules = _normal(about if isinstance(about, Rules) else about.rules)
        helped = [seat for seat in seats if _is_played_by(rules, seat.start)]
        for seat in helped:
            if not seat.is_assisted:
                await matches.mark_assisted(self._db, seat.id, seat.side)
        return [seat.id for seat in helped]

    async def _refuse(self, caller: Caller, cause: Cause, spoiled: list[Stake]) -> None:
        """Raise HeldBack if anything would be spoiled, naming whichever ends last."""
        if not spoiled:
            return
        stake = max(spoiled, key=lambda stake: _end_of(stake) or math.inf)
        if stake.kind is StakeKind.GAME:
            address = await stakes.board_of(self._db, stake.id)
        else:
            address = await stakes.card_of(self._db, stake.id, caller)
        raise HeldBack(cause, stake, address, _end_of(stake))


def _was_dealt_apart(source: Source, seat: Seat) -> bool:
    """Whether the bot dealt this to the player in that seat, and apart from the seat's own game."""
    if isinstance(source, Puzzle):
        return source.kind is not PuzzleKind.SET
    if not isinstance(source, Match):
        return False
    # Every game of a round has the same start, and a latecomer can be paired into it twice.
    is_same_deal = source.id == seat.id or (source.class_id, source.round) == seat.class_round
    return source.is_dealt and seat.user_id in source.players and not is_same_deal


def _given_away(spoiler: Spoiler, at_stake: Iterable[Stake], one_move_on: bool) -> list[Stake]:
    """The stakes that an answer is about or, with `one_move_on`, that it is a move on from."""
    about = spoiler.about
    if isinstance(about, Rules):
        rules = _normal(about)
        limited = [stake for stake in at_stake if Rules() not in (rules, stake.position.rules)]
        return [stake for stake in limited if _is_played_by(rules, stake.position)]
    rules, variant = _normal(about.rules), about.variant
    asked = Position(about.heaps, rules)
    near = (0, 1) if one_move_on and not asked.is_over else (0,)
    same_game = [stake for stake in at_stake if stake.position.rules.variant == rules.variant]
    spoiled = [stake for stake in same_game if variant.moves_to(stake.position, asked) in near]
    if spoiler.reaches:
        reached = Position(spoiler.reaches.heaps, rules)
        spoiled += [stake for stake in same_game if variant.moves_to(stake.position, reached) == 0]
    return [stake for stake in spoiled if _can_hold(stake, spoiler.source)]


def _can_hold(stake: Stake, source: Source) -> bool:
    """A puzzle never holds its own verdict, and only what began before it holds its Reveal.

    Otherwise anyone could stall a Reveal, by starting something at the same position.
    """
    if not isinstance(source, Puzzle):
        return True
    if stake.kind is StakeKind.GAME:
        return stake.time <= (source.created or 0)
    # The one answer that a sealed puzzle gives is its Reveal.
    return stake.id < source.id if source.is_sealed else stake.id != source.id


def _end_of(stake: Stake) -> float | None:
    """When a puzzle stops being at stake, at the latest. Nobody can tell that of a game."""
    life = {StakeKind.SEALED: SEAL_LIFE, StakeKind.SET: SET_LIFE, StakeKind.DAILY: 0}
    return stake.time + life[stake.kind] if stake.kind in life else None


def _normal(rules: Rules) -> Rules:
    """The same rules with the normal ending, which is how stakes are read."""
    return replace(rules, ending=Ending.NORMAL)


def _is_played_by(rules: Rules, position: Position) -> bool:
    """Takes too big for its heaps make no difference. A sum is played by each heap's takes."""
    own = position.rules
    if own.variant != rules.variant:
        return False
    if own.is_sum or rules.is_sum:
        return rules.is_limited and set(rules.takes) <= set(own.takes)
    return own == rules or shape(Position(position.heaps, rules)) == shape(position)
