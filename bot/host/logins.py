"""Keeping gateway logins under the 1,000 a day at which Discord resets a bot's token."""

# No 24 hours can hold more than 100 + 800 logins, which leaves 100 for restarts of the process.
SAVED_UP = 100
_SECONDS_TO_EARN_ONE = 24 * 60 * 60 / 800


class Logins:
    """An allowance that starts full and refills slowly, so only a long run of logins must wait.

    Every `now` is in seconds, on a clock that never goes back.
    """

    def __init__(self, now: float) -> None:
        self._full_at = now

    def wait_for(self, count: int, now: float) -> float:
        """Return the seconds until `count` logins may be made one after another."""
        may_be_missing = max(SAVED_UP - count, 0)
        return max(self._full_at - may_be_missing * _SECONDS_TO_EARN_ONE - now, 0)

    def spend(self, now: float) -> bool:
        """Use up one login, or return False if none is left."""
        if self.wait_for(1, now):
            return False
        self._full_at = max(self._full_at, now) + _SECONDS_TO_EARN_ONE
        return True
