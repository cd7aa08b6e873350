"""What happens between a duel's games. The games themselves are played like any others."""

from dataclasses import replace
from random import Random

from bot.features.duels.rounds import ROUNDS, draw_start
from bot.features.play.clocks import Clocks, forfeited
from bot.features.play.matches import Matches
from bot.policy.refusals import Cause, Refusal
from bot.policy.retry import retrying
from bot.storage import duels as store
from bot.storage import matches
from bot.storage.database import Database
from bot.storage.models import Caller, Duel, First, Match, Outcome, Terms


class Duels:
    def __init__(self, db: Database, clocks: Clocks, matches: Matches, rng: Random) -> None:
        self._db = db
        self._clocks = clocks
        self._matches = matches
        self._rng = rng

    async def get(self, duel_id: int) -> Duel:
        duel = await store.by_id(self._db, duel_id)
        if not duel:
            raise Refusal(Cause.NO_SUCH_GAME)
        return await self._clocks.settle(duel)

    async def played_in(self, caller: Caller, duel_id: int) -> Duel:
        """One of the caller's own duels, live or over."""
        duel = await self.get(duel_id)
        if caller.user_id not in duel.players:
            raise Refusal(Cause.SPECTATOR, duel.games[-1] if duel.games else None)
        return duel

    @retrying
    async def start_game(self, caller: Caller, duel_id: int, played: int) -> Duel:
        """Begin the game that follows the first `played`, and return the duel as it then stands.

        A second press changes nothing, and nor does one that comes after the duel has ended.
        """
        duel = await self.played_in(caller, duel_id)
        if not duel.is_live or len(duel.games) != played:
            return duel
        if caller.user_id != duel.players[duel.next_chooser]:
            raise Refusal(Cause.NOT_YOURS_TO_START, duel)
        await matches.create(self._db, self._deal(duel, caller.user_id))
        return await self.get(duel_id)

    @retrying
    async def resign(self, caller: Caller, duel_id: int, played: int) -> Duel:
        """Give up the whole duel, while it waits for the game that follows the first `played`.

        Once that game has begun, the cost may not be what the player agreed to, so it is refused.
        """
        duel = await self.played_in(caller, duel_id)
        if not duel.is_live:
            return duel
        if duel.live_game or len(duel.games) != played:
            raise Refusal(Cause.MOVED_ON)
        loser = duel.players.index(caller.user_id)
        ended = forfeited(duel, Outcome.RESIGNED, loser)
        return await store.close(self._db, ended, telling=[duel.players[1 - loser]])

    def _deal(self, duel: Duel, chooser_id: int) -> Match:
        start = draw_start(ROUNDS[len(duel.games) // 2], self._rng)
        chooser = Caller(chooser_id, duel.channel_id, duel.guild_id, duel.language)
        friend_id = duel.players[1 - duel.next_chooser]
        assert friend_id, "forgetting a player closes their duel"
        terms = Terms(start.rules, start.heaps, First.I_CHOOSE, duel.clock, hints=False)
        match = self._matches.deal(chooser, terms, friend_id)
        # Revisions keep counting across games, so that an earlier game's ping cannot seem current.
        return replace(match, generated=True, duel_id=duel.id, revision=duel.revision + 1)
