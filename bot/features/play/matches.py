"""Starting, playing and ending games."""

from dataclasses import replace
from random import Random

from bot.engine.game import Game
from bot.engine.ladder import Rung
from bot.engine.levels import Level
from bot.engine.opponent import choose_move
from bot.engine.position import AnyMove
from bot.engine.reading.errors import in_terms_of
from bot.engine.skills import TRIES_KEPT, tries_in
from bot.features.play.clocks import IDLE_LIMIT, Clocks, ended
from bot.features.play.recent import Recent
from bot.features.play.sequels import next_level, same_terms
from bot.policy.gate import Gate
from bot.policy.refusals import Cause, HeldBack, Refusal
from bot.policy.retry import retrying
from bot.storage import duels
from bot.storage import matches as store
from bot.storage.database import Database, Statement
from bot.storage.errors import Conflict
from bot.storage.models import Caller, Duel, First, Match, Outcome, Terms

PATIENCE = 120  # After this many seconds, a waiting friend has probably looked away.


def own_side(match: Match, caller: Caller) -> int:
    """Return the caller's side. Raises Refusal unless the match is theirs."""
    side = match.side_of(caller.user_id)
    if side is None:
        raise Refusal(Cause.SPECTATOR, match)
    return side


def side_in(match: Match, caller: Caller, revision: int | None = None) -> int:
    """Return the caller's side in a match that is theirs, live, and still at any given revision."""
    side = own_side(match, caller)
    if not match.is_live:
        raise Refusal(Cause.GAME_OVER, match)
    if revision not in (None, match.revision):
        raise Refusal(Cause.MOVED_ON, match)
    return side


def check_turn(match: Match, caller: Caller) -> int:
    """Return the caller's side. Raises Refusal unless it is their turn."""
    if side_in(match, caller) != match.game.turn:
        raise Refusal(Cause.NOT_YOUR_CHOICE if match.is_choosing else Cause.NOT_YOUR_TURN, match)
    return match.game.turn


def check_can_move(match: Match, caller: Caller) -> None:
    """Raise Refusal unless it is the caller's turn, and sides have been chosen."""
    check_turn(match, caller)
    if match.is_choosing:
        raise Refusal(Cause.CHOOSE_FIRST, match)


def _helped(match: Match) -> Match:
    """A match against the bot, with its player marked as assisted."""
    return replace(match, assisted=(match.players[0] is not None, match.players[1] is not None))


class Matches:
    """Everything that a player can do to a game.

    A move, a choice or an undo is given the match as the player saw it. Nothing is locked: the
    write is refused if the game has changed since then.
    """

    def __init__(self, db: Database, clocks: Clocks, gate: Gate, rng: Random) -> None:
        self._db = db
        self._clocks = clocks
        self._rng = rng
        self._gate = gate
        self.recent = Recent(db)

    async def get(self, match_id: int) -> Match:
        match = await store.by_id(self._db, match_id)
        if not match:
            raise Refusal(Cause.NO_SUCH_GAME)
        return await self._clocks.settle(match)

    async def latest(self, caller: Caller) -> Match | None:
        """The caller's newest game in this channel, live or over."""
        match = await store.latest_of(self._db, caller)
        return match and await self._clocks.settle(match)

    async def live(self, caller: Caller) -> Match:
        match = await self.latest(caller)
        if match and match.is_live:
            return match
        duel = await self.duel_of(caller)
        raise Refusal(Cause.BETWEEN_GAMES, duel) if duel else Refusal(Cause.NO_GAME, match)

    async def duel_of(self, caller: Caller) -> Duel | None:
        """The caller's live duel in this channel."""
        found = await duels.live_of(self._db, caller)
        duel = found and await self._clocks.settle(found)
        return duel if duel and duel.is_live else None

    async def to_watch(self, caller: Caller) -> Match:
        """The caller's live game here or, failing that, the channel's latest."""
        own = await self.latest(caller)
        if own and own.is_live:
            return own
        others = await store.live_in(self._db, caller.channel_id)
        if others:
            return await self._clocks.settle(others[0])
        raise Refusal(Cause.NO_GAME, own)

    async def check_free(self, caller: Caller) -> None:
        """Raise Refusal if the caller is in a game or a duel in this channel."""
        match = await self.latest(caller)
        if match and match.is_live:
            raise Refusal(Cause.BUSY, match)
        duel = await self.duel_of(caller)
        if duel:
            raise Refusal(Cause.BETWEEN_GAMES, duel)

    def deal(self, host: Caller, terms: Terms, opponent: int | Level) -> Match:
        """A new match, not yet stored, in which the bot has moved if it goes first."""
        level, friend = (opponent, None) if isinstance(opponent, Level) else (None, opponent)
        # `side` is the host's, and `favoured` is the side that random heaps give a forced win.
        side = {First.ME: 0, First.OPPONENT: 1}.get(terms.first, self._rng.randrange(2))
        favoured = side if level else None
        is_choosing = terms.first in (First.CHOOSE, First.I_CHOOSE)
        if is_choosing:
            # The chooser starts on side 0, and either choice is right equally often.
            side = int(terms.first is First.CHOOSE and not level)
            favoured = self._rng.randrange(2)
        blank = Match(
            id=0,
            guild_id=host.guild_id,
            channel_id=host.channel_id,
            message_id=None,
            game=Game(terms.start(self._rng, favoured)),
            players=(friend, host.user_id) if side else (host.user_id, friend),
            assisted=(False, False),
            level=level,
            generated=not terms.heaps,
            clock=terms.clock,
            hints=terms.hints,
            revision=0,
            turn_started=0,
            deadline=0,
            is_retry=terms.is_retry,
            language=host.language,
            big_heaps=terms.big_heaps,
            created=self._clocks.now(),
            chooser=0 if is_choosing else None,
            is_choosing=is_choosing,
        )
        return self._next_turn(blank, blank.game)

    @retrying
    async def play_bot(self, caller: Caller, terms: Terms, level: Level) -> Match:
        await self.check_free(caller)
        match = self.deal(caller, terms, level)
        await self._gate.check_start(caller, match)
        # A retry counts as assisted, because its answer has been shown.
        return await store.create(self._db, _helped(match) if terms.is_retry else match)

    async def play_next_level(self, caller: Caller, match: Match) -> Match:
        terms = same_terms(match, own_side(match, caller), swapped=False)
        rung = next_level(match) or Rung(Level.PERFECT, terms.rules, terms.big_heaps)
        terms = replace(terms, rules=rung.rules, big_heaps=rung.big_heaps)
        if match.is_retry:
            terms = Terms(rung.rules, big_heaps=rung.big_heaps)
        return await self.play_bot(caller, terms, rung.level)

    async def play_again(
        self, caller: Caller, match: Match, *, easier: bool = False, swapped: bool = False
    ) -> Match:
        terms = same_terms(match, own_side(match, caller), swapped)
        level = match.level or Level.EASY
        level = (easier and level.moved(-1)) or level
        try:
            return await self.play_bot(caller, terms, level)
        except HeldBack as held:
            if held.cause is not Cause.OPENING_WOULD_SPOIL:
                raise
        # Only the bot's opening move would give something away, so the player opens instead.
        return await self.play_bot(caller, replace(terms, first=First.ME), level)

    async def choose(self, caller: Caller, match: Match, side: int) -> Match:
        """Seat the chooser on the side that they chose. If the bot then goes first, it moves."""
        check_turn(match, caller)
        if not match.is_choosing:
            raise Refusal(Cause.MOVED_ON, match)
        chosen = replace(match, chooser=side, is_choosing=False)
        if side == 0:
            return await self._save(self._next_turn(chosen, match.game))
        chosen = replace(chosen, players=match.players[::-1], assisted=match.assisted[::-1])
        after, waiting = self._next_turn(chosen, match.game), self._waiting_friend(match, caller)
        await self._gate.check_start(caller, after)
        return await self._save(after, *store.changing_sides(match.id), telling=waiting)

    async def move(self, caller: Caller, match: Match, move: AnyMove) -> Match:
        """Play a move and the bot's reply."""
        check_can_move(match, caller)
        await self._gate.check_move(caller, match)
        after = self._next_turn(match, match.game.play(move))
        after = await self._save(after, telling=self._waiting_friend(match, caller))
        self.recent.saved(match, after)
        return after

    async def take(self, caller: Caller, stones: int, heap: str | None) -> Match:
        """Move in the caller's game here. `heap` is as they typed it, if they did."""
        match = await self.live(caller)
        check_can_move(match, caller)
        position = match.game.position
        with in_terms_of(position.rules.variant):
            move = position.variant.move_taking(position, stones, heap)
        if not move:
            raise Refusal(Cause.WHICH_HEAP, match)
        return await self.move(caller, match, move)

    async def undo(self, caller: Caller, match: Match) -> Match:
        side = side_in(match, caller)
        if not match.level:
            raise Refusal(Cause.UNDO_WITH_FRIEND, match)
        if not match.hints:
            raise Refusal(Cause.UNDO_WITHOUT_HINTS, match)
        number = match.game.last_move_by(side)
        if not number:
            raise Refusal(Cause.NOTHING_TO_UNDO, match)
        earlier = match.game.rewound(number - 1)
        # A mistake that is taken back still counts against its skill when the game ends.
        taken_back = Game(earlier.position, (match.game.moves[number - 1],))
        missed = (each.skill for each in tries_in(taken_back, 0) if not each.is_right)
        match = replace(match, undone=(*match.undone, *missed)[-TRIES_KEPT:])
        after = _helped(self._next_turn(match, earlier))
        return await self._save(after, store.assisting(match.id, caller.user_id))

    @retrying
    async def resign(self, caller: Caller, match_id: int) -> Match:
        match = await self.get(match_id)
        after = ended(match, Outcome.RESIGNED, winner=1 - side_in(match, caller))
        after = replace(after, deadline=self._clocks.now())
        waiting = self._waiting_friend(match, caller)
        return await store.save(self._db, after, telling=[waiting])

    def _next_turn(self, match: Match, game: Game) -> Match:
        """Return the match's next revision, with the bot's reply if it is then the bot's turn."""
        if match.level and match.players[game.turn] is None and game.winner is None:
            game = game.play(choose_move(game.position, match.level, self._rng))
        now, winner = self._clocks.now(), game.winner
        return match.revised(
            game=game,
            turn_started=now,
            deadline=now + (match.clock or IDLE_LIMIT) if winner is None else now,
            outcome=None if winner is None else Outcome.PLAYED_OUT,
            winner=winner,
        )

    async def _save(self, match: Match, *first: Statement, telling: int | None = None) -> Match:
        try:
            return await store.save(self._db, match, *first, telling=[telling])
        except Conflict:
            current = await self.get(match.id)
            raise Refusal(Cause.MOVED_ON if current.is_live else Cause.GAME_OVER, current) from None

    def _waiting_friend(self, match: Match, caller: Caller) -> int | None:
        """The caller's opponent, if they have waited long enough to deserve a ping."""
        friend = match.opponent_of(caller.user_id)
        return friend if friend and self._clocks.now() - match.turn_started >= PATIENCE else None
