"""A server's days, through changes of setting, changes of the clocks and outages."""

from datetime import UTC, datetime
from random import Random

import pytest

from bot.engine import solver
from bot.features.puzzles.puzzles import Puzzles
from bot.policy.days import DAY, day_at
from bot.policy.gate import Gate
from bot.storage import heartbeat
from bot.storage.database import Database
from bot.storage.models import Calendar, Caller

HOUR = 3600
ZONES = ["UTC", "America/Chicago", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Australia/Lord_Howe"]
PLAYER = Caller(1, 20, 10)


def moment(*when):
    return datetime(*when, tzinfo=UTC).timestamp()


@pytest.mark.parametrize("hour", [0, 1, 2, 3])
@pytest.mark.parametrize("zone", ["America/Chicago", "America/Santiago", "Australia/Lord_Howe"])
def test_a_years_days_follow_one_another_whatever_the_clocks_do(zone, hour):
    days = [day_at(calendar := Calendar(hour, zone), moment(2026, 1, 1))]
    for _ in range(365):
        days.append(following := day_at(calendar, days[-1].closes))
        assert following.opens == days[-2].closes
        assert day_at(calendar, following.closes - 1) == following
    assert len({day.date for day in days}) == 366
    assert sum(day.closes - day.opens != DAY for day in days) == 2


class Server:
    def __init__(self, db, rng):
        self.db, self.now = db, moment(2026, 3, 1, 12)  # a week before Chicago's clocks change
        self.puzzles = Puzzles(db, Gate(db, lambda: self.now), lambda: self.now, rng)

    async def solve(self):
        puzzle = await self.puzzles.daily(PLAYER)
        assert self.now < puzzle.closes
        answer = await self.puzzles.answer(PLAYER, puzzle, solver.winning_moves(puzzle.position)[0])
        return puzzle.day, answer

    async def stay_up(self, hours):
        self.now += hours * HOUR
        await heartbeat.beat(self.db, self.now, extend_clocks=False)

    async def go_down(self, hours):
        self.now += hours * HOUR
        await heartbeat.resume(self.db, self.now)


@pytest.fixture
async def server(tmp_path):
    async with Database.open(tmp_path / "nim.db") as db:
        await (server := Server(db, Random(1))).stay_up(0)
        yield server


@pytest.mark.parametrize("seed", range(8))
async def test_no_date_scores_twice_and_no_streak_is_lost_to_a_setting_or_an_outage(server, seed):
    rng, scored = Random(seed), []
    for _step in range(120):
        day, answer = await server.solve()
        assert answer.is_first == (day not in scored) and day >= max(scored, default="")
        scored += [day] * answer.is_first
        assert answer.streak.current == len(scored)
        if (chance := rng.random()) < 0.2:
            await server.puzzles.set_day(PLAYER, rng.randrange(24), rng.choice(ZONES))
        elif chance < 0.3:
            await server.go_down(rng.uniform(1, 100))
        else:
            await server.stay_up(rng.uniform(1, 10))
    assert len(scored) > 15


@pytest.mark.parametrize(("hours_down", "streak"), [(11, 1), (13, 2)])
async def test_a_day_is_excused_only_if_the_bot_was_down_for_most_of_it(server, hours_down, streak):
    await server.solve()
    await server.stay_up(13)
    await server.go_down(hours_down)
    await server.stay_up(24 - hours_down)
    assert (await server.solve())[1].streak.current == streak


async def test_changing_the_day_does_not_mend_a_streak_that_was_broken(server):
    await server.solve()
    await server.stay_up(48)
    await server.puzzles.set_day(PLAYER, 5, "Pacific/Kiritimati")
    await server.stay_up(6)
    assert (await server.solve())[1].streak.current == 1
