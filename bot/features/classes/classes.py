"""Running a class: who is in it, its rounds, and what its teacher may see."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from random import Random

from bot.engine.levels import Level
from bot.engine.position import Position
from bot.features.classes.mistakes import Mistake, commonest
from bot.features.classes.needs import Need, needs
from bot.features.classes.rounds import Pair, pair_round
from bot.features.play.clocks import ended
from bot.features.play.matches import Matches
from bot.policy.gate import Gate
from bot.policy.refusals import Cause, Refusal
from bot.policy.retry import retrying
from bot.policy.turns import in_lane
from bot.storage import classes as store
from bot.storage import matches, progress
from bot.storage.database import Database
from bot.storage.models import (
    CLASS_SIZE,
    Caller,
    ClassGame,
    Classroom,
    First,
    Match,
    Outcome,
    Terms,
)

# It returns the names of those who are still in the server, or None if Discord does not say.
FindMembers = Callable[[list[int]], Awaitable[Mapping[int, str] | None]]


@dataclass(frozen=True, slots=True)
class Progress:
    room: Classroom
    members: list[progress.Member]
    games: list[ClassGame]  # Those of every round, oldest first.
    needs: Mapping[int, Need]
    is_held: bool = False  # The teacher is playing without hints, so unfinished rounds are unseen.


@dataclass(frozen=True, slots=True)
class Paired:
    room: Classroom
    busy: list[int]  # They were left out because they are in another game.
    gone: list[int]  # They were left out because they have left the server.


def _size(games: list[Match]) -> int:
    """Estimate the work of going through these games, which chooses its lane."""
    return sum(len(match.game.moves) for match in games)


def _check_open(room: Classroom | None) -> Classroom:
    if not (room and room.is_live):
        raise Refusal(Cause.CLASS_CLOSED, room)
    return room


def check_teacher(room: Classroom, caller: Caller) -> None:
    """Raise Refusal unless the class is open, and the caller teaches it."""
    if _check_open(room).teacher_id != caller.user_id:
        raise Refusal(Cause.NOT_THE_TEACHER, room)


def check_can_end(room: Classroom, caller: Caller) -> None:
    if _check_open(room).teacher_id != caller.user_id and not caller.is_moderator:
        raise Refusal(Cause.NOT_YOURS_TO_END, room)


class Classes:
    def __init__(
        self, db: Database, matches: Matches, gate: Gate, now: Callable[[], float], rng: Random
    ) -> None:
        self._db = db
        self._matches = matches
        self._gate = gate
        self._now = now
        self._rng = rng

    @retrying
    async def open(self, teacher: Caller, terms: Terms) -> Classroom:
        """Open a class. If this teacher already has one here, return that, with its old terms."""
        if teacher.guild_id is None:
            raise Refusal(Cause.CLASS_IN_DM)
        room = await store.open_in(self._db, teacher.channel_id)
        if not room:
            place = teacher.guild_id, teacher.channel_id
            new = Classroom(0, *place, teacher.user_id, terms, self._now(), teacher.language)
            return await store.create(self._db, new)
        if room.teacher_id != teacher.user_id:
            raise Refusal(Cause.CLASS_ALREADY_OPEN, room)
        await store.mark_used(self._db, room.id, self._now())
        return room

    @retrying
    async def join(self, caller: Caller, class_id: int) -> Classroom:
        """Add the caller to the class. Joining again changes nothing."""
        room = _check_open(await store.by_id(self._db, class_id))
        if caller.user_id not in room.members:
            if len(room.members) >= CLASS_SIZE:
                raise Refusal(Cause.CLASS_FULL)
            await store.join(self._db, class_id, caller.user_id, self._now())
        return room

    async def leave(self, caller: Caller, class_id: int) -> None:
        if not await store.leave(self._db, class_id, caller.user_id):
            raise Refusal(Cause.NOT_A_MEMBER)

    async def pair(
        self, teacher: Caller, room: Classroom, number: int, find_members: FindMembers
    ) -> Paired:
        """Give each free member a game in round `number`, or latecomers one in the round before."""
        check_teacher(room, teacher)
        asked = list(room.members)
        present = await find_members(asked)
        gone = [] if present is None else [member for member in asked if member not in present]

        await self._begin(room, number, gone)
        room = await store.by_id(self._db, room.id) or room
        dealt = {player for game in room.games for player in game.players}
        return Paired(room, [m for m in asked if m not in dealt and m not in gone], gone)

    @retrying
    async def _begin(self, room: Classroom, number: int, gone: list[int]) -> None:
        free = await store.free_members(self._db, room)
        free = [member for member in free if member not in gone]
        # The class is read after `free`. If a double click has just paired everyone, the
        # teacher then hears that the round has begun, and not that nobody is free.
        room = _check_open(await store.by_id(self._db, room.id))
        if number != room.round + 1:
            raise Refusal(Cause.ROUND_BEGUN, room)
        if len(set(room.members) - set(gone)) < 2:
            raise Refusal(Cause.TOO_FEW_MEMBERS)
        if not free:
            raise Refusal(Cause.NOBODY_FREE)
        games = await store.games(self._db, room.id)
        earlier = [game.players for game in games if game.has_bot or all(game.players)]
        pairs = await in_lane(len(free), partial(pair_round, free, earlier, self._rng))
        played = (game for game in room.games if game.is_live or game.winner is not None)
        in_round = {player for game in played for player in game.players}
        is_late = any(game.is_live for game in room.games) and in_round.isdisjoint(free)
        if is_late:
            number, start = room.round, Position(room.round_heaps, room.round_rules)
        else:
            number, start = room.round + 1, room.terms.start(self._rng)
        dealt = [self._deal(room, pair, start, number) for pair in pairs]
        await store.begin_round(self._db, room.id, number, dealt, self._now(), is_late)

    @retrying
    async def remove(self, teacher: Caller, room: Classroom, user_id: int) -> Match | None:
        """Take a member out, and return their game in this class if that had to be closed."""
        check_teacher(room, teacher)
        await store.leave(self._db, room.id, user_id)
        match = await self._matches.latest(Caller(user_id, room.channel_id, room.guild_id))
        if not (match and match.is_live and match.class_id == room.id):
            return None
        if user_id == teacher.user_id:  # As with /nim stop, nobody voids their own game.
            return None
        partner = match.opponent_of(user_id)
        return await matches.save(self._db, ended(match, Outcome.STOPPED), telling=[partner])

    @retrying
    async def end(self, caller: Caller, class_id: int) -> None:
        """Close the class. Its live games go on."""
        room = _check_open(await store.by_id(self._db, class_id))
        check_can_end(room, caller)
        await store.end(self._db, room)

    async def progress(self, teacher: Caller, room: Classroom) -> Progress:
        check_teacher(room, teacher)
        await store.mark_used(self._db, room.id, self._now())
        members = await progress.of_members(self._db, room)
        is_held = await self._gate.plays_without_hints(teacher.user_id)
        played = await self._games_to_judge(room, is_held)
        needed = await in_lane(_size(played), partial(needs, room.members, played))
        members.sort(key=lambda member: needed[member.user_id].urgency, reverse=True)
        return Progress(room, members, await store.games(self._db, room.id), needed, is_held)

    async def _games_to_judge(self, room: Classroom, is_held: bool) -> list[Match]:
        """Return the class's games. With `is_held`, leave out live rounds, which would be hints."""
        played = await matches.of_class(self._db, room.id)
        left_out = {match.round for match in played if is_held and match.is_live}
        return [match for match in played if match.round not in left_out]

    async def games(self, teacher: Caller, room: Classroom) -> list[ClassGame]:
        """The games of every round. The teacher can still list them once the class has ended."""
        if room.teacher_id != teacher.user_id:
            cause = Cause.NOT_THE_TEACHER if room.teacher_id else Cause.CLASS_CLOSED
            raise Refusal(cause, room)
        return await store.games(self._db, room.id)

    async def commonest_mistake(self, teacher: Caller, room: Classroom) -> Mistake:
        """The commonest first mistake of the latest round that has one."""
        check_teacher(room, teacher)
        is_held = await self._gate.plays_without_hints(teacher.user_id)
        played = await self._games_to_judge(room, is_held)
        rounds = [list(games) for _number, games in groupby(played, key=lambda game: game.round)]
        for games in reversed(rounds):
            mistake = await in_lane(_size(games), partial(commonest, games, room.members))
            if mistake:
                return mistake
        raise Refusal(Cause.NO_MISTAKE_YET)

    async def check_taught(self, teacher: Caller, match: Match) -> None:
        if not await store.taught(self._db, teacher.user_id, match):
            raise Refusal(Cause.CLASS_CLOSED)

    def _deal(self, room: Classroom, pair: Pair, start: Position, number: int) -> Match:
        """Make a pair's game. A whole round shares its heaps, so no win counts on a leaderboard."""
        host, guest = pair if pair[0] else pair[::-1]
        assert host
        first = First.ME if pair[0] else First.OPPONENT
        terms = replace(room.terms, rules=start.rules, heaps=start.heaps, first=first)
        seat = Caller(host, room.channel_id, room.guild_id, room.language)
        match = self._matches.deal(seat, terms, guest or Level.EASY)
        return replace(match, class_id=room.id, round=number, drawn_for_class=not room.terms.heaps)
