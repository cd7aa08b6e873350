"""The UTC day, by which daily puzzles, streaks and schedules go."""

from datetime import UTC, datetime

DAY = 24 * 3600


def utc_day(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).date().isoformat()
