"""Whole duels through the real services and a real database, between simulated players."""

import asyncio
import shutil
from collections import Counter
from random import Random

import pytest

from bot.engine import solver
from bot.engine.rules import Ending
from bot.features.duels.rounds import ROUNDS, draw_start
from bot.features.play.invitations import duel_terms
from bot.features.services import Services
from bot.policy.refusals import Cause, Refusal
from bot.storage import invitations, matches
from bot.storage.database import Database
from bot.storage.errors import Conflict
from bot.storage.models import Caller, First, Outcome, Terms

ANN, BEN, CAT = (Caller(user_id, 10, 100) for user_id in (1, 2, 3))


@pytest.fixture
async def services(tmp_path, empty_database):
    async with Database.open(shutil.copy(empty_database, tmp_path / "nim.db")) as db:
        yield Services(db, lambda: 1e9, Random(1))


async def accepted(services, host=ANN, guest=BEN):
    invitation = await services.invitations.invite(host, guest.user_id, duel_terms(None))
    return await services.invitations.accept(guest, invitation.id, None)


async def simulate(services, seed, skills):
    """Play a duel in which the host and the guest find these shares of their wins."""
    rng = Random(seed)
    people = [Caller(2 * seed + n, seed, 100) for n in (1, 2)]
    duel = await accepted(services, *people)
    while duel.is_live:
        chooser = duel.next_chooser
        duel = await services.duels.start_game(people[chooser], duel.id, len(duel.games))
        match = duel.live_game
        side = solver.is_won(match.game.start) != (rng.random() < skills[chooser])
        match = await services.matches.choose(people[chooser], match, int(side))
        while match.is_live:
            mover, position = (
                duel.players.index(match.players[match.game.turn]),
                match.game.position,
            )
            wins = solver.winning_moves(position) if rng.random() < skills[mover] else []
            move = rng.choice(wins or position.moves())
            match = await services.matches.move(people[mover], match, move)
        duel = await services.duels.get(duel.id)
    return duel


async def many(services, count, skills):
    return await asyncio.gather(*(simulate(services, seed, skills) for seed in range(count)))


async def test_two_perfect_players_always_draw(services):
    for duel in await many(services, 5, skills=(1, 1)):
        assert (duel.outcome, duel.winner, duel.winners) == (Outcome.PLAYED_OUT, None, [0, 1] * 5)
        assert not any(match.hints for match in duel.games)
        plain, larger, misere, limited, mixed = (match.game.start for match in duel.games[::2])
        assert max(plain.heaps) <= 7 < max(larger.heaps) <= 15
        assert misere.rules.ending is Ending.MISERE and limited.rules.shared.listed
        assert len(set(mixed.rules.takes)) > 1


async def test_equal_players_win_equally_often_whoever_hosts(services):
    duels = await many(services, 80, skills=(0.6, 0.6))
    for duel in duels:
        *level_rounds, last = zip(duel.winners[::2], duel.winners[1::2], strict=True)
        assert all(first != second for first, second in level_rounds)
        assert duel.winner == (last[0] if last[0] == last[1] else None)
    wins = Counter(duel.winner for duel in duels)
    assert min(wins[0], wins[1]) >= 28  # A fair coin falls short once in about 200 tries.


def test_every_round_favours_each_side_equally_often():
    rng = Random(1)
    for each in ROUNDS:
        assert 75 < sum(solver.is_won(draw_start(each, rng)) for _ in range(200)) < 125


async def test_presses_at_the_same_moment_start_one_game(services):
    duel = await accepted(services)
    presses = (services.duels.start_game(who, duel.id, 0) for who in (ANN, ANN, BEN))
    first, second, wrong = await asyncio.gather(*presses, return_exceptions=True)
    assert first == second and len(first.games) == 1
    assert wrong.cause is Cause.NOT_YOURS_TO_START


async def test_two_choices_at_the_same_moment_make_one(services):
    duel = await services.duels.start_game(ANN, (await accepted(services)).id, 0)
    presses = (services.matches.choose(ANN, duel.live_game, side) for side in (0, 1))
    chosen, late = await asyncio.gather(*presses, return_exceptions=True)
    assert late.cause is Cause.MOVED_ON
    assert late.about == chosen and chosen.players == (ANN.user_id, BEN.user_id)


@pytest.mark.parametrize("choice_comes_first", [False, True])
async def test_a_hint_at_the_moment_of_going_second_marks_the_chooser(services, choice_comes_first):
    invitation = await services.invitations.invite(ANN, None, Terms(first=First.CHOOSE))
    as_read = await services.invitations.accept(BEN, invitation.id, None)
    presses = [services.coach.hint(BEN, as_read), services.matches.choose(BEN, as_read, 1)]
    for press in reversed(presses) if choice_comes_first else presses:
        await press
    match = await services.matches.get(as_read.id)
    assert (match.players, match.assisted) == ((ANN.user_id, BEN.user_id), (False, True))


async def test_a_duel_resigned_as_its_game_starts_either_ends_or_goes_on(services):
    duel = await accepted(services)
    presses = services.duels.start_game(ANN, duel.id, 0), services.duels.resign(BEN, duel.id, 0)
    _started, resigned = await asyncio.gather(*presses, return_exceptions=True)
    duel = await services.duels.get(duel.id)
    assert duel.is_live == bool(duel.live_game) == isinstance(resigned, Refusal)


async def test_friends_who_both_ask_for_a_duel_get_one(services):
    invitation = await services.invitations.invite(ANN, None, Terms())
    match = await services.invitations.accept(BEN, invitation.id, None)
    await services.matches.resign(ANN, match.id)
    asking = (services.invitations.rematch(who, match, as_duel=True) for who in (ANN, BEN))
    offer, duel = await asyncio.gather(*asking)
    assert (await invitations.by_id(services.db, offer.id)).duel_id == duel.id


async def test_the_schema_keeps_duellists_busy_between_games(services, monkeypatch):
    waiting = await services.invitations.invite(CAT, None, duel_terms(None))
    await accepted(services)
    with pytest.raises(Refusal):
        await services.invitations.accept(BEN, waiting.id, None)

    async def no_check(caller):
        pass

    monkeypatch.setattr(services.matches, "check_free", no_check)
    with pytest.raises(Conflict):
        await services.invitations.accept(BEN, waiting.id, None)
    with pytest.raises(Conflict):
        await services.invitations.invite(ANN, None, Terms())
    with pytest.raises(Conflict):
        await matches.create(services.db, services.matches.deal(CAT, Terms(), BEN.user_id))


async def test_friends_in_their_own_dm_keep_score_but_join_no_leaderboard(services):
    ann, ben = (Caller(user_id, 10, None) for user_id in (1, 2))
    for wins in (1, 2):
        invitation = await services.invitations.invite(ann, None, Terms(first=First.ME))
        match = await services.invitations.accept(ben, invitation.id, None)
        match = await services.matches.resign(ben, match.id)
        assert (match.guild_id, match.score) == (None, (wins, 0))
    duel = await accepted(services, ann, ben)
    duel = await services.duels.start_game(ann, duel.id, 0)
    await services.matches.resign(ben, duel.live_game.id)
    assert (await services.duels.resign(ben, duel.id, 1)).winner == 0
    assert not await services.db.read("SELECT * FROM beaten")
