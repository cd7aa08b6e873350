from bisect import bisect_right

import pytest

from bot.host.logins import Logins

DAY = 24 * 60 * 60


@pytest.mark.parametrize("shards", [1, 16])
@pytest.mark.parametrize("session_length", [5, 16, 80, 400])
def test_no_day_holds_more_than_900_logins_and_the_bot_keeps_trying(shards, session_length):
    logins, made = Logins(0), []
    now = 30 * DAY  # a quiet month must not save up more
    while now < 34 * DAY:
        if logins.spend(now):
            made.append(now)
            now += session_length / shards
        else:
            now += logins.wait_for(shards, now)
    busiest = max(bisect_right(made, start + DAY) - n for n, start in enumerate(made))
    assert min(800, DAY * shards / session_length) <= busiest <= 900


def test_a_start_and_an_hourly_reconnection_of_every_shard_never_wait():
    logins = Logins(0)
    assert all(logins.spend(hour * 3600) for hour in range(72) for _shard in range(16))
