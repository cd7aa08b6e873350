"""What each of Discord's errors means for whoever made the request."""

from enum import Enum, auto
from http import HTTPStatus

import discord

_CHANNEL_GONE = {10003, 10004}
_ARCHIVED, _EDITED_TOO_OFTEN = 50083, 30046
_PASSING_403 = {0, 40004, 40333}  # Cloudflare's has no code


class Failure(Enum):
    TOKEN_REJECTED = auto()
    LIMITED = auto()  # the whole bot must wait
    EDITED_TOO_OFTEN = auto()  # this message must wait
    BLOCKED = auto()  # a 403 that says nothing about the channel
    DOWN = auto()
    NO_ACCESS = auto()
    ARCHIVED = auto()
    CHANNEL_GONE = auto()
    HOPELESS = auto()  # the message is gone, or Discord will never take this request


def failure_of(status: int, code: int) -> Failure:
    if code == _EDITED_TOO_OFTEN:
        return Failure.EDITED_TOO_OFTEN
    if code == _ARCHIVED:
        return Failure.ARCHIVED
    if code in _CHANNEL_GONE:
        return Failure.CHANNEL_GONE
    if status == 403:
        return Failure.BLOCKED if code in _PASSING_403 else Failure.NO_ACCESS
    if status >= 500:
        return Failure.DOWN
    return {401: Failure.TOKEN_REJECTED, 429: Failure.LIMITED}.get(status, Failure.HOPELESS)


def may_pass(error: discord.HTTPException) -> bool:
    return failure_of(error.status, error.code) in (Failure.LIMITED, Failure.BLOCKED, Failure.DOWN)


def wait_asked(error: BaseException) -> float:
    """The seconds in a response's Retry-After, which is all that Cloudflare gives, or else 0."""
    headers = getattr(getattr(error, "response", None), "headers", {})
    try:
        return float(headers.get("Retry-After", 0))
    except ValueError:  # the header may also hold a date, which Discord never sends
        return 0


def cause(error: BaseException) -> str:
    """One line on why Discord failed, never holding the page that a proxy may have sent."""
    if isinstance(error, discord.GatewayNotFound) and error.__cause__:
        return cause(error.__cause__)
    if not isinstance(error, discord.HTTPException):
        return str(error) or type(error).__name__
    if error.status == HTTPStatus.TOO_MANY_REQUESTS:
        return "it is blocking this address for making too many requests (HTTP 429)"
    return str(error) if error.code else f"it answered HTTP {error.status} {error.response.reason}"
