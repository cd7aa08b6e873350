from datetime import timedelta

import pytest

from bot.features.play.clocks import SWEEP_INTERVAL


@pytest.mark.parametrize("step", [timedelta(hours=-1), timedelta(days=30)])
async def test_the_sweep_keeps_its_pace_when_the_system_clock_steps(club, monkeypatch, step):
    await club.env.advance_time(SWEEP_INTERVAL)
    now = club.env.now
    monkeypatch.setattr(club.env, "now", lambda: now() + step)
    await club.env.advance_time(SWEEP_INTERVAL)
    board = await club.friends_game(heaps="3 4", clock=60)
    await club.env.advance_time(59)
    assert "ran out of time" not in board.text
    await club.env.advance_time(SWEEP_INTERVAL)
    assert "ran out of time" in board.text
