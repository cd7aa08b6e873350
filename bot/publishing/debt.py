"""What is owed to the messages that show one subject."""

from asyncio import TimerHandle
from dataclasses import dataclass, field

import discord

from bot.storage.models import Public, Subject


@dataclass(slots=True)
class Debt:
    subject: Subject
    changes: int = 0
    is_urgent: bool = False  # more is owed than a later deadline, or the withdrawal of a ping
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

    is_unclaimed: bool = False  # it is new, and whoever made it may yet post it by hand
