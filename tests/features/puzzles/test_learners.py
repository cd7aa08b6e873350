"""Simulated learners, through the real services and a real file."""

import time
from dataclasses import replace
from random import Random

import pytest

from bot.engine import solver
from bot.engine.levels import Level
from bot.engine.position import Move, shape
from bot.engine.rules import NAMES, Ending, Rules
from bot.engine.skills import Skill, weakest
from bot.features.services import Services
from bot.storage.database import Database
from bot.storage.models import Ask, Caller, Terms
from tests import search

ME = Caller(1, 1, 1)
NIM_SKILLS = [skill for skill in Skill if skill not in NAMES]


@pytest.fixture
async def services(tmp_path):
    async with Database.open(tmp_path / "nim.db") as db:
        yield Services(db, time.time, Random(3))


async def answer(services, puzzle, is_right):
    position = puzzle.position
    if puzzle.ask is Ask.WINNER:
        await services.puzzles.answer(ME, puzzle, (int(solver.is_won(position) != is_right),))
    else:
        wins = solver.winning_moves(position)
        move = next(move for move in position.moves() if (move in wins) == is_right)
        await services.puzzles.answer(ME, puzzle, move)


async def drill(services, count, blind_spot=None, **chosen):
    puzzles = []
    for _ in range(count):
        puzzles.append(puzzle := await services.puzzles.personal(ME, chosen.get("rules")))
        await answer(services, puzzle, puzzle.skill is not blind_spot)
    return puzzles


async def skills(services):
    return (await services.records.stats(ME, ME.user_id)).skills


@pytest.mark.parametrize("blind_spot", Skill)
async def test_a_blind_spot_is_named_drilled_and_cleared(services, blind_spot):
    if blind_spot in NAMES:
        match = await services.matches.play_bot(ME, Terms(Rules(variant=blind_spot)), Level.EASY)
        await services.matches.resign(ME, match.id)
    tested = [puzzle.skill for puzzle in await drill(services, 40, blind_spot)]
    assert weakest(await skills(services)) is blind_spot
    assert 16 <= tested.count(blind_spot) <= 20
    await drill(services, 14)
    assert weakest(await skills(services)) is None
    assert [puzzle.skill for puzzle in await drill(services, 12)].count(blind_spot) <= 2


@pytest.mark.parametrize("skill", Skill)
async def test_practice_stays_on_its_skill_until_that_is_no_longer_weak(services, skill):
    for _ in range(2):
        puzzle = await services.puzzles.personal(ME, None, skill=skill)
        await answer(services, puzzle, is_right=False)
    for _ in range(4):  # Two misses in six tries are not more than a third.
        puzzle = await services.puzzles.following(ME, puzzle)
        assert puzzle.skill is skill
        await answer(services, puzzle, is_right=True)
    assert (await services.puzzles.following(ME, puzzle)).skill is not skill


async def test_a_flawless_learner_has_no_weakness_and_meets_every_skill_of_nim(services):
    puzzles = await drill(services, 50)
    assert {puzzle.skill for puzzle in puzzles[:7]} == set(NIM_SKILLS)
    assert {puzzle.skill for puzzle in puzzles} == set(NIM_SKILLS)
    assert len({shape(puzzle.position) for puzzle in puzzles}) == 50
    assert weakest(await skills(services)) is None


async def test_puzzles_get_harder_and_then_easier(services):
    kayles = Rules(variant="kayles")
    rising = await drill(services, 6, rules=kayles)
    falling = await drill(services, 6, Skill.KAYLES, rules=kayles)
    assert [len(p.position.heaps) for p in rising + falling] == [2, 3, 3, 4, 4, 5, 5, 4, 4, 3, 3, 2]


async def test_another_game_comes_once_it_is_studied(services):
    await services.lessons.answer(ME.user_id, (11, 4), 1)
    assert {puzzle.skill for puzzle in await drill(services, 9)} - set(NIM_SKILLS) == {"wythoff"}


async def test_only_a_first_answer_to_a_personal_puzzle_is_a_try(services):
    puzzle = await services.puzzles.personal(ME, None)
    for is_right in (False, True):
        await answer(services, puzzle, is_right)
    await answer(services, await services.puzzles.daily(ME), is_right=True)
    assert [form.tries for form in (await skills(services)).values()] == [(False,)]


@pytest.mark.parametrize(("has_hint", "tries"), [(False, (True, False)), (True, (False,))])
async def test_turns_count_when_the_game_ends_and_with_help_only_mistakes(
    services, has_hint, tries
):
    friend, matches = Caller(2, 1, 1), services.matches
    offer = await services.invitations.invite(ME, 2, Terms(heaps=(5, 7)))
    match = await services.invitations.accept(friend, offer.id, None)
    for player, move in ((ME, Move(1, 2)), (friend, Move(0, 2)), (ME, Move(1, 1))):
        match = await matches.move(player, match, move)
    if has_hint:
        await services.coach.move_to_explain(ME, match, 1)
    assert await skills(services) == {}
    await services.moderation.stop(Caller(3, 1, 1, is_moderator=True), ME.user_id)
    assert (await skills(services))[Skill.EQUAL_PAIRS].tries == tries
    assert (await services.records.stats(friend, ME.user_id)).skills == {}
    await services.records.forget(ME.user_id)
    assert await skills(services) == {}


@pytest.mark.parametrize("ask", Ask)
async def test_misere_puzzles_test_the_ending_and_are_filed_under_it(services, ask):
    puzzle, seen = await services.puzzles.personal(ME, Rules(Ending.MISERE), ask), []
    for is_right in [True] * 12 + [False] * 12:
        seen.append(puzzle.position)
        await answer(services, puzzle, is_right)
        puzzle = await services.puzzles.following(ME, puzzle)
    assert list(await skills(services)) == [Skill.MISERE]
    for position in seen:
        as_if_normal = search.winning_moves(replace(position, rules=Rules()))
        assert position.rules.misere and not {*as_if_normal} & {*search.winning_moves(position)}
    lost = sum(not search.winning_moves(position) for position in seen)
    assert 4 <= lost <= 16 if ask is Ask.WINNER else not lost
