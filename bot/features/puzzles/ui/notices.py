"""Private notes about shared puzzles: schedules, streaks and receipts."""

from bot.engine.skills import Form, Skill
from bot.features.puzzles.ui import solution
from bot.language import N_, _, ngettext
from bot.storage.models import Calendar, Day, Puzzle, Streak
from bot.ui.screen import Screen, notice, sentences
from bot.ui.words import relative_time, skill_name

SCHEDULED = N_(
    "I will post the daily puzzle here every day, in the hour after midnight UTC. `hour` "
    "and `timezone` change when, and `/nim daily schedule:False` stops it."
)
SCHEDULE_LAPSED = N_(
    "The daily schedule here has ended, because Discord would not let me post in this "
    "channel. Someone with Manage Messages can start it again with `/nim daily "
    "schedule:True`."
)
UNSCHEDULED = N_("I will no longer post the daily puzzle here.")
NOT_SCHEDULED = N_("This channel has no daily schedule, so there was nothing to stop.")


def day_settings(calendar: Calendar, today: Day, is_scheduled: bool) -> Screen:
    """The reply to a moderator who has set when the day starts, or asked for a schedule."""
    if not calendar.held:
        return notice(SCHEDULED)
    starts = _("This server's day starts at {hour}:00 in {zone}. Streaks carry on.")
    posting = _(
        "I will post the daily puzzle here at the start of every day. `/nim daily schedule:False` "
        "stops it."
    )
    closes = _("Today's puzzle closes {when}.").format(when=relative_time(today.closes))
    text = starts.format(hour=calendar.hour, zone=f"`{calendar.zone}`")
    return Screen([sentences(text, closes, posting if is_scheduled else None)])


def receipt(puzzle: Puzzle, answer: tuple[int, ...], is_first: bool) -> Screen:
    """The reply to an answer to a sealed puzzle. It does not say whether the answer was right."""
    if not is_first:
        return Screen([_("You have already answered this puzzle, and your first answer stands.")])
    text = _(
        "Your answer is in: **{answer}**. The card will show the solution once it is revealed."
    )
    return Screen([text.format(answer=solution.name_of(puzzle, answer))])


def streak_line(streak: Streak) -> str | None:
    line = ngettext(
        "Daily streak here: {days} day (best {best})",
        "Daily streak here: {days} days (best {best})",
        streak.current,
    )
    return line.format(days=streak.current, best=streak.best) if streak.best else None


def practice_line(skill: Skill, form: Form | None) -> str | None:
    """How `Practise` is going. There is a `form` only while the player is practising."""
    if not form:
        return None
    if form.is_weak:
        text = _("Practising **{skill}**. Your latest tries: {right} of {tries} right.")
    else:
        text = _("🎉 **No longer a weak spot: {skill}.** Your next puzzles will vary again.")
    return text.format(skill=skill_name(skill), right=sum(form.tries), tries=len(form.tries))
