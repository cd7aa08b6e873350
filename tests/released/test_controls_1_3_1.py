"""Every custom_id that 1.3.1 adds to public messages, as a literal. Only add to this."""

from tests.messages import heaps_in


async def test_working_with_the_moves_fingerprint(press, finished):
    working = await press("nim:move_working:7:3:3303372657")
    assert heaps_in(working.text) == [(3, 3, 0), (1, 3, 4)]
