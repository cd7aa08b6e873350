"""What is owed to the messages that show one subject."""

from asyncio import TimerHandle
from dataclasses import dataclass, field
from enum import IntEnum

import discord

from bot.storage.models import Public, Subject


class Urgency(IntEnum):
    TIDYING = -1  # retiring and closing old messages, mending pings, and what `forget` leaves
    TALLY = 0  # puzzle and class cards, daily posts, and later deadlines
    NEWS = 1  # boards, invitations and pings


@dataclass(slots=True)
class Debt:
    subject: Subject
    changes: int = 0
    is_urgent: bool = False  # news is owed
    answers: int = 0  # to interactions, under way and about the subject
    awaited: dict[int, TimerHandle] = field(default_factory=dict)  # those not yet overdue
    failures: int = 0
    is_taken_up: bool = False  # by the painter, whose edit could land after any answer
    reading: tuple[int, Public | None] | None = None  # `changes` when the row was read, and the row
    lost_card: tuple[str, str] | None = None  # a puzzle's, to be posted: its nonce and language
    interaction: discord.Interaction | None = None  # the last of them to be answered
    # Messages that Discord has, and the database does not yet know of.
    unnoted: dict[int, str | None] = field(default_factory=dict)  # each with its language, if known
    unnoted_pings: dict[int, int] = field(default_factory=dict)  # by the ping's id

    is_behind: bool = False  # a tally is owed
    paying: Urgency = Urgency.NEWS  # what the job under way is for
    is_refused: bool = False  # that job has left something out, which may be allowed later

    @property
    def urgency(self) -> Urgency:
        if self.is_urgent:
            return Urgency.NEWS
        return Urgency.TALLY if self.is_behind else Urgency.TIDYING

    def hasten(self, urgency: Urgency) -> None:
        self.is_urgent |= urgency is Urgency.NEWS
        self.is_behind |= urgency is Urgency.TALLY
