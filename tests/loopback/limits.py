"""Discord's rate limits. Answers to interactions are exempt."""

import time
from collections import defaultdict

OVERALL = 50, 1  # requests, and seconds
PER_METHOD_AND_CHANNEL = 5, 5


class _Window:
    def __init__(self, size, seconds):
        self.size, self._seconds = size, seconds
        self.left = self._closes = 0

    def admits(self):
        if self.wait() <= 0:
            self.left, self._closes = self.size, time.monotonic() + self._seconds
        self.left -= 1
        return self.left >= 0

    def wait(self):
        return self._closes - time.monotonic()


class Limits:
    def __init__(self):
        self._overall = _Window(*OVERALL)
        self._channels = defaultdict(lambda: _Window(*PER_METHOD_AND_CHANNEL))

    def spend(self, method, channel):
        """The headers for a request's response and, if it is one too many, the body of its 429."""
        if not self._overall.admits():
            excess = {"global": True, "retry_after": self._overall.wait()}
            return {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}, excess
        if channel is None:
            return {}, None
        window = self._channels[method, channel]
        admitted, wait = window.admits(), window.wait()
        headers = {
            "X-RateLimit-Bucket": method,
            "X-RateLimit-Limit": str(window.size),
            "X-RateLimit-Remaining": str(max(window.left, 0)),
            "X-RateLimit-Reset": str(time.time() + wait),
            "X-RateLimit-Reset-After": str(wait),
        }
        return headers, None if admitted else {"global": False, "retry_after": wait}
