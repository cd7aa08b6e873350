"""The spoiler gate, which decides whether the bot may say who wins a position.

docs/commands.md gives its three rules as players know them. They keep honest people honest, and no
more: anyone can work out a nim-sum, or ask elsewhere.
"""

import math
from collections.abc import Callable
from dataclasses import replace

from bot.engine.position import Position, shape
from bot.engine.rules import Rules
from bot.policy.refusals import Cause, HeldBack
from bot.policy.spoiler import Source, Spoiler, Typed
from bot.storage import changes, matches, stakes
from bot.storage.database import Database
from bot.storage.models import Caller, Change, Match, Puzzle, PuzzleKind
from bot.storage.stakes import Stake

_MOST_FREE = 10_000


class Gate:
    def __init__(self, db: Database, now: Callable[[], float]) -> None:
        self._db = db
        self._now = now
        # These people are in no game without hints, so their moves need no look at the database.
        self._free: set[int] = set()
        changes.watch(db, self._committed)

    def _committed(self, committed: list[Change]) -> None:
        if len(self._free) > _MOST_FREE or any(change.event == "no hints" for change in committed):
            self._free = set()

    async def check(
        self, caller: Caller, spoiler: Spoiler, *, public: bool = False, own_game: int | None = None
    ) -> list[int]:
        """Raise HeldBack unless the caller may see this solution or, with `public`, post it.

        A private analysis marks them as assisted in their live games by the same rules, and the
        ids of those games are returned. The game whose id is `own_game` is not taken into account.
        """
        games = await self._check_own_games(caller, spoiler.source, own_game)
        at_stake = await stakes.around(self._db, caller, self._now(), public=public)
        at_stake = [stake for stake in at_stake if (stake.kind, stake.id) != ("game", own_game)]
        await self._refuse(caller, Cause.PUZZLE_OPEN, _rule_2(at_stake, spoiler))
        if public:
            is_opening = spoiler.source is Typed.START
            cause = Cause.OPENING_WOULD_SPOIL if is_opening else Cause.WOULD_SPOIL
            await self._refuse(caller, cause, _rule_3(at_stake, spoiler))
        if public or spoiler.source is not Typed.ANALYSIS:
            return []
        helped = [game.id for game in games if _is_played_by(spoiler.rules, game.position)]
        if helped:
            await self._db.write(*(matches.assisting(each, caller.user_id) for each in helped))
        return helped

    async def check_start(self, caller: Caller, match: Match) -> None:
        """Check a game that is beginning. If the bot has opened it, that move is public."""
        if _bot_solves_typed_heaps(match):
            spoiler = Spoiler(match.game.start, Typed.START)
            await self.check(caller, spoiler, public=bool(match.game.moves), own_game=match.id)

    async def check_move(self, caller: Caller, match: Match) -> None:
        """Apply rule 1 to a move, since a game without hints may have begun after this one."""
        free = self._free  # If a game begins during the check, this set is no longer used.
        if _bot_solves_typed_heaps(match) and caller.user_id not in free:
            await self._check_own_games(caller, Typed.START, match.id)
            if match.hints:
                free.add(caller.user_id)

    async def plays_without_hints(self, user_id: int) -> bool:
        return any(game.holds_caller for game in await stakes.games_of(self._db, user_id))

    async def _check_own_games(
        self, caller: Caller, source: Source, but: int | None
    ) -> list[Stake]:
        games = [game for game in await stakes.games_of(self._db, caller.user_id) if game.id != but]
        await self._refuse(caller, Cause.PLAYING_WITHOUT_HINTS, _rule_1(games, source, caller))
        return games

    async def _refuse(self, caller: Caller, cause: Cause, spoiled: list[Stake]) -> None:
        """Raise HeldBack if anything would be spoiled, naming whichever ends last."""
        if spoiled:
            stake = max(spoiled, key=lambda stake: stake.ends or math.inf)
            raise HeldBack(cause, stake, await stakes.address_of(self._db, stake, caller))


def _rule_1(own_games: list[Stake], source: Source, caller: Caller) -> list[Stake]:
    """While you play without hints, you get solutions only for what the bot dealt you."""
    if isinstance(source, Puzzle) and source.kind is not PuzzleKind.SET:
        return []
    without_hints = [game for game in own_games if game.holds_caller]
    if isinstance(source, Match) and source.is_dealt and caller.user_id in source.players:
        # It must be another deal: not the same game, nor an earlier one of the same class round.
        return [game for game in without_hints if game.position.heaps == source.game.start.heaps]
    return without_hints


def _rule_2(at_stake: list[Stake], spoiler: Spoiler) -> list[Stake]:
    """An open puzzle's position is not solved for anyone in its server or DM."""
    source = spoiler.source
    if isinstance(source, Puzzle):
        if not source.kind.is_shared:
            return []
        # The attempt has been counted by now, so the move that was tried cannot hold its verdict.
        spoiler = replace(spoiler, reaches=None)
    puzzles = [stake for stake in at_stake if stake.holds_caller]
    return _given_away(puzzles, spoiler, one_move_on=source in (Typed.ANALYSIS, Typed.PUZZLE))


def _rule_3(at_stake: list[Stake], spoiler: Spoiler) -> list[Stake]:
    """No public message solves a position at stake, or one that is a move on from it."""
    return _given_away(at_stake, spoiler, one_move_on=True)


def _bot_solves_typed_heaps(match: Match) -> bool:
    """Whether the bot's replies would show how to play from heaps that its opponent chose."""
    return bool(match.level) and not match.is_dealt and not match.class_id


def _given_away(at_stake: list[Stake], spoiler: Spoiler, *, one_move_on: bool) -> list[Stake]:
    """Return the stakes whose position this solves or, with `one_move_on`, is one move after."""
    rules = spoiler.rules
    alike = [stake for stake in at_stake if stake.position.rules.variant == rules.variant]
    if isinstance(spoiler.about, Rules):
        is_plain_nim = rules == Rules()  # Its table is only a grid of nim-sums.
        return [each for each in alike if not is_plain_nim and _is_played_by(rules, each.position)]
    asked = Position(spoiler.about.heaps, rules)
    moves_to = asked.variant.moves_to
    too_near = (0, 1) if one_move_on and not asked.is_over else (0,)
    spoiled = [stake for stake in alike if moves_to(stake.position, asked) in too_near]
    if spoiler.reaches:
        reached = Position(spoiler.reaches.heaps, rules)
        spoiled += [stake for stake in alike if moves_to(stake.position, reached) == 0]
    return [stake for stake in spoiled if _can_hold(stake, spoiler.source)]


def _can_hold(stake: Stake, source: Source) -> bool:
    """Whether this stake may hold back a solution from that source.

    A puzzle never holds its own verdict. Only something older can hold a Reveal or the daily's
    verdict. Otherwise anyone could block them, by starting something at the same position.
    """
    if not isinstance(source, Puzzle):
        return True
    if stake.kind == "game":
        return stake.began <= (source.created or 0)
    # A sealed puzzle gives no verdicts, so the gate is asked only about its Reveal.
    return stake.id < source.id if source.is_sealed or source.day else stake.id != source.id


def _is_played_by(rules: Rules, position: Position) -> bool:
    """Whether the position has these rules, ignoring takes that exceed its largest heap.

    A sum of games counts as having the takes of each of its heaps.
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
