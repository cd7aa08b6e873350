from tests.messages import moves_in


async def stumble_through(player, screen):
    """Solve an exercise knowing nothing but what the screen says."""
    if "Go first" in screen.controls:
        await player.press(screen, "Go first")
        if "Try again" in screen.text:
            await player.press(screen, "Go second")
        return
    await player.press(screen, next(iter(screen.controls)))
    if "Try again" in screen.text:
        await player.press(screen, "Show me")
        await player.press(screen, f"Take {moves_in(screen.text)[0]}")


async def test_a_newcomer_finishes_the_lessons_and_beats_perfect_by_hints_alone(club):
    ann = club.ann
    screen = await ann.run("learn")
    assert screen.private
    while "All eight lessons finished" not in screen.text:
        await stumble_through(ann, screen)
        await ann.press(screen, "Continue")
    assert "Lessons: 8 of 8" in (await ann.run("stats")).text
    for ending in ("normal", "misere"):
        board = await ann.run("play", level="perfect", ending=ending)
        while "Hint" in board.controls:
            hint = await ann.press(board, "Hint")
            while "More" in hint.controls:
                await ann.press(hint, "More")
            await ann.press(board, f"Take {moves_in(hint.text)[0]}")
        assert f"{ann.mention} won" in board.text


async def test_your_place_and_your_controls_outlast_a_restart(club):
    screen = await club.ann.run("learn")
    await club.ann.press(screen, "All lessons")
    await club.ann.press(screen, "3. The 1 2 3 trap")
    await club.ann.press(screen, "Take 1 from A")
    assert "Lesson 1 of 8, step 1" in (await club.ann.run("learn")).text
    await club.restart()
    await club.ann.press(screen, "Take 3 from C")
    assert "Lesson 3 of 8, step 2" in (await club.ann.in_dm().run("learn")).text
    assert "Lesson 1 of 8, step 1" in (await club.ben.run("learn")).text
