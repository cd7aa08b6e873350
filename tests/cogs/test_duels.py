"""Duels, as two friends play them."""

import re

import pytest

from bot.engine.position import Move
from tests import search
from tests.examples import at


async def accepted(club, **options):
    card = await club.ann.run("challenge", opponent=club.ben.actor, duel=True, **options)
    await club.ben.press(card, "Accept")
    return card


async def start(card, chooser, choose_well=True):
    """Begin a game of plain Nim. Returns whether the chooser goes first."""
    await chooser.press(card, "Start game")
    goes_first = bool(search.winning_moves(at(*card.heaps))) == choose_well
    await chooser.press(card, "Go first" if goes_first else "Go second")
    return goes_first


def cards_in(club):
    return [message.id for message in club.channel.history() if message.components]


def to_move(club, card):
    return club.ann if f"Your move, {club.ann.mention}" in card.text else club.ben


async def play_out(club, card, after_each_move=None):
    """Both play as well as they can."""
    while "Your move" in card.text:
        wins = search.winning_moves(at(*card.heaps))
        biggest = max(card.heaps)
        move = Move(*wins[0]) if wins else Move(card.heaps.index(biggest), biggest)
        await to_move(club, card).press(card, f"Take {move}")
        if after_each_move:
            await after_each_move()


async def resign_game(card, chooser, loser):
    await chooser.press(card, "Start game")
    await loser.press(await loser.press(card, "Resign"), "Yes, resign")


async def test_a_duel_is_one_message_and_survives_a_restart_at_every_step(club):
    ann, ben = club.ann, club.ben
    card = await ann.run("challenge", opponent=ben.actor, duel=True)
    assert "to a duel" in card.text and "30 seconds a move" in card.text

    async def restart():
        before = re.sub(r"<t:\d+", "", card.text)
        await club.restart(down_for=400)
        await club.env.advance_time(1)
        assert re.sub(r"<t:\d+", "", card.text) == before

    await restart()
    await ben.press(card, "Accept")
    assert "Duel: 0–0" in card.text and "Round 1 of 5" in card.text
    for chooser, choose_well in [(ann, True), (ben, False)]:
        await restart()
        await chooser.press(card, "Start game")
        assert list(card.controls) == ["Go first", "Go second", "Resign"]
        await restart()
        goes_first = bool(search.winning_moves(at(*card.heaps))) == choose_well
        await chooser.press(card, "Go first" if goes_first else "Go second")
        await restart()
        await play_out(club, card, restart)
    assert "Duel: 2–0" in card.text and f"{ann.mention} wins the duel" in card.text
    side = "first" if goes_first else "second"
    assert f"round 1, game 2: {ben.mention} chose to go {side}" in card.text
    assert cards_in(club) == [card.message.id]
    assert "Duels: 1 won, 0 lost" in (await ann.run("stats")).text
    assert "Duels: 0 won, 1 lost" in (await club.cat.run("stats", player=ben.actor)).text


async def test_the_end_names_the_move_and_leads_to_reviews_the_lesson_and_a_rematch(club):
    ann, ben = club.ann, club.ben
    card = await accepted(club, clock=60)
    if not await start(card, ann):
        await ben.press(card, next(iter(card.controls)))
    wins = {f"Take {Move(*move)}" for move in search.winning_moves(at(*card.heaps))}
    slip = next(label for label in card.controls if label not in wins)
    await ann.press(card, slip)
    await play_out(club, card)
    assert f"Match point for {ben.mention}" in card.text and "Duel: 0–1" in card.text
    assert f"{ben.mention} took" in card.text and f"{ben.mention} 👈" in card.text
    await start(card, ben)
    assert f"{to_move(club, card).mention} 👈" in card.text
    (await ann.press(card, "Resign")).refuses("you will lose the duel")
    (await ben.press(card, "Resign")).refuses("not the duel")
    await play_out(club, card)

    assert f"round 1, game 1: {ann.mention} played **{slip[5:]}**" in card.text
    assert f"You played **{slip[5:]}**" in (await ann.press(card, "Learn the trick")).text
    winners_lesson = await ben.press(card, "Learn the trick")
    assert "Lesson" in winners_lesson.text and "You played" not in winners_lesson.text
    assert slip[5:] in (await club.cat.press(card, "Round 1, game 1")).text
    again = await ann.press(card, "Rematch")
    assert "to a duel" in again.text and "1 minute a move" in again.text
    assert "Duel: 0–0" in (await ben.press(card, "Rematch")).text


async def test_level_after_five_rounds_is_a_draw_that_beats_nobody(club):
    card = await accepted(club)
    for number in range(1, 6):
        assert f"Round {number} of 5" in card.text and ("was level" in card.text) == (number > 1)
        await resign_game(card, club.ann, loser=club.ben)
        await resign_game(card, club.ben, loser=club.ann)
    assert "Duel: 5–5" in card.text and "a draw" in card.text and card.blue == ["Rematch"]
    assert "0 lost, 1 drawn" in (await club.ann.run("stats")).text
    assert (
        "Nobody is here"
        in (await club.ann.press(await club.ann.run("leaderboard"), "Friends")).text
    )


async def test_commands_answer_with_the_duel_and_its_players_are_busy(club):
    ann, ben = club.ann, club.ben
    card = await accepted(club)
    (await ben.press(card, "Start game")).refuses(f"{ann.mention}'s turn")
    (await club.cat.press(card, "Start game")).refuses("other players")
    (await club.cat.press(card, "Resign")).refuses("other players")
    for command in ("play", "challenge", "hint"):
        (await ben.run(command)).refuses("in a duel")
    card = await ben.press(await ben.run("take", count=1, heap="A"), "Show the duel")
    await start(card, ann)
    before = card.heaps
    (await ann.run("hint")).refuses("without hints", club.link(card))
    (await ann.run("analyze", heaps="1 2")).refuses("without hints", club.link(card))
    card = await to_move(club, card).run("take", count=1, heap="A")
    assert "Duel: 0–0" in card.text and card.heaps == (before[0] - 1, *before[1:])
    card = await ann.run("board")
    assert club.link(card) in (await club.cat.run("board")).text
    assert "Duel: 1–0" in (await ben.run("resign")).text
    over = await ben.run("resign")
    assert f"{ann.mention} wins the duel: {ben.mention} resigned" in over.text
    assert cards_in(club) == [over.message.id]
    assert "Resign" in (await ben.run("play")).controls


async def test_calling_a_duel_off_just_as_it_begins_costs_no_loss(club):
    card = await accepted(club)
    question = await club.ben.press(card, "Resign")
    assert "no result" in question.text
    await club.ann.press(card, "Start game")
    (await club.ben.press(question, "Yes, resign")).refuses("changed nothing")
    await club.ann.press(await club.ann.press(card, "Resign"), "Yes, resign")
    (await club.ben.press(question, "Yes, resign")).refuses("changed nothing")
    await club.ann.press(await club.ann.press(card, "Resign"), "Yes, resign")
    assert f"{club.ben.mention} wins the duel" in card.text


async def test_a_class_leaves_out_members_who_are_between_the_games_of_a_duel(club):
    room = await club.cat.run("class")
    for student in (club.ann, club.ben):
        await student.press(room, "Join")
    await accepted(club)
    (await club.cat.press(room, "Pair up")).refuses("Nobody is free")


async def test_a_duel_that_is_never_started_has_no_result(club):
    card = await accepted(club)
    assert [
        ping.startswith(f"{club.ann.mention}, your duel is waiting") for ping in club.pings()
    ] == [True]
    await club.wait(320)
    assert "called off" in card.text and not any("waiting" in ping for ping in club.pings())
    assert "Duels" not in (await club.ann.run("stats")).text


async def test_time_loses_a_game_and_then_the_duel_but_not_while_the_bot_is_down(club):
    ann, ben = club.ann, club.ben
    card = await accepted(club)
    await club.wait(200)
    await ann.press(card, "Start game")
    await club.env.advance_time(46)
    assert "Duel: 0–1" in card.text and f"{ann.mention} ran out of time" in card.text
    await club.wait(200)
    await club.restart(down_for=3600)
    await club.env.advance_time(60)
    assert "Start game" in card.controls
    await club.env.advance_time(60)
    assert f"{ann.mention} wins the duel: {ben.mention} did not start" in card.text
    assert "0–1" not in card.text and "✅" not in card.text, "the loser was ahead"
    assert club.pings()[-1].startswith(f"{ann.mention}, you have won your duel")


async def test_a_wait_that_has_run_out_is_settled_at_the_next_press(club):
    card = await accepted(club)
    await resign_game(card, club.ann, loser=club.ann)
    club.sql("UPDATE duels SET deadline = deadline - 301")
    await club.ben.press(card, "Start game")
    assert f"{club.ann.mention} wins the duel" in card.text


@pytest.mark.parametrize("during_a_game", [False, True])
async def test_a_moderator_closes_the_whole_duel(club, during_a_game):
    card = await accepted(club)
    await resign_game(card, club.ann, loser=club.ben)
    if during_a_game:
        await club.ben.press(card, "Start game")
    (await club.cat.run("stop", player=club.ben.actor)).refuses("Manage Messages")
    moderator = club.join("mo", manage_messages=True)
    assert "duel is closed" in (await moderator.run("stop", player=club.ben.actor)).text
    assert "Closed by a moderator" in card.text
    assert len([ping for ping in club.pings() if "your duel is over" in ping]) == 2
    assert "Resign" in (await club.ann.run("play")).controls


@pytest.mark.parametrize("during_a_game", [False, True])
async def test_being_forgotten_closes_a_duel_and_leaves_no_id(club, during_a_game):
    ann, ben = club.ann, club.ben
    won = await accepted(club)
    await resign_game(won, ann, loser=ben)
    await resign_game(won, ben, loser=ben)
    assert f"game 2: {ben.mention} resigned, but could have won" in won.text
    card = await accepted(club)
    if during_a_game:
        await ann.press(card, "Start game")
    await ben.press(await ben.run("forget"), "Yes, forget me")
    assert "because a player left" in card.text and ben.mention not in card.text
    tables = [name for (name,) in club.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
    assert str(ben.id) not in str([club.sql(f"SELECT * FROM {name}") for name in tables])
    assert "Duels: 1 won" in (await ann.run("stats")).text
    assert "`ann`: 1 person beaten" in (await ann.run("leaderboard")).text
    (await ann.press(won, "Rematch")).refuses("has left")
    await ann.press(await ann.run("forget"), "Yes, forget me")
    assert club.sql("SELECT count(*) FROM duels UNION SELECT count(*) FROM games") == [(0,)]


async def test_a_duel_refuses_other_options_by_name(club):
    run = club.ann.run
    (await run("challenge", duel=True, heaps="3 4", hints=True)).refuses("`heaps` and `hints`")
    (await run("challenge", duel=True, first="me", variant="nim")).refuses("`first` and `variant`")
    (await run("challenge", duel=True, ending="misere", takes="1")).refuses("`ending` and `takes`")
    (await run("challenge", duel=True, opponent=club.bot_as_option())).refuses("two people")


async def test_a_finished_board_offers_a_duel_beside_an_offered_rematch(club):
    await club.friends_game()
    over = await club.ann.run("resign")
    await club.ann.press(over, "Rematch")
    (await club.cat.press(over, "Duel")).refuses("other players")
    card = await club.ben.press(over, "Duel")
    await club.ann.press(card, "Accept")
    assert f"{club.ben.mention}, you choose who goes first" in card.text


async def test_a_duels_games_stay_out_of_the_score_between_friends(club):
    await resign_game(await accepted(club), club.ann, loser=club.ben)
    await club.ben.run("resign")
    await club.friends_game()
    assert f"{club.ann.mention} **0–1**" in (await club.ann.run("resign")).text


async def test_friends_are_ranked_by_different_people_beaten_without_help(club):
    ann, ben, cat = club.ann, club.ben, club.cat

    async def beat(winner, loser, with_a_hint=False):
        board = await winner.run("challenge", first="me")
        await loser.press(board, "Accept")
        if with_a_hint:
            await winner.press(board, "Hint")
        await loser.run("resign")

    for winner, loser in [(ann, ben), (ann, ben), (ann, cat), (ben, cat)]:
        await beat(winner, loser)
    await beat(ben, ann, with_a_hint=True)
    table = await cat.run("leaderboard")
    assert (
        "**1.** `ann`: 2 people beaten\n**2.** `ben`: 1 person beaten\n`cat` has no" in table.text
    )
    await cat.press(table, "All time")
    assert "Nobody is here yet" in table.text
    assert table.controls["Friends"][0] == "nim:leaderboard:2:25966"


async def test_the_public_controls_keep_their_ids(club, monkeypatch):
    monkeypatch.setattr("bot.storage.stamps.new", lambda: 0xABC)
    card = await accepted(club)
    seen = dict(card.controls)
    await club.ann.press(card, "Start game")
    seen |= {label: card.controls[label] for label in ("Go first", "Go second")}
    await club.ann.run("resign")
    seen |= (await club.ben.run("resign")).controls
    assert seen == {
        "Start game": ("nim:start_game:1.abc:0", None),
        "Resign": ("nim:ask_resign_duel:1.abc", None),
        "Go first": ("nim:choose_side:1.abc:1:0", None),
        "Go second": ("nim:choose_side:1.abc:1:1", None),
        "Rematch": ("nim:duel:1.abc", None),
        "Round 1, game 1": ("nim:pick_review", "1.abc"),
    }
