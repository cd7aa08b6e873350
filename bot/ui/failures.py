"""What each of Discord's errors means for whoever made the request."""

from enum import Enum, auto
from http import HTTPStatus

import aiohttp
import discord

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


class Failure(Enum):
    TOKEN_REJECTED = auto()
    LIMITED = auto()  # The whole bot must wait.
    BLOCKED = auto()  # A temporary 403, such as Cloudflare's, which is not about permissions.
    DOWN = auto()
    NO_ACCESS = auto()  # The bot lacks a permission, or the thread is archived or locked.
    CHANNEL_GONE = auto()
    MESSAGE_GONE = auto()
    REJECTED = auto()  # Discord would not take this request, though it may take it later.


_BY_CODE = {
    10003: Failure.CHANNEL_GONE,
    10004: Failure.CHANNEL_GONE,
    10008: Failure.MESSAGE_GONE,
    40004: Failure.BLOCKED,
    40333: Failure.BLOCKED,
    50083: Failure.NO_ACCESS,
}
_BY_STATUS = {401: Failure.TOKEN_REJECTED, 403: Failure.NO_ACCESS, 429: Failure.LIMITED}


def failure_of(error: discord.HTTPException) -> Failure:
    status, code = error.status, error.code
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Failure.DOWN
    if status == HTTPStatus.FORBIDDEN and not code:  # It came from Cloudflare, not from Discord.
        return Failure.BLOCKED
    return _BY_CODE.get(code) or _BY_STATUS.get(status, Failure.REJECTED)


def is_temporary(error: discord.HTTPException) -> bool:
    """Whether the trouble is with Discord as a whole, so that trying again soon may work."""
    return failure_of(error) in (Failure.LIMITED, Failure.BLOCKED, Failure.DOWN)


def wait_asked(error: BaseException) -> float:
    """Return the seconds in the Retry-After header, which is all that Cloudflare gives, or 0."""
    headers = getattr(getattr(error, "response", None), "headers", {})
    try:
        return float(headers.get("Retry-After", 0))
    except ValueError:  # The header may also hold a date, which Discord never sends.
        return 0


def cause(error: BaseException) -> str:
    """Say in one line why Discord failed, leaving out any web page that a proxy sent."""
    if isinstance(error, discord.GatewayNotFound) and error.__cause__:
        return cause(error.__cause__)
    if not isinstance(error, discord.HTTPException):
        return str(error) or type(error).__name__
    if error.status == HTTPStatus.TOO_MANY_REQUESTS:
        return "it is blocking this address for making too many requests (HTTP 429)"
    return str(error) if error.code else f"it answered HTTP {error.status} {error.response.reason}"
