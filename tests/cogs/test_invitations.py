import pytest

from tests.club import Seen


async def test_friends_play_by_control_and_by_command(club):
    ann, ben = club.ann, club.ben
    board = await club.friends_game(heaps="2 3", ending="misere")
    assert club.pinged() == [ben.id, ann.id]
    (await ben.press(board, "Take 1 from A")).refuses("not your turn")
    (await club.cat.press(board, "Take 1 from A")).refuses("other players")
    await ann.press(board, "Take 1 from B")
    (await ann.run("undo")).refuses("against the bot")
    board = await ben.run("take", count=2, heap="a")
    await ann.press(board, "Take 1 from B")
    await ben.press(board, "Take 1 from B")
    assert f"{ann.mention} won: {ben.mention} took the last stone" in board.text
    assert club.pinged() == [ben.id, ann.id]


async def test_only_the_guest_answers_an_invitation(club):
    card = await club.ann.run("challenge", opponent=club.ben.actor)
    (await club.ann.press(card, "Accept")).refuses("your own invitation")
    for label in ("Accept", "Decline"):
        (await club.cat.press(card, label)).refuses(f"is for {club.ben.mention}")
    await club.ben.press(card, "Decline")
    assert "declined" in card.text and not card.controls


async def test_an_open_invitation_pings_only_its_host_and_survives_a_restart(club):
    card = await club.ann.run("challenge", heaps="4 5", first="opponent")
    (await club.ben.press(card, "Withdraw")).refuses("open to anyone")
    await club.restart()
    await club.cat.press(card, "Accept")
    assert f"Your move, {club.cat.mention}" in card.text and club.pinged() == [club.ann.id]


async def test_an_invitation_ties_nobody_up(club):
    card = await club.ann.run("challenge", opponent=club.ben.actor)
    for player, refusal in [(club.ben, "already in a game"), (club.ann, "host is in another")]:
        assert not (await player.run("play")).private
        (await club.ben.press(card, "Accept")).refuses(refusal)
        await player.run("resign")
    await club.ben.press(card, "Accept")
    assert "Your move" in card.text


async def test_the_ways_to_withdraw(club):
    card = await club.ann.run("challenge")
    (await club.ann.run("resign")).refuses("withdrawn")
    assert "withdrawn" in card.text
    card = await club.ann.run("challenge")
    await club.ann.press(await club.ann.run("challenge"), "Withdraw it")
    assert "withdrawn" in card.text
    card = await club.ann.run("challenge")
    await club.ann.press(card, "Withdraw")
    assert "withdrawn" in card.text


async def test_who_can_be_challenged(club):
    other_bot = club.guild.add_member(club.env.create_user("other", bot=True))
    (await club.ann.run("challenge", opponent=club.ann.actor)).refuses("yourself")
    (await club.ann.run("challenge", opponent=other_bot)).refuses("Other bots")
    board = await club.ann.run("challenge", opponent=club.bot_as_option(), heaps="3 4")
    assert "vs the medium bot" in board.text and board.heaps == (3, 4)


async def test_a_friend_must_agree_to_a_rematch(club):
    await club.friends_game(heaps="3 4", clock=300, hints=False)
    board = await club.ben.run("resign")
    card = await club.ann.press(board, "Rematch")
    assert "rematch" in card.text
    await club.ben.press(card, "Accept")
    assert f"Your move, {club.ben.mention}" in card.text and card.heaps == (3, 4)
    assert "5 minutes a move" in card.text and "no hints" in card.text


async def test_two_rematch_offers_make_one_game(club):
    await club.friends_game()
    board = await club.ben.run("resign")
    card = await club.ann.press(board, "Rematch")
    again = await club.ben.press(board, "Rematch")
    assert f"Your move, {club.ben.mention}" in again.text
    assert card.message.id not in [message.id for message in club.channel.history()]


async def test_a_rematch_is_of_the_game_whose_button_was_pressed(club):
    await club.friends_game(ending="misere")
    first = await club.ben.run("resign")
    await club.friends_game(heaps="3 4")
    second = await club.ben.run("resign")
    await club.ann.press(first, "Rematch")
    card = await club.ben.press(second, "Rematch")
    assert "Accept" in card.controls and "last stone wins" in card.text


async def test_when_two_challenge_each_other_the_spare_card_closes(club):
    anns = await club.ann.run("challenge", opponent=club.ben.actor)
    bens = await club.ben.run("challenge", opponent=club.ann.actor)
    await club.ben.press(anns, "Accept")
    assert "invited each other" in bens.text and not bens.controls


async def test_resigning_says_which_it_ended(club):
    card = await club.ann.run("challenge")
    await club.ann.run("play")
    (note,) = (await club.ann.run("resign")).followups
    note.refuses("resigned game 1", "invitation here is still open")
    await club.ann.press(note, "Withdraw it")
    assert "withdrawn" in card.text


@pytest.mark.parametrize("is_over", [False, True])
async def test_an_onlooker_is_offered_a_game(club, is_over):
    board = await club.ann.run("play", heaps="7", takes="1-3")
    if is_over:
        board = await club.ann.run("resign")
    for label in [label for label in board.controls if label not in ("Review", "Why?")]:
        offer = await club.cat.press(board, label)
        assert offer.private and offer.blue == ["Play the bot"], label
    invitation = await club.cat.press(offer, "Challenge them")
    assert club.pinged() == [club.ann.id] and "1 to 3" in invitation.text
    await club.cat.run("resign")
    assert f"Your move, {club.cat.mention}" in (await club.cat.press(offer, "Play the bot")).text
    (await club.cat.press(offer, "Challenge them")).refuses("already in a game")


async def test_challenge_a_friend_after_a_win_is_an_open_invitation_on_the_same_rules(club):
    board = await club.ann.run("play", heaps="3", takes="1-3")
    await club.ann.press(board, "Take 3 from A")
    invitation = await club.ann.press(board, "Challenge a friend")
    await club.cat.press(invitation, "Accept")
    assert "1 to 3" in invitation.text and "Your move" in invitation.text


async def test_the_apps_menu_challenges_as_the_command_does(club):
    async def from_menu(player, target):
        result = await player.actor.context_menu(club.channel, "Challenge to Nim", target)
        return Seen(result.response)

    (await from_menu(club.ann, club.ann.actor)).refuses("yourself")
    invitation = await from_menu(club.ann, club.ben.actor)
    assert club.pinged() == [club.ben.id]
    await club.ben.press(invitation, "Accept")
    (await from_menu(club.ann, club.cat.actor)).refuses("already in a game")


async def test_someone_who_has_declined_is_left_in_peace_for_ten_minutes(club):
    ann, ben = club.ann, club.ben
    await club.friends_game()
    together = await ann.run("resign")
    await ben.run("play")
    bens_own = await ben.run("resign")
    await ben.press(await ann.run("challenge", opponent=ben.actor), "Decline")
    elsewhere = ann.moved_to(club.guild.create_text_channel("other"))
    await club.restart(down_for=590)

    since = club.mark()
    (await elsewhere.run("challenge", opponent=ben.actor)).refuses("just declined", "<t:")
    (await ann.press(together, "Rematch")).refuses("just declined")
    (await ann.press(await ann.press(bens_own, "Rematch"), "Challenge them")).refuses("declined")
    assert club.pinged(since) == []
    assert "Accept" in (await elsewhere.run("challenge")).controls
    assert "Accept" in (await ben.run("challenge", opponent=ann.actor)).controls
    await club.env.advance_time(11)
    assert "Accept" in (await ann.run("challenge", opponent=ben.actor)).controls
