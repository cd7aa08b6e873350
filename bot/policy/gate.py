"""The spoiler gate, which decides whether the bot may say who wins a position.

It has three rules, each a function below, and docs/commands.md gives them as players know them.
They keep honest people honest, and no more: anyone can work out a nim-sum, or ask elsewhere.
"""

import math
from collections.abc import Callable
from dataclasses import replace

from bot.engine.position import Position, shape
from bot.engine.rules import Rules
from bot.policy.refusals import Cause, HeldBack
from bot.policy.spoiler import Source, Spoiler, Typed
from bot.storage import matches, stakes
from bot.storage.database import Database
from bot.storage.models import Caller, Match, Puzzle, PuzzleKind
from bot.storage.stakes import Seat, Stake


def _playing_without_hints(seats: list[Seat], source: Source) -> list[Seat]:
    """Rule 1: while you play without hints, you get answers only about what the bot dealt you."""
    if isinstance(source, Puzzle) and source.kind is not PuzzleKind.SET:
        return []
    held = [seat for seat in seats if not seat.has_hints]
    if not (isinstance(source, Match) and source.is_dealt):
        return held
    return [seat for seat in held if not _is_another_deal(source, seat)]


def _at_an_open_puzzle(at_stake: list[Stake], spoiler: Spoiler) -> list[Stake]:
    """Rule 2: an open puzzle's position gets no answer in its server or DM."""
    source = spoiler.source
    if isinstance(source, Puzzle) and not source.kind.is_shared:
        return []
    if source is not Typed.ANALYSIS:
        spoiler = replace(spoiler, reaches=None)
    puzzles = [stake for stake in at_stake if stake.holds_caller]
    return _given_away(puzzles, spoiler, one_move_on=source in (Typed.ANALYSIS, Typed.PUZZLE))


def _at_stake_in_public(at_stake: list[Stake], spoiler: Spoiler) -> list[Stake]:
    """Rule 3: nothing public gives away a position at stake, or one a move on from it."""
    return _given_away(at_stake, spoiler, one_move_on=True)


class Gate:
    def __init__(self, db: Database, now: Callable[[], float]) -> None:
        self._db = db
        self._now = now

    async def check(
        self, caller: Caller, spoiler: Spoiler, *, public: bool = False, own_game: int | None = None
    ) -> list[int]:
        """Raise HeldBack unless the caller may have this answer or, with `public`, post it.

        A private analysis marks them as assisted in their live games by its rules, and the ids of
        those games are returned. The game numbered `own_game` holds nothing back.
        """
        seats = await self._check_seats(caller, spoiler.source, own_game)
        at_stake = await stakes.around(self._db, caller, self._now(), public=public)
        at_stake = [stake for stake in at_stake if (stake.kind, stake.id) != ("game", own_game)]
        await self._refuse(caller, Cause.PUZZLE_OPEN, _at_an_open_puzzle(at_stake, spoiler))
        if public:
            is_opening = spoiler.source is Typed.START
            cause = Cause.OPENING_WOULD_SPOIL if is_opening else Cause.WOULD_SPOIL
            await self._refuse(caller, cause, _at_stake_in_public(at_stake, spoiler))
        if public or spoiler.source is not Typed.ANALYSIS:
            return []
        helped = [seat for seat in seats if _is_played_by(spoiler.rules, seat.start)]
        for seat in helped:
            if not seat.is_assisted:
                await self._db.write(matches.assisting(seat.id, caller.user_id))
        return [seat.id for seat in helped]

    async def check_move(self, caller: Caller, match: Match) -> None:
        """Apply rule 1 to a game against the bot from typed heaps, where each reply is an answer.

        A class's games go on regardless, because the player did not choose their heaps.
        """
        if match.level and not match.is_dealt and not match.class_id:
            await self._check_seats(caller, Typed.START, match.id)

    async def check_opening(self, caller: Caller, match: Match) -> None:
        """Check the bot's first move from typed heaps, when its opponent chooses to go second."""
        if match.level and not match.is_dealt:
            spoiler = Spoiler(match.game.start, Typed.START)
            await self.check(caller, spoiler, public=True, own_game=match.id)

    async def plays_without_hints(self, user_id: int) -> bool:
        return not all(seat.has_hints for seat in await stakes.seats_of(self._db, user_id))

    async def _check_seats(self, caller: Caller, source: Source, but: int | None) -> list[Seat]:
        seats = [seat for seat in await stakes.seats_of(self._db, caller.user_id) if seat.id != but]
        held = _playing_without_hints(seats, source)
        if held:
            board = await stakes.board_of(self._db, held[0].id)
            raise HeldBack(Cause.PLAYING_WITHOUT_HINTS, held[0], board)
        return seats

    async def _refuse(self, caller: Caller, cause: Cause, spoiled: list[Stake]) -> None:
        """Raise HeldBack if anything would be spoiled, naming whichever ends last."""
        if spoiled:
            stake = max(spoiled, key=lambda stake: stake.ends or math.inf)
            raise HeldBack(cause, stake, await stakes.address_of(self._db, stake, caller))


def _is_another_deal(match: Match, seat: Seat) -> bool:
    """Whether this is another game of that player's. All the games of a round are one deal."""
    is_same = match.id == seat.id or (match.class_id, match.round) == seat.round
    return seat.user_id in match.players and not is_same


def _given_away(at_stake: list[Stake], spoiler: Spoiler, *, one_move_on: bool) -> list[Stake]:
    """The stakes that an answer is about or, with `one_move_on`, that it is a move on from."""
    rules = spoiler.rules
    alike = [stake for stake in at_stake if stake.position.rules.variant == rules.variant]
    if isinstance(spoiler.about, Rules):
        # Plain Nim's table is only a grid of nim-sums, so it is never held.
        if rules == Rules():
            return []
        return [stake for stake in alike if _is_played_by(rules, stake.position)]
    asked = Position(spoiler.about.heaps, rules)
    moves_to, near = asked.variant.moves_to, (0, 1) if one_move_on and not asked.is_over else (0,)
    spoiled = [stake for stake in alike if moves_to(stake.position, asked) in near]
    if spoiler.reaches:
        reached = Position(spoiler.reaches.heaps, rules)
        spoiled += [stake for stake in alike if moves_to(stake.position, reached) == 0]
    return [stake for stake in spoiled if _can_hold(stake, spoiler.source)]


def _can_hold(stake: Stake, source: Source) -> bool:
    """Whether this stake may hold back an answer from that source.

    A puzzle never holds its own verdict. Only something older can hold a Reveal or the daily's
    verdict, or anyone could stall the one and break every streak with the other.
    """
    if not isinstance(source, Puzzle):
        return True
    if stake.kind == "game":
        return stake.began <= (source.created or 0)
    # The only answer that a sealed puzzle gives is its Reveal.
    return stake.id < source.id if source.is_sealed or source.day else stake.id != source.id


def _is_played_by(rules: Rules, position: Position) -> bool:
    """Whether these are a position's rules, apart from takes that are too big for it.

    A sum of games is played by the takes of each of its heaps.
    """
    own = position.rules
    if own.variant != rules.variant or own.takes == rules.takes:
        return own.variant == rules.variant
    if own.is_sum or rules.is_sum:
        return rules.is_limited and set(rules.takes) <= set(own.takes)
    if not (own.is_limited and rules.is_limited):
        return False
    largest = (max(position.heaps),)
    return shape(Position(largest, own)) == shape(Position(largest, rules))
