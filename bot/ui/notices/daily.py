"""Streaks, and the replies to setting a schedule."""

from bot.storage.models import Streak
from bot.ui.language import N_, ngettext
from bot.ui.screen import Screen

SCHEDULED = Screen(
    [
        N_(
            "I will post the daily puzzle here every day, in the hour after midnight UTC. "
            "`/nim daily schedule:False` stops it."
        )
    ]
)
UNSCHEDULED = Screen([N_("I will no longer post the daily puzzle here.")])
NOT_SCHEDULED = Screen([N_("This channel has no daily schedule, so there was nothing to stop.")])


def streak_line(streak: Streak) -> str | None:
    line = ngettext(
        "Daily streak here: {days} day (best {best})",
        "Daily streak here: {days} days (best {best})",
        streak.current,
    )
    return line.format(days=streak.current, best=streak.best) if streak.best else None
