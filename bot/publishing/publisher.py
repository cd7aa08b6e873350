"""Answering an interaction with a public message, which is then kept true to its row."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from datetime import timedelta
from weakref import WeakValueDictionary

import discord

from bot.features.services import Services
from bot.language import current_language
from bot.publishing.channel_access import ChannelAccess
from bot.publishing.outbox import Outbox
from bot.publishing.rendering import own_message, render, subject_of
from bot.publishing.request import Token
from bot.publishing.responses import Responses
from bot.publishing.sender import Sender
from bot.publishing.shown import Shown
from bot.publishing.sync import Sync
from bot.storage import posts, subjects
from bot.storage.errors import StorageError
from bot.storage.models import Kind, Match, Public, Puzzle, Subject
from bot.ui import sending
from bot.ui.places import answers_privately
from bot.ui.sending import public_source

_TOKEN_MARGIN = timedelta(minutes=1)  # A token with less time left than this is not relied on.


def _subject(row: Public, interaction: discord.Interaction) -> Subject:
    assert interaction.channel_id is not None
    return subject_of(row, interaction.channel_id)


class Publisher:
    def __init__(
        self,
        client: discord.Client,
        services: Services,
        responses: Responses,
        give_up: Callable[[Exception], None],
    ) -> None:
        """`give_up` is called if Discord rejects the bot's token."""
        self._db = services.db
        self._recent = services.matches.recent
        self._shown = Shown()
        self._access = ChannelAccess(services.presence)
        self._sync = Sync(self._db, services.clocks.now, self._access, self._shown)
        sender = Sender(client, responses, self._access, self._shown, give_up)
        self.outbox = Outbox(self._db, self._access, sender, self._sync)
        self._asking_for_card = WeakValueDictionary[Subject, asyncio.Lock]()

    async def post(self, interaction: discord.Interaction, row: Public) -> None:
        """Answer with a new message that shows the row. The outbox then deletes the old one."""
        with self.outbox.answering(_subject(row, interaction), interaction):
            await self._draw(interaction, row, None, current_language())

    async def show(self, interaction: discord.Interaction, row: Public) -> None:
        """Answer in the pressed message or, if a newer one has replaced that, in a new one."""
        subject, pressed, language = _subject(row, interaction), public_source(interaction), None
        with self.outbox.answering(subject, interaction):
            if pressed and pressed < (own_message(row) or 0):
                self.redraw_pressed(interaction, row)
                pressed = None
            elif interaction.message and not pressed and answers_privately(interaction):
                await sending.replace(interaction, render(row).screen())
                return
            if pressed and isinstance(row, Puzzle):
                copies = await posts.copies(self._db, subject)
                language = copies.get(pressed) or current_language()
            await self._draw(interaction, row, pressed, language)

    async def post_once(self, interaction: discord.Interaction, puzzle: Puzzle) -> int | None:
        """Answer with a puzzle's card. If the channel has one, only return that card's id."""
        subject = _subject(puzzle, interaction)
        lock = self._asking_for_card.setdefault(subject, asyncio.Lock())

        async def wait_for_earlier_askers() -> dict[int, str | None]:
            # This has the outbox post a card if this answer fails, or the old card was deleted.
            await self._db.write(posts.wanting_card(*subject[1:], current_language()))
            await stack.enter_async_context(lock)
            return await posts.copies(self._db, subject)

        async with AsyncExitStack() as stack:
            stack.enter_context(self.outbox.answering(subject, interaction))
            waiting = wait_for_earlier_askers()
            cards = await sending.in_time(interaction, waiting, thinking=True, ephemeral=True)
            if not cards:
                await self._draw(interaction, puzzle, None, current_language())
        return max(cards, default=None)

    def recheck(self, interaction: discord.Interaction, row: Public) -> None:
        """Have a row's messages checked, after an interaction about it that does not show it.

        A public message that was pressed is noted as the row's, in case a crash lost its id.
        """
        subject, pressed = _subject(row, interaction), public_source(interaction)
        noted = self._sync.noting(subject, None, pressed) if pressed else []
        self.outbox.owe(subject, *noted, answer=interaction)

    def redraw_pressed(self, interaction: discord.Interaction, row: Public) -> None:
        """Redraw the pressed message, which has proved to be behind its row."""
        self._shown.set(public_source(interaction) or 0, None)
        self.recheck(interaction, row)

    @contextmanager
    def during(self, interaction: discord.Interaction) -> Iterator[None]:
        """Wrap the handling of any interaction, to learn from it what the bot can do there.

        Where the bot cannot edit through the channel, it keeps the token of a press, which can edit
        the pressed message for 15 minutes.
        """
        self._access.note_interaction(interaction)
        pressed = public_source(interaction) if self._access.can_only_answer(interaction) else None
        held = self._access.tokens.get(pressed or 0)
        expires = held.interaction.expires_at if held and not held.is_refused else None
        if pressed and not (expires and interaction.created_at + _TOKEN_MARGIN < expires):
            sending.answer_as_update(interaction)
        yield
        if pressed and sending.was_answered_as_update(interaction):
            self._access.keep_token(pressed, Token(interaction, is_original=True))
        self.outbox.wake(interaction.channel_id or 0)

    async def _draw(
        self,
        interaction: discord.Interaction,
        row: Public,
        pressed: int | None,
        language: str | None,
    ) -> None:
        if isinstance(row, Match) and row.duel_id:  # Such a game is shown on its duel's card.
            row = await subjects.read(self._db, Kind.DUEL, row.duel_id) or row
        subject, wanted = _subject(row, interaction), render(row, language=language)
        if pressed:
            message_id = pressed
            await self._shown.edit(pressed, wanted, sending.replace(interaction, wanted.screen()))
        elif answers_privately(interaction):  # Such a message must not replace a public one.
            await sending.send(interaction, wanted.screen())
            return
        else:
            was_answered = interaction.response.is_done()
            message_id = await sending.send(interaction, wanted.screen(), public=True)
            self._shown.set(message_id, wanted)
            # A puzzle is answered privately, so its tally always needs a later edit.
            if isinstance(row, Puzzle) or self._access.can_only_answer(interaction):
                is_follow_up = was_answered or sending.was_answered_as_update(interaction)
                self._access.keep_token(message_id, Token(interaction, not is_follow_up))
        if message_id != own_message(row):
            noted = self._sync.noting(subject, wanted.language, message_id)
            self.outbox.owe(subject, *noted)
            with suppress(StorageError):  # The answer is out, and the outbox will try again.
                await self.outbox.save(subject)
        elif isinstance(row, Match) and self._recent.is_current(row):
            self.outbox.paid_by_answer(subject)
