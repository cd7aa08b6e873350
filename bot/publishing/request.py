"""One request that a row's messages need."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from http import HTTPMethod
from typing import NamedTuple

import discord

from bot.features.play.ui.pings import News
from bot.publishing.rendering import Rendering
from bot.storage.database import Statement

Key = tuple[int, HTTPMethod, int | str]  # This stays the same when a request is planned again.


class Urgency(IntEnum):
    TIDYING = 0  # old boards and pings, closed cards, and what `forget` leaves behind
    TALLY = 1  # puzzle and class cards, and deadlines that have moved
    NEWS = 2  # boards, invitations and pings


@dataclass(slots=True)
class Token:
    """An answered interaction. For 15 minutes it can reach a message without any permission."""

    interaction: discord.Interaction
    is_original: bool = False  # The message is its first answer, and not a follow-up.
    is_refused: bool = False


class Request(NamedTuple):
    urgency: Urgency
    channel_id: int
    message_id: int  # With 0, a new message is posted.
    content: Rendering | News | None  # With None, the message is deleted.
    # Given the message's id, this returns what to store once the request has been made.
    noting: Callable[[int], list[Statement]] | None = None
    nonce: str = ""  # Discord makes a post only once, however often it is sent with one nonce.
    token: Token | None = None  # A ping can follow up this answer.

    @property
    def method(self) -> HTTPMethod:
        if not self.message_id:
            return HTTPMethod.POST
        return HTTPMethod.PATCH if self.content else HTTPMethod.DELETE

    @property
    def key(self) -> Key:
        return self.channel_id, self.method, self.message_id or self.nonce
