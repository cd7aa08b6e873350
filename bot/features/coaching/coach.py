"""Hints, explanations and reviews: who may have them, and what it costs."""

from dataclasses import dataclass

from bot.engine.analysis import Assessment, Judgement, Verdict, assess, judge
from bot.engine.game import side_of
from bot.engine.levels import Level
from bot.engine.position import AnyMove, Position
from bot.engine.review import losing_move
from bot.engine.skills import Skill, skill_of
from bot.features.play.matches import Matches, check_turn, side_in
from bot.policy.gate import Gate
from bot.policy.refusals import Cause, Refusal
from bot.policy.spoiler import Spoiler
from bot.storage import matches as store
from bot.storage.database import Database
from bot.storage.models import Caller, Match, Terms


@dataclass(frozen=True, slots=True)
class Explanation:
    match: Match
    number: int
    judgement: Judgement
    lost_at: int | None = None  # If the game was already lost, the move that lost it.


def missed_win(match: Match) -> Assessment | None:
    """The position in which a decided game's loser went wrong, if they ever had a win."""
    game, loser = match.game, int(match.winner == 0)
    number = losing_move(game, loser)
    if number:
        return assess(game.rewound(number - 1).position)
    final = assess(game.position)  # They may have resigned with a win in hand.
    return final if final.is_won and game.turn == loser else None


@dataclass(frozen=True, slots=True)
class Slip:
    """Where a game or a puzzle was lost."""

    position: Position
    skill: Skill
    move: AnyMove | None = None  # It is None if they made no mistake, but stopped playing.
    number: int | None = None
    could_win: bool = True  # If they never could, `position` is the start.


def slip_in(match: Match) -> Slip:
    missed = missed_win(match)
    if match.is_choosing or not missed:
        start = match.game.start
        return Slip(start, skill_of(start, asks_winner=True), could_win=False)
    number = losing_move(match.game, int(match.winner == 0))
    move = match.game.moves[number - 1] if number else None
    return Slip(missed.position, skill_of(missed.position), move, number)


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

    async def explain(self, caller: Caller, match: Match, number: int | None) -> Explanation:
        """Judge a move: by default the caller's last or, if they have none, the game's."""
        game, side = match.game, match.side_of(caller.user_id)
        _check_hints_allowed(match)
        if not game.moves:
            raise Refusal(Cause.NO_MOVE_YET, match)
        if number is None:
            number = (side is not None and game.last_move_by(side)) or len(game.moves)
        if not 1 <= number <= len(game.moves):
            raise Refusal(Cause.NO_SUCH_MOVE, match)
        judgement = judge(game.rewound(number - 1).position, game.moves[number - 1])
        if match.is_live and side is not None:
            spoiler = Spoiler(judgement.before.position, match, judgement.after.position)
            await self._assist(caller, match, side, spoiler)
        lost = judgement.verdict is Verdict.ALREADY_LOST
        lost_at = losing_move(game.rewound(number), side_of(number)) if lost else None
        return Explanation(match, number, judgement, lost_at=lost_at)

    async def game_to_review(self, caller: Caller, match_id: int | None) -> Match:
        """A finished game: by default the caller's latest here."""
        if match_id is not None:
            match = await self._matches.get(match_id)
            is_at_hand = caller.channel_id == match.channel_id or caller.user_id in match.players
            if not is_at_hand and not await self._matches.is_taught_by(caller, match):
                raise Refusal(Cause.NOT_YOURS_TO_REVIEW)
        else:
            latest = await self._matches.latest(caller)
            if not latest:
                raise Refusal(Cause.NOTHING_TO_REVIEW)
            match = await store.last_finished_of(self._db, caller) or latest
        if match.is_live:
            raise Refusal(Cause.STILL_LIVE, match)
        return match

    async def recent_games(self, caller: Caller) -> list[Match]:
        return await store.finished_of(self._db, caller.user_id, limit=25)

    async def retry(self, caller: Caller, match_id: int, number: int) -> Match:
        """A new game against the perfect bot, from before a move whose answer was shown."""
        match = await self.game_to_review(caller, match_id)
        position = match.game.rewound(number - 1).position
        return await self._matches.play_bot(caller, Terms.retrying(position), Level.PERFECT)

    async def _assist(self, caller: Caller, match: Match, side: int, spoiler: Spoiler) -> None:
        """Mark a player as assisted, unless the gate would refuse them the help."""
        if not match.assisted[side]:
            await self._gate.check(caller, spoiler)
            await self._db.write(store.assisting(match.id, caller.user_id))
