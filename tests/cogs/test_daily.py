import asyncio
import re
from collections import Counter
from datetime import UTC, datetime
from random import Random

import discord
import pytest

from bot.features.play.clocks import SWEEP_INTERVAL
from bot.features.services import Services
from bot.policy.days import DAY, day_at
from bot.policy.zones import zone_named
from bot.storage import schedules
from bot.storage.database import Database
from bot.storage.models import Calendar, Caller
from tests.cogs.test_puzzles import answers
from tests.messages import text_of

POST = "POST", "/channels/*/messages"


def cards(club):
    public = (message for message in club.channel.history() if not message.flags.ephemeral)
    return [text_of([part.to_dict() for part in message.components]) for message in public]


def days_posted(club):
    return [re.search(r"\d{4}-\d\d-\d\d", card)[0] for card in cards(club)]


async def come_back_after(club, seconds):
    await club.restart(down_for=seconds)
    await club.env.advance_time(SWEEP_INTERVAL)


async def stay_up_for(club, seconds):
    """SimCord would take too long over a day's sweeps."""
    await come_back_after(club, seconds)
    club.sql("DELETE FROM outages")


@pytest.fixture
async def mod(club):
    mod = club.join("mod", manage_messages=True)
    (await mod.run("daily", schedule=True)).refuses("every day")
    club.sql("UPDATE schedules SET second = 1800")
    return mod


async def test_a_streak_is_days_in_a_row_solved_at_the_first_attempt(club):
    for wait, wrong, streak in [
        (0, 0, "1 day (best 1)"),
        (1, 0, "2 days (best 2)"),
        (1, 1, "0 days (best 2)"),
        (1, 0, "1 day (best 2)"),
        (3, 0, "2 days (best 2)"),  # the bot was down between
    ]:
        await club.restart(down_for=wait * DAY)
        card = await club.ann.run("daily")
        for answer in (wrong, 0):
            (await club.ann.press(card, answers(card)[answer])).refuses(streak)
    assert (await club.ben.run("puzzle", daily=True)).text.startswith(card.text)
    assert "streak" not in (await club.ann.in_dm().run("stats")).text
    for streak in ("2 days (best 2)", "0 days (best 2)"):
        await stay_up_for(club, DAY)
        assert streak in (await club.ben.run("stats", player=club.ann.actor)).text
    await club.ann.press(await club.ann.run("forget"), "Yes, forget me")
    assert club.sql("SELECT * FROM streaks") == []


async def test_who_may_schedule_and_where(club):
    mod = club.join("mod", manage_messages=True)
    for wanted in (True, False):
        (await club.ann.run("daily", schedule=wanted)).refuses("Manage Messages")
        (await mod.in_dm().run("daily", schedule=wanted)).refuses("in a server")
    (await mod.run("daily", schedule=False)).refuses("nothing to stop")
    assert club.sql("SELECT * FROM schedules") == []
    await club.ann.run("daily")
    await mod.run("daily", schedule=True)
    assert days_posted(club) == ["2026-01-01"]


async def test_a_schedule_posts_once_a_day_and_never_catches_up(club, mod):
    await mod.run("daily", schedule=True)
    await come_back_after(club, DAY)
    assert days_posted(club) == ["2026-01-01"]
    for wait in (1800, 60, 3 * DAY):
        await come_back_after(club, wait)
    assert days_posted(club) == ["2026-01-01", "2026-01-02", "2026-01-05"]
    card = await club.ann.run("daily")
    await club.ann.press(card, answers(card)[0])
    assert card.private and "1 of 1 right" in cards(club)[-1]
    (await mod.run("daily", schedule=False)).refuses("no longer")
    await come_back_after(club, DAY)
    assert "2026-01-06" not in days_posted(club)


async def test_a_post_is_retried_through_failures_and_a_restart(club, mod):
    mark = club.mark()
    club.env.inject_error(*POST, status=503, times=None)
    await club.restart(down_for=DAY + 1800)
    assert days_posted(club) == ["2026-01-01"]
    club.env.bot.publisher.outbox.stop()  # or its next try could outlive its database
    club.env.backend.faults.clear()
    await come_back_after(club, 1)
    assert days_posted(club) == ["2026-01-01", "2026-01-02"]
    nonces = [r.json["nonce"] for r in club.requests(mark) if r.method == "POST"]
    assert len(nonces) > 2 and len(set(nonces)) == 1 and len(nonces[0]) <= 25


async def test_a_schedule_ends_with_its_channel(club, mod):
    club.env.inject_error(*POST, status=404, code=10003)
    await come_back_after(club, DAY + 1800)
    assert club.sql("SELECT * FROM schedules") == []


async def test_a_refused_card_is_posted_once_an_interaction_shows_that_it_can_be(club, mod):
    club.env.inject_error(*POST, status=403, code=50013)
    await come_back_after(club, DAY + 1800)
    assert days_posted(club) == ["2026-01-01"]
    await club.ann.run("help")
    assert days_posted(club) == ["2026-01-01", "2026-01-02"]
    assert club.sql("SELECT unposted FROM schedules") == [(0,)]


async def test_a_card_that_meets_a_passing_400_is_still_posted(club, mod):
    club.env.inject_error(*POST, status=400, code=200000, times=2)
    await come_back_after(club, DAY + 1800)
    assert days_posted(club) == ["2026-01-01", "2026-01-02"]


@pytest.mark.parametrize("options", [{"daily": True}, {"heaps": "3 5 7"}])
async def test_whoever_asks_again_gets_it_privately_and_a_deleted_card_comes_back(club, options):
    card = await club.ann.run("puzzle", **options)
    (await club.ben.run("puzzle", **options)).refuses(club.link(card))
    assert len(cards(club)) == 1
    club.env.backend.delete_message(club.channel.id, card.message.id)
    await club.ben.run("puzzle", **options)
    assert len(cards(club)) == 1


async def test_a_private_copy_tells_whoever_has_answered_that_they_have(club):
    card = await club.ann.run("daily")
    await club.ann.press(card, next(iter(card.controls)))
    assert "You have answered already" in (await club.ann.run("daily")).text
    assert "You have answered already" not in (await club.ben.run("daily")).text


async def test_reveal_on_a_private_copy_reveals_the_one_card(club):
    card, copy = [await club.ann.run("puzzle", heaps="3 5 7", sealed=True) for _ in range(2)]
    (await club.ann.press(copy, "Reveal")).refuses("Revealed")
    assert "Revealed" in card.text and len(cards(club)) == 1


async def test_a_week_of_refusals_ends_a_schedule_and_daily_says_so(club, mod):
    club.env.inject_error(*POST, status=403, code=50013, times=None)
    await come_back_after(club, 1800)
    for _ in range(8):
        assert club.sql("SELECT * FROM schedules")
        await come_back_after(club, DAY)
    assert club.sql("SELECT * FROM schedules") == []
    for player in (club.ann, mod):
        (await player.run("daily")).followups[0].refuses("schedule here has ended")
    assert not (await club.ann.run("daily")).followups


async def test_scheduling_again_replaces_a_deleted_card(club, mod):
    club.env.backend.delete_message(club.channel.id, club.channel.last_message.id)
    await mod.run("daily", schedule=True)
    assert days_posted(club) == ["2026-01-01"]


async def test_a_channel_that_the_bot_cannot_post_in_gets_no_schedule(club):
    closed = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    channel = club.guild.create_text_channel("news", overwrites=closed)
    mod = club.join("mod", administrator=True).moved_to(channel)
    (await mod.run("daily", schedule=True)).refuses("Send Messages")
    assert club.sql("SELECT * FROM schedules") == []


async def test_schedules_with_no_chosen_hour_fall_due_a_few_at_each_sweep(tmp_path):
    channels = [(300_000_000_000 + 3600 * n) << 22 for n in range(400)]
    async with Database.open(tmp_path / "nim.db") as db:
        await asyncio.gather(
            *(schedules.start(db, Caller(1, each, 1), "1970-01-01") for each in channels)
        )
        daybreak = Services(db, lambda: DAY, Random(1)).daybreak
        await daybreak.sweep(DAY - 1)
        due, heard = Counter(), []
        db.listeners.append(heard.extend)
        for second in range(0, 3600 + SWEEP_INTERVAL, SWEEP_INTERVAL):
            await daybreak.sweep(DAY + second)
            due[second] = len(heard) - due.total()
        assert await schedules.waking(db, 2 * DAY - 1, 1) == []  # so later sweeps read none
    assert sorted(change.subject.channel_id for change in heard) == channels
    assert max(due.values()) <= 8


async def test_a_scheduled_card_is_in_the_language_of_whoever_scheduled_it(club):
    club.env.bot.language = "de"
    await club.join("mod", manage_messages=True).run("daily", schedule=True)
    await come_back_after(club, DAY + 3600)
    card = await club.ann.run("daily")
    await club.ann.press(card, answers(card)[0])  # which redraws the scheduled card too
    assert ["Tagesrätsel" in each for each in cards(club)] == [True, True]
    posted = [str(r.json) for r in club.requests() if r.path.endswith("/messages")]
    assert ["Tagesrätsel" in each for each in posted] == [True, True]


@pytest.mark.parametrize("in_threads", [True, False])
async def test_in_a_thread_it_is_the_permission_for_threads_that_counts(club, in_threads):
    parent = club.env.bot.get_channel(club.channel.id)
    await (await parent.send("Puzzles")).create_thread(name="Daily")
    only = discord.PermissionOverwrite(
        send_messages=not in_threads, send_messages_in_threads=in_threads
    )
    await parent.set_permissions(club.guild.me, overwrite=only)
    mod = club.join("mod", administrator=True).moved_to(club.channel.threads[0])
    await mod.run("daily", schedule=True)
    assert len(club.sql("SELECT * FROM schedules")) == in_threads


async def test_a_server_that_chose_its_hour_gets_its_card_then(club, mod):
    (await mod.run("daily", hour=7, timezone="america/chicago")).refuses("America/Chicago")
    seven_there = int(datetime(2026, 1, 2, 13, tzinfo=UTC).timestamp())
    assert f"Closes <t:{seven_there}:R>" in cards(club)[0]
    await come_back_after(club, DAY + 13 * 3600 - 60)
    assert days_posted(club) == ["2026-01-01"] and "Closed" not in cards(club)[0]
    await club.env.advance_time(60)
    assert days_posted(club) == ["2026-01-01", "2026-01-02"] and "Closed" in cards(club)[0]


async def test_who_may_set_the_day_and_to_what(club, mod):
    for option in ({"hour": 7}, {"timezone": "UTC"}):
        (await club.ann.run("daily", **option)).refuses("Manage Messages")
    for zone in ("Mars/Olympus", "../../etc/passwd", "America", "Etc/GMT+2", "UTC+15", "West"):
        (await mod.run("daily", timezone=zone, hour=3)).refuses(f"`{zone}`")
    assert club.sql("SELECT * FROM calendars") == []
    (await mod.run("daily", timezone="Buenos Aires")).refuses("Argentina", "<t:")
    (await mod.run("daily", timezone=" new york ")).refuses("America/New_York")
    await mod.run("daily", hour=23)
    assert club.sql("SELECT hour, zone FROM calendars") == [(23, "America/New_York")]
    suggested = await mod.suggestions("daily", "timezone", "sao p")
    assert [each["value"] for each in suggested] == ["America/Sao_Paulo"]


async def test_an_abbreviation_is_refused_with_a_city(club, mod):
    for typed, city in [("EST", "New_York"), ("mst", "Denver"), ("PDT", "Los_Angeles")]:
        (await mod.run("daily", timezone=typed)).refuses(f"`{typed}`", f"`America/{city}`")
        suggested = [each["value"] for each in await mod.suggestions("daily", "timezone", typed)]
        assert suggested[0] == f"America/{city}" and typed.upper() not in suggested
    assert club.sql("SELECT * FROM calendars") == []
    (await mod.run("daily", timezone="utc+2")).refuses("`UTC+02:00`")


@pytest.mark.parametrize(
    ("zone", "hours_ahead"),
    [
        (zone_named("UTC+2"), 2),
        (zone_named("gmt −5"), -5),
        (zone_named("UTC+5:30"), 5.5),
        (zone_named("-0330"), -3.5),
        (zone_named("UTC+14"), 14),
        (zone_named("UTC-0"), 0),
        ("EST", -5),  # An earlier release may have stored it.
    ],
)
def test_a_fixed_zone_starts_its_day_at_the_same_time_all_year(zone, hours_ahead):
    for month in (1, 7):
        midnight = datetime(2026, month, 15, tzinfo=UTC).timestamp() - hours_ahead * 3600
        day = day_at(Calendar(0, zone), midnight + 60)
        assert (day.date, day.opens) == (f"2026-{month:02}-15", midnight)


async def test_a_closed_card_shows_the_solution_and_the_ten_longest_streaks(club):
    solvers = [club.ann, *(club.join(f"solver{n}") for n in range(11))]
    for players in (solvers[-1:], solvers):
        card = await club.cat.run("daily")
        right, wrong = answers(card)
        for player in players:
            await player.press(card, right)
        await club.ben.press(card, wrong)
        assert "Closes <t:" in card.text and "Winning move" not in card.text
        await stay_up_for(club, DAY)
    assert list(card.controls) == ["What if?"] and f"**{right.removeprefix('Take ')}**" in card.text
    assert right in (await club.cat.press(card, "What if?")).controls
    assert f"**\n{solvers[-1].mention}: 2 days\n{club.ann.mention}: 1 day" in card.text
    assert card.text.count("<@") == 10 and club.ben.mention not in card.text
    assert club.pinged() == []
    await club.ann.press(await club.ann.run("forget"), "Yes, forget me")
    assert club.ann.mention not in card.text and card.text.count("<@") == 10


async def test_an_answer_that_comes_as_the_day_turns_does_not_score(club):
    card = await club.ann.run("daily")
    await club.restart(down_for=DAY - 5)
    await club.env.advance_time(6)  # before the sweep that closes the card
    (await club.ann.press(card, answers(card)[0])).refuses("no longer scores")
    assert "Nobody is here yet" in (await club.ann.run("leaderboard")).text


async def test_a_card_that_was_refused_is_not_posted_once_its_day_is_over(club):
    mod = club.join("mod", manage_messages=True)
    club.env.inject_error(*POST, status=403, code=50013)
    await mod.run("daily", schedule=True)
    club.sql("UPDATE puzzles SET closes = 0")
    await club.env.advance_time(SWEEP_INTERVAL)
    await mod.run("help")
    assert cards(club) == [] and club.sql("SELECT * FROM wanted_cards") == []


async def test_the_many_cards_of_an_earlier_release_become_one(club):
    card = await club.ann.run("daily")
    channel = club.env.bot.get_channel(club.channel.id)
    view = discord.ui.LayoutView().add_item(discord.ui.TextDisplay("Another card"))
    for _ in range(3):
        newer = await channel.send(view=view)
        club.sql("INSERT INTO copies VALUES ('puzzle', 1, ?, ?, 'en')", channel.id, newer.id)
    await club.ben.press(card, answers(card)[0])
    (left,) = cards(club)
    assert "1 of 1 right" in left
