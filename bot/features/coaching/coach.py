"""Hints, explanations and reviews: who may have them, and what it costs."""

import zlib
from dataclasses import dataclass

from bot.engine.analysis import Assessment, assess
from bot.engine.crux import Crux
from bot.engine.levels import Level
from bot.engine.position import AnyMove, Position
from bot.engine.skills import Skill, skill_of
from bot.features.play.matches import Matches, check_turn, own_side, side_in
from bot.policy.gate import Gate
from bot.policy.refusals import Cause, Refusal
from bot.policy.spoiler import Spoiler
from bot.storage import classes
from bot.storage import matches as store
from bot.storage.database import Database
from bot.storage.models import Caller, Match, Terms


@dataclass(frozen=True, slots=True)
class Slip:
    """Where a game or a puzzle was lost."""

    position: Position
    skill: Skill
    move: AnyMove | None = None  # It is None if they made no mistake, but stopped playing.
    number: int | None = None
    # If they missed no winning move, `position` is the start, or the end if they were winning.
    missed_a_win: bool = True
    was_winning: bool = False  # They stopped on the other player's turn, with a forced win.


def slip_in(match: Match, player: Caller) -> Slip:
    """Where a game was lost. Raises Refusal unless the caller played in it."""
    own_side(match, player)
    crux, start = Crux(match.game, match.winner), match.game.start
    if crux.was_given_up and not crux.number and not match.is_choosing:
        return Slip(crux.position, skill_of(crux.position), missed_a_win=False, was_winning=True)
    if match.is_choosing or not crux.number:
        return Slip(start, skill_of(start, asks_winner=True), missed_a_win=False)
    move = None if crux.was_given_up else match.game.moves[crux.number - 1]
    return Slip(crux.position, skill_of(crux.position), move, crux.number)


def fingerprint(match: Match, number: int) -> int:
    """A number that changes if the moves up to this one are taken back and played otherwise."""
    return zlib.crc32(str([tuple(move) for move in match.game.moves[:number]]).encode())


def _check_hints_allowed(match: Match) -> None:
    if match.is_live and not match.hints:
        raise Refusal(Cause.HINTS_OFF, match)


class Coach:
    def __init__(self, db: Database, matches: Matches, gate: Gate) -> None:
        self._db = db
        self._matches = matches
        self._gate = gate

    async def hint(self, caller: Caller, match: Match) -> Assessment:
        side_in(match, caller)
        _check_hints_allowed(match)
        side = check_turn(match, caller)
        await self._assist(caller, match, side, Spoiler(match.game.position, match))
        return assess(match.game.position)

    async def game_to_explain(self, caller: Caller) -> Match:
        """The caller's latest game here or, for a spectator, the one last moved in."""
        own = await self._matches.latest(caller)
        if own:
            return own
        watched = await store.last_moved_in(self._db, caller.channel_id)
        if watched:
            return await self._matches.get(watched.id)
        raise Refusal(Cause.NO_MOVES_HERE)

    async def move_to_explain(
        self, caller: Caller, match: Match, number: int | None, seen: int | None = None
    ) -> int:
        """Return a move's number: by default the caller's last or, with none, the game's.

        `seen` is the `fingerprint` that the move had on the card that was pressed.
        """
        game, side = match.game, match.side_of(caller.user_id)
        _check_hints_allowed(match)
        if not game.moves:
            raise Refusal(Cause.NO_MOVE_YET, match)
        if number is None:
            number = (side is not None and game.last_move_by(side)) or len(game.moves)
        if not 1 <= number <= len(game.moves):
            raise Refusal(Cause.NO_SUCH_MOVE, match)
        if seen is not None and seen != fingerprint(match, number):
            raise Refusal(Cause.MOVED_ON)
        if match.is_live and side is not None:
            before, after = game.rewound(number - 1).position, game.rewound(number).position
            await self._assist(caller, match, side, Spoiler(before, match, after))
        return number

    async def game_to_review(self, caller: Caller, match: Match | None) -> Match:
        """Return the game if the caller may review it. By default it is their latest here."""
        if not match:
            latest = await self._matches.latest(caller)  # This ends it if its time has run out.
            match = await store.last_finished_of(self._db, caller) or latest
        if not match:
            raise Refusal(Cause.NOTHING_TO_REVIEW)
        is_at_hand = caller.channel_id == match.channel_id or caller.user_id in match.players
        if not is_at_hand and not await classes.taught(self._db, caller.user_id, match):
            raise Refusal(Cause.NOT_YOURS_TO_REVIEW)
        if match.is_live:
            raise Refusal(Cause.STILL_LIVE, match)
        return match

    async def recent_games(self, caller: Caller) -> list[Match]:
        return await store.finished_of(self._db, caller.user_id, limit=25)

    async def retry(self, caller: Caller, match: Match, number: int) -> Match:
        """A new game against the perfect bot, from before a move whose answer was shown."""
        await self.game_to_review(caller, match)
        position = match.game.rewound(number - 1).position
        return await self._matches.play_bot(caller, Terms.retrying(position), Level.PERFECT)

    async def _assist(self, caller: Caller, match: Match, side: int, spoiler: Spoiler) -> None:
        """Mark a player as assisted, unless the gate would refuse them the help."""
        if not match.assisted[side]:
            await self._gate.check(caller, spoiler)
            await self._db.write(store.assisting(match.id, caller.user_id))
