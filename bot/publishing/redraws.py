"""Answering an interaction with a public message, which is then kept true to its row."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import discord

from bot.features.services import Services
from bot.publishing.courier import Courier
from bot.publishing.ledger import Ledger
from bot.publishing.painter import Painter
from bot.publishing.responses import Responses
from bot.publishing.setters import Setters
from bot.publishing.views import Shown, own_message, view_of
from bot.storage import invitations, matches, posts
from bot.storage.errors import StorageError
from bot.storage.models import Classroom, Invitation, Kind, Match, Public, Puzzle, Subject
from bot.ui.language import current_language
from bot.ui.sending import DISCORD_FAILURES, public_source, replace, send


class Redraws:
    def __init__(
        self, client: discord.Client, services: Services, responses: Responses | None = None
    ) -> None:
        self._db = services.db
        self._recent = services.matches.recent
        self._shown = Shown()
        self._courier = Courier(client, services.clocks.now, responses)
        self.note_interaction = self._courier.access.note_interaction
        self._setters = Setters()
        self._painter = Painter(
            self._db, self._courier, self._shown, self._setters, services.clocks.now
        )
        self.ledger = Ledger(services, self._courier, self._shown, self._painter)

    def on_token_rejected(self, listener: Callable[[Exception], None]) -> None:
        self._courier.token_rejected = listener

    async def post(self, interaction: discord.Interaction, row: Public) -> None:
        """Answer with a new message that shows the row."""
        try:
            message_id = await self._answer(interaction, row, None, current_language())
        except DISCORD_FAILURES:
            if isinstance(row, Puzzle):  # any other row shows by itself that it has no message
                debt = self.ledger.debt(_subject(row, interaction))
                debt.lost_card, debt.is_urgent = (str(interaction.id), current_language()), True
                self.ledger.enqueue(debt.subject)
            raise
        if isinstance(row, Puzzle):
            await self._setters.posted(message_id, interaction)

    async def show(self, interaction: discord.Interaction, row: Public) -> None:
        """Answer in the pressed message or, if a newer one has replaced it, in a new one."""
        pressed = public_source(interaction)
        if pressed and pressed < (own_message(row) or 0):
            self.ledger.suspect(_subject(row, interaction), pressed)
            pressed = None
        language = None
        if pressed and isinstance(row, Puzzle):
            copies = await posts.copies(self._db, _subject(row, interaction))
            language = copies.get(pressed) or current_language()
        await self._answer(interaction, row, pressed, language)

    @contextmanager
    def after_answering(
        self, interaction: discord.Interaction, *rows: Match | Invitation | None
    ) -> Iterator[None]:
        """Wrap a private answer about changed rows, so that their pings can follow it up."""
        debts = [self.ledger.debt(row.subject) for row in rows if row]
        for debt in debts:
            self.ledger.await_answer(debt, interaction)
        try:
            yield
        finally:
            for debt in debts:
                self.ledger.answered(debt, interaction, paid=False)

    async def match(self, match_id: int, message_id: int | None = None) -> None:
        """Check a game's board, and redraw `message_id`, which has proved outdated."""
        if match := await matches.by_id(self._db, match_id):
            self.ledger.suspect(match.subject, message_id)

    async def invitation(self, invitation_id: int, message_id: int | None = None) -> None:
        """The same for an invitation."""
        invitation = await invitations.by_id(self._db, invitation_id)
        if invitation and invitation.game_id:
            await self.match(invitation.game_id, message_id)
        elif invitation:
            self.ledger.suspect(invitation.subject, message_id)

    def class_card(self, room: Classroom, pressed: int | None) -> None:
        """Take in a pressed card that is not the class's own, such as one posted before a crash."""
        if pressed and pressed != room.message_id:
            self.ledger.suspect(room.subject, pressed)

    async def puzzle(self, puzzle_id: int, channel_id: int, message_id: int) -> None:
        """Keep a puzzle's card up to date, even one whose id was never stored."""
        debt = self.ledger.owe(Subject(Kind.PUZZLE, puzzle_id, channel_id))
        debt.unnoted.setdefault(message_id)
        self.ledger.enqueue(debt.subject)

    async def _answer(
        self,
        interaction: discord.Interaction,
        row: Public,
        pressed: int | None,
        language: str | None,
    ) -> int:
        debt, paid = self.ledger.debt(_subject(row, interaction)), False
        view = view_of(row, language=language)
        self.ledger.await_answer(debt, interaction)
        try:
            if pressed:
                message_id = pressed
                await self._shown.edit(pressed, view, replace(interaction, view.screen()))
            else:
                message_id = await send(interaction, view.screen(), public=True)
                self._shown.set(message_id, view)
            if message_id != own_message(row):
                debt.unnoted[message_id] = view.language
                with suppress(StorageError):  # the answer is out, and the painter will try again
                    await self._painter.note_messages(debt)
            elif debt.changes == debt.answers == 1 and self._shown.get(message_id) is view:
                paid = isinstance(row, Match) and self._recent.is_current(row)
        finally:
            self.ledger.answered(debt, interaction, paid)
        return message_id


def _subject(row: Public, interaction: discord.Interaction) -> Subject:
    assert interaction.channel_id is not None
    if isinstance(row, Puzzle):
        return Subject(Kind.PUZZLE, row.id, interaction.channel_id)
    return row.subject
