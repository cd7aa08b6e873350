import json

import pytest

from bot.engine.rules import NAMES


async def sealed(player, heaps="3 5 7", **options):
    return await player.run("puzzle", heaps=heaps, sealed=True, **options)


async def test_nothing_tells_right_from_wrong_until_it_is_revealed(club):
    card = await sealed(club.ann)
    right = await club.ben.press(card, "Take 1 from A")
    wrong = await club.cat.press(card, "Take 2 from A")
    assert right.private and right.text == wrong.text.replace("2 from", "1 from")
    assert not (right.controls or right.pictures)
    (await club.cat.press(card, "Take 1 from A")).refuses("first answer stands")
    assert "Answers: 2" in card.text and "right" not in card.text
    assert "none tried yet" in (await club.ben.run("stats")).text
    await club.restart()
    (await club.ben.press(card, "Reveal")).refuses("Manage Messages")

    await club.ann.press(card, "Reveal")
    assert "1 of 2 right\n✅ 1 from A: 1 person\n❌ 2 from A: 1 person" in card.text
    assert "**1 from A**, **1 from B** and **1 from C**" in card.text
    assert "Reveal" not in card.controls and not card.pictures
    assert "1 of 1 right" in (await club.ben.run("stats")).text
    (await club.cat.press(card, "Take 1 from B")).refuses("Winning move", "practice attempt")


async def test_a_moderator_reveals_after_the_setter_is_forgotten(club):
    card = await sealed(club.ann, "1 2 3", ask="winner")
    (await club.ben.press(card, "First player")).refuses("answer is in: **First player**")
    await club.ann.press(await club.ann.run("forget"), "Yes, forget me")
    assert club.sql("SELECT setter_id FROM puzzles") == [(None,)]
    (await club.ann.press(card, "Reveal")).refuses("Only the person")
    await club.join("mod", manage_messages=True).press(card, "Reveal")
    assert "❌ First player: 1 person" in card.text and "The second player wins" in card.text


@pytest.mark.parametrize("variant", NAMES)
async def test_the_spread_names_a_move_as_its_receipt_did(club, variant):
    card = await sealed(club.ann, "3 7", variant=variant)
    receipt = await club.ben.press(card, list(card.controls)[-2])
    await club.ann.press(card, "Reveal")
    assert f" {receipt.text.split('**')[1]}: 1 person" in card.text


async def test_a_card_catches_up_with_a_reveal_whose_answer_was_lost(club):
    card = await sealed(club.ann)
    club.sql("UPDATE puzzles SET revealed = 1")
    await club.restart()
    await club.env.advance_time(15)
    assert "Winning moves" in card.text


async def test_a_card_whose_answer_is_lost_is_posted_in_the_channel(club):
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.ann.actor.slash(club.channel, "nim puzzle", heaps="3 5 7", sealed=True)
    (card,) = club.channel.history()
    await club.ann.actor.click(card, label="Reveal")
    (card,) = club.channel.history()
    assert "Winning moves" in str([component.to_dict() for component in card.components])


async def test_setting_it_again_gives_the_same_puzzle_privately(club):
    first, second = await sealed(club.ann), await sealed(club.ann)
    another_question = await sealed(club.ann, ask="winner")
    assert second.private
    await club.ben.press(first, "Take 1 from A")
    await club.ann.press(second, "Reveal")
    assert "1 of 1 right" in first.text and "1 of 1 right" in second.text
    assert "Reveal" in another_question.controls


async def test_the_spread_of_800_different_answers_fits(club):
    card = await sealed(club.ann, "100 " * 7 + "99")
    club.sql(
        "INSERT INTO attempts SELECT 1, key, 0, value, NULL FROM json_each(?)",
        json.dumps([[heap, count] for heap in range(8) for count in range(1, 101)]),
    )
    await club.ann.press(card, "Reveal")
    assert "Other answers: 794 people" in card.text and len(card.text) < 2000


async def test_an_answer_after_the_reveal_is_only_practice(club):
    card = await club.ann.run("puzzle", heaps="4 4", ask="winner", sealed=True)
    await club.ann.press(card, "Reveal")
    assert "practice attempt" in (await club.ben.press(card, "Second player")).text
    assert "No attempts yet" in card.text and "XOR" in (await club.ben.press(card, "Working")).text
