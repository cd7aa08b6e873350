from bot.engine.position import Move
from tests import search
from tests.examples import at


def answers(card, takes=()):
    """A right answer and a wrong one, by the exhaustive search."""
    position = at(*card.heaps, misere="loses" in card.text, takes=takes)
    wins = search.winning_moves(position)
    wrong = next(move for move in position.moves() if move not in wins)
    return f"Take {Move(*wins[0])}", f"Take {wrong}"


async def test_a_set_puzzle_accepts_every_winning_move_and_tallies_first_attempts(club):
    card = await club.ann.run("puzzle", heaps="3 5 7")
    assert not card.private and "No attempts yet" in card.text
    await club.restart()
    (await club.cat.press(card, "Take 2 from A")).refuses("Mistake", "first attempt")
    for heap in "ABC":
        for player in (club.ben, club.cat):
            verdict = await player.press(card, f"Take 1 from {heap}")
            assert verdict.private and "Winning move" in verdict.text and verdict.pictures
    assert "1 of 2 right" in card.text and card.heaps == (3, 5, 7)


async def test_a_big_puzzle_is_answered_in_a_form(club):
    card = await club.ann.run("puzzle", heaps="100 60")
    verdict = await club.ben.submit(await club.ben.open_form(card, "Take from A (100)…"), "40")
    assert verdict.private and "Winning move" in verdict.text and "1 of 1" in card.text


async def test_what_is_no_puzzle(club):
    for options, cause in [
        ({"heaps": "1 2 3"}, "no move wins"),
        ({"heaps": "1 1 1"}, "every move wins"),
        ({"takes": "1 3"}, "every take is odd"),
        ({"daily": True, "heaps": "3 5 7"}, "its own heaps"),
        ({"heaps": "3.5"}, "`3.5`"),
    ]:
        (await club.ann.run("puzzle", **options)).refuses(cause)
    assert club.sql("SELECT * FROM puzzles") == []


async def test_personal_puzzles_get_harder_with_right_answers_and_easier_with_wrong_ones(club):
    card, sizes = await club.ann.run("puzzle", takes="1-3"), []
    assert card.private
    for wrong in (0, 0, 0, 0, 0, 1, 1, 1, 1):
        sizes.append(len(card.heaps))
        await club.ann.press(card, answers(card, takes=(1, 2, 3))[wrong])
        await club.ann.press(card, "Next puzzle")
    assert sizes == [1, 1, 2, 2, 3, 3, 3, 2, 2]
    assert "5 of 9 right" in (await club.ann.run("stats")).text


async def test_chosen_rules_carry_over_to_the_next_puzzle(club):
    card = await club.ann.run("puzzle", ending="misere", takes="1-3")
    await club.ann.press(card, answers(card, takes=(1, 2, 3))[0])
    await club.ann.press(card, "Next puzzle")
    assert "last stone loses\nA move takes **1 to 3**" in card.text


async def test_the_daily_puzzle_is_the_servers_for_a_day_and_counts_once(club):
    card = await club.ann.run("puzzle", daily=True)
    elsewhere = club.ann.moved_to(club.guild.create_text_channel("other"))
    twin = await elsewhere.run("puzzle", daily=True)
    assert not card.private and twin.heaps == card.heaps
    right, wrong = answers(card)
    await club.ann.press(card, right)
    await elsewhere.press(twin, right)
    await club.ben.press(card, wrong)
    await club.ben.press(card, right)
    await club.restart(down_for=24 * 3600)
    card = await club.ann.run("puzzle", daily=True)
    assert "2026-01-02" in card.text and "No attempts yet" in card.text
    board = await club.cat.run("leaderboard")
    assert "`ann`: 1 puzzle," in board.text
    assert "`ben`" not in board.text


async def test_every_copy_of_the_daily_puzzle_shows_one_tally(club):
    elsewhere = club.ben.moved_to(club.guild.create_text_channel("other"))
    cards = [await player.run("puzzle", daily=True) for player in (club.ann, elsewhere)]
    right, wrong = answers(cards[0])
    await club.ann.press(cards[0], right)
    await elsewhere.press(cards[1], wrong)
    assert all("First attempts: 1 of 2 right" in card.text for card in cards)
    await club.ann.press(await club.ann.run("forget"), "Yes, forget me")
    assert all("First attempts: 0 of 1 right" in card.text for card in cards)


async def test_personal_puzzles_do_not_repeat_while_the_tier_has_others(club):
    seen = [(await club.ann.run("puzzle", takes="1-3")).heaps for _ in range(9)]
    assert len(set(seen[:7])) == 7 and seen[7:] == seen[:2]  # 2 to 10, but for 4 and 8
