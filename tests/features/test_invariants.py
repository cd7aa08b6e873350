"""Any sequence of actions, refused or not, leaves the stored games sound."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.engine.levels import Level
from bot.features.play.clocks import SWEEP_INTERVAL
from bot.features.services import Services
from bot.policy.refusals import Refusal
from bot.storage import classes, matches, posts
from bot.storage.database import Database
from bot.storage.models import Caller, First, Outcome, Terms
from tests.examples import at

USERS = (101, 102, 103)
users = st.sampled_from(USERS)
callers = st.builds(Caller, users, st.sampled_from((1, 2)), st.just(9))
picks = st.integers(0, 50)
terms = st.builds(
    Terms,
    st.sampled_from([at().rules, at(misere=True).rules, at(takes=(1, 2)).rules]),
    st.sampled_from([None, (2,), (1, 2), (2, 2, 3)]),
    st.sampled_from(First),
    st.sampled_from([None, 60]),
)


def inside(room, user):
    return Caller(user, room.channel_id, room.guild_id)


def pick(items, number):
    return items[number % len(items)]


async def nobody_has_left(user_ids):
    return dict.fromkeys(user_ids, "A member")


class Arena(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.folder = asyncio.Runner(), TemporaryDirectory()
        self.stack = AsyncExitStack()
        self.now, self.rng = 1000.0, Random(0)
        self.games = {}  # as last seen, by id
        self.snapshots = []  # every live state ever seen, which is what old boards show
        self.invitations = []
        self.classes = []

    def do(self, *requests):
        """Make the requests at once, and give the results of those that were not refused."""

        async def together():
            return await asyncio.gather(*requests, return_exceptions=True)

        outcomes = self.runner.run(together())
        for outcome in outcomes:
            if isinstance(outcome, Exception) and not isinstance(outcome, Refusal):
                raise outcome
        return [outcome for outcome in outcomes if not isinstance(outcome, Refusal)]

    def rows(self, sql):
        return [tuple(row) for row in self.runner.run(self.db.read(sql))]

    def live(self):
        return [match for match in self.games.values() if match.is_live]

    def mover(self, match):
        return Caller(match.players[match.game.turn], match.channel_id, 9)

    @initialize()
    def open(self):
        path = Path(self.folder.name, "nim.db")
        self.db = self.runner.run(self.stack.enter_async_context(Database.open(path)))
        self.services = Services(self.db, lambda: self.now, self.rng)
        self.do(self.services.sweep())

    def teardown(self):
        self.runner.run(self.stack.aclose())
        self.runner.close()
        self.folder.cleanup()

    @rule(caller=callers, terms=terms, level=st.sampled_from(Level))
    def start(self, caller, terms, level):
        self.do(*(self.services.matches.play_bot(caller, terms, level) for _ in range(2)))

    @rule(host=callers, guest=st.none() | users, terms=terms)
    def invite(self, host, guest, terms):
        self.invitations += self.do(self.services.invitations.invite(host, guest, terms))

    @precondition(lambda self: self.invitations)
    @rule(which=picks)
    def everyone_accepts(self, which):
        offer = pick(self.invitations, which)
        guests = [Caller(user, offer.host.channel_id, 9) for user in USERS]
        assert (
            len(self.do(*(self.services.invitations.accept(g, offer.id, 1) for g in guests))) <= 1
        )

    @rule(teacher=callers, terms=terms)
    def two_open_a_class(self, teacher, terms):
        rivals = teacher, replace(teacher, user_id=pick(USERS, teacher.user_id))
        opened = self.do(*(self.services.classes.open(rival, terms) for rival in rivals))
        assert len(opened) <= 1
        self.classes += opened
        for room in opened:
            self.do(*(self.services.classes.join(inside(room, u), room.id) for u in USERS * 2))

    @precondition(lambda self: self.classes)
    @rule(
        which=picks,
        user=users,
        rival=st.sampled_from(["nothing", "join", "leave", "play", "forget", "end"]),
    )
    def pair_up_twice_during(self, which, user, rival):
        service = self.services.classes
        (room,) = self.do(classes.by_id(self.services.db, (opened := pick(self.classes, which)).id))
        teacher, other = inside(room, opened.teacher_id), inside(room, user)
        meanwhile = {
            "nothing": lambda: asyncio.sleep(0),
            "join": lambda: service.join(other, room.id),
            "leave": lambda: service.leave(other, room.id),
            "play": lambda: self.services.matches.play_bot(other, Terms(), Level.EASY),
            "forget": lambda: self.services.records.forget(user),
            "end": lambda: service.end(replace(other, is_moderator=True), room.id),
        }
        presses = (service.pair(teacher, room, room.round + 1, nobody_has_left) for _ in range(2))
        self.do(*presses, meanwhile[rival]())
        (after,) = self.do(classes.by_id(self.services.db, room.id))
        assert after.round - room.round in ((0, 1) if room.is_live else (0,))
        if rival == "nothing":
            busy = {p for m in self.live() if m.channel_id == room.channel_id for p in m.players}
            free = set(room.members) - busy if room.is_live and len(room.members) > 1 else set()
            new = after.games if after.round > room.round else ()
            assert sorted(p for game in new for p in game.players if p) == sorted(free)

    @precondition(live)
    @rule(which=picks)
    def post_a_board(self, which):
        before = pick(self.live(), which)
        noting = posts.adding(before.subject, (before.message_id or 0) + 1, self.now, None)
        self.do(self.db.write(*noting))
        (match,) = self.do(self.services.matches.get(before.id))
        assert match.due == (self.now + match.clock if before.clock_waits else before.due)

    @precondition(live)
    @rule(which=picks, choice=picks)
    def double_click_a_move(self, which, choice):
        match = pick(self.live(), which)
        if match.is_choosing:
            choose = self.services.matches.choose
            (after,) = self.do(*(choose(self.mover(match), match, side) for side in (0, 1)))
            assert after.players[after.chooser] == self.mover(match).user_id
            return
        move = pick(match.game.position.moves(), choice)
        clicks = (self.services.matches.move(self.mover(match), match, move) for _ in range(2))
        (after,) = self.do(*clicks)
        assert after.game.moves[: len(match.game.moves) + 1] == (*match.game.moves, move)
        assert self.do(self.services.matches.get(match.id)) == [after]

    @precondition(lambda self: self.snapshots)
    @rule(which=picks)
    def stale_move(self, which):
        old = pick(self.snapshots, which)
        if old.id in self.games and self.games[old.id].revision != old.revision:
            move = old.game.position.moves()[0]
            assert not self.do(self.services.matches.move(self.mover(old), old, move))

    @precondition(live)
    @rule(which=picks)
    def undo(self, which):
        match = pick(self.live(), which)
        for after in self.do(self.services.matches.undo(self.mover(match), match)):
            assert after.game.moves == match.game.moves[:-2] and after.assisted[after.game.turn]

    @precondition(live)
    @rule(which=picks)
    def resign_during_a_move(self, which):
        match = pick(self.live(), which)
        player, move = self.mover(match), match.game.position.moves()[0]
        service = self.services.matches
        self.do(service.move(player, match, move), service.resign(player, match.id))
        assert not self.do(service.get(match.id))[0].is_live

    @rule(sweeps=st.integers(1, 5))
    def expire(self, sweeps):
        for _ in range(sweeps):
            self.now += SWEEP_INTERVAL
            self.do(self.services.sweep())
        overdue = f"outcome IS NULL AND deadline <= {self.now} AND NOT {posts.CLOCK_WAITS}"
        assert not self.rows(f"SELECT id FROM games WHERE {overdue}")

    @rule(which=picks, user=users)
    def days_pass_as_someone_accepts(self, which, user):
        """Moves the deadlines, since a week is too many sweeps."""
        tables = "games", "invitations", "classes"
        self.do(self.db.write(*((f"UPDATE {t} SET deadline = -1e6", ()) for t in tables)))
        late = [pick(self.invitations, which)] if self.invitations else []
        accepts = (
            self.services.invitations.accept(Caller(user, o.host.channel_id, 9), o.id, 1)
            for o in late
        )
        assert self.do(self.services.sweep(), *accepts) == [None]
        assert not self.rows("SELECT id FROM invitations WHERE state = 'open'")
        assert not self.rows("SELECT id FROM classes WHERE state = 'open'")
        for before in self.live():
            (match,) = self.do(self.services.matches.get(before.id))
            timed = match.clock and not before.clock_waits
            expected = (Outcome.OUT_OF_TIME, 1 - match.game.turn) if timed else (Outcome.IDLE, None)
            assert (match.outcome, match.winner) == expected

    @rule(user=users)
    def forget(self, user):
        shared = {m.id for m in self.games.values() if set(m.players) - {user, None}}
        theirs = [offer for offer in self.invitations if offer.host.user_id == user]
        guest = next(other for other in USERS if other != user)
        accepts = (
            self.services.invitations.accept(Caller(guest, offer.host.channel_id, 9), offer.id, 1)
            for offer in theirs
        )
        self.do(self.services.records.forget(user), *accepts)
        assert {game for (game,) in self.rows("SELECT id FROM games")} & set(self.games) == shared
        for table in ("seats", "invitations", "records", "standings", "members", "classes"):
            named = {"invitations": "host_id, guest_id", "classes": "teacher_id"}
            column = named.get(table, "user_id")
            assert all(user not in row for row in self.rows(f"SELECT {column} FROM {table}"))

    @rule(down_for=st.sampled_from([0, 5, 10**7]))
    def reopen(self, down_for):
        time_left = {match.id: match.deadline - self.now for match in self.live()}
        self.runner.run(self.stack.aclose())
        self.now += down_for
        self.open()
        live = self.rows(f"SELECT id, deadline - {self.now} FROM games WHERE outcome IS NULL")
        assert dict(live) == time_left

    @invariant()
    def games_are_sound(self):
        stored = self.do(
            *(matches.by_id(self.db, game) for (game,) in self.rows("SELECT id FROM games"))
        )
        for match in stored:
            *_, position = (
                match.game.positions()
            )  # replays every move, and raises if one is illegal
            assert position.is_over == (match.outcome is Outcome.PLAYED_OUT)
            assert not match.is_live or match.players[match.game.turn] is not None
            if earlier := self.games.get(match.id):
                state, was = ((m.game, m.outcome, m.winner) for m in (match, earlier))
                assert state == was or match.revision > earlier.revision
                assert earlier.is_live or state == was
        self.games = {match.id: match for match in stored}
        self.snapshots += [match for match in self.live() if match not in self.snapshots]

    @invariant()
    def players_are_tied_to_just_their_live_games(self):
        seated = [(m.channel_id, user) for m in self.live() for user in m.players if user]
        assert len(seated) == len(set(seated))
        assert sorted(seated) == sorted(
            self.rows("SELECT channel_id, user_id FROM seats WHERE live")
        )

    @invariant()
    def rounds_have_one_start_and_seat_nobody_twice(self):
        for (class_id,) in self.rows("SELECT id FROM classes"):
            (room,) = self.do(classes.by_id(self.db, class_id))
            # Someone whose game was closed with no result may be paired into the round again.
            counted = [game for game in room.games if game.is_live or game.winner is not None]
            seated = [player for game in counted for player in game.players if player]
            assert len(seated) == len(set(seated))
            for match in (self.games[game.id] for game in room.games):
                assert match.game.start.heaps == room.round_heaps and not match.generated

    @invariant()
    def totals_match_the_games(self):
        results = Counter(
            (user, side == match.winner)
            for match in self.games.values()
            for side, user in enumerate(match.players)
            if user and match.winner is not None
        )
        totals = Counter()
        for user, won, lost in self.rows("SELECT user_id, won, lost FROM records"):
            totals += {(user, True): won, (user, False): lost}
        assert totals == results and self.rows("PRAGMA foreign_key_check") == []


# Races fall out differently each time, so a failure cannot be shrunk.
Arena.TestCase.settings = settings(max_examples=60, stateful_step_count=40, phases=[Phase.generate])
TestArena = Arena.TestCase
