"""Keeping every public message true to its row.

A commit leaves a debt to each row that it changed. The interaction's own answer usually pays it,
in its one request. Whatever that leaves unpaid is queued for the painter, until it is paid or
Discord refuses. The database remembers the debts, so they outlive a restart.
"""

import asyncio
import logging
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import discord

from bot.publishing.courier import BACK_OFF as BACK_OFF
from bot.publishing.courier import REFUSALS_PER_CHANNEL as REFUSALS_PER_CHANNEL
from bot.publishing.courier import Courier
from bot.publishing.dailies import Dailies
from bot.publishing.debt import Debt
from bot.publishing.painter import Painter
from bot.publishing.pinger import Pinger
from bot.publishing.queue import Queue
from bot.publishing.setters import Setters
from bot.publishing.views import Shown, own_message, view_of
from bot.services import Services
from bot.storage import changes, invitations, matches, posts
from bot.storage.errors import StorageError
from bot.storage.models import Change, Classroom, Invitation, Kind, Match, Public, Puzzle, Subject
from bot.ui.language import current_language
from bot.ui.screen import DISCORD_FAILURES, Screen, public_source, replace, send

log = logging.getLogger(__name__)

_ANSWER_TIME = 3  # seconds that Discord allows, after which an answer is not waited for
_LONGEST_WAIT = 30  # seconds between tries while Discord is failing
_CLEARING_INTERVAL = 2  # seconds of paid changes that a crash makes us pay again


class Redraws:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._db = services.db
        self._recent = services.matches.recent
        self._now = services.clocks.now
        self._shown = Shown()
        self._courier = Courier(client, self._now)
        self._setters = Setters()
        self._painter = Painter(self._db, self._courier, self._shown, self._setters, self._now)
        self._pinger = Pinger(self._db, self._courier)
        self._dailies = Dailies(services, self._courier, self._shown)
        self._queue = Queue(self._pay, self._clear_paid)
        self._debts: dict[Subject, Debt] = {}
        self._retries: dict[Subject, asyncio.TimerHandle] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._paid = self._stopped = False
        self._cleared_at = 0.0
        changes.watch(self._db, self._committed)

    async def post(self, interaction: discord.Interaction, row: Public) -> None:
        """Answer with a new message that shows the row."""
        message_id = await self._answer(interaction, row, None, current_language())
        if isinstance(row, Puzzle):
            await self._setters.posted(message_id, interaction)

    async def show(self, interaction: discord.Interaction, row: Public) -> None:
        """Answer in the pressed message or, if a newer one has replaced it, in a new one."""
        pressed = public_source(interaction)
        if pressed and pressed < (own_message(row) or 0):
            self._suspect(_subject(row, interaction), pressed)
            pressed = None
        language = None
        if pressed and isinstance(row, Puzzle):
            language = (await posts.copies(self._db, _subject(row, interaction))).get(pressed)
        await self._answer(interaction, row, pressed, language)

    @contextmanager
    def after_answering(
        self, interaction: discord.Interaction, *rows: Match | Invitation | None
    ) -> Iterator[None]:
        """Wrap a private answer about changed rows, so that their pings can follow it up."""
        debts = [self._debt(row.subject) for row in rows if row]
        for debt in debts:
            self._await_answer(debt, interaction)
        try:
            yield
        finally:
            for debt in debts:
                self._answered(debt, interaction, paid=False)

    async def match(self, match_id: int, message_id: int | None = None) -> None:
        """Check a game's board, and redraw `message_id`, which has proved outdated."""
        if match := await matches.by_id(self._db, match_id):
            self._suspect(match.subject, message_id)

    async def invitation(self, invitation_id: int, message_id: int | None = None) -> None:
        """The same for an invitation."""
        invitation = await invitations.by_id(self._db, invitation_id)
        if invitation and invitation.game_id:
            await self.match(invitation.game_id, message_id)
        elif invitation:
            self._suspect(invitation.subject, message_id)

    def class_card(self, room: Classroom, pressed: int | None) -> None:
        """Take in a pressed card that is not the class's own, such as one posted before a crash."""
        if pressed and pressed != room.message_id:
            self._suspect(room.subject, pressed)

    async def puzzle(self, puzzle_id: int, channel_id: int, message_id: int) -> None:
        """Keep a puzzle's card up to date, even one whose id was never stored."""
        debt = self._owe(Subject(Kind.PUZZLE, puzzle_id, channel_id))
        debt.unnoted.setdefault(message_id)
        self._enqueue(debt.subject)

    async def tell_winner(self, match_id: int) -> None:
        """Send a game's pings now, if any are still owed."""
        await self.match(match_id)

    async def edit(self, channel_id: int, message_id: int | None, screen: Screen) -> None:
        """Make one paced attempt to edit a message that shows no row."""
        if message_id and self._courier.may_edit(channel_id, message_id):
            await self._courier.turn()
            with suppress(*DISCORD_FAILURES):
                await self._courier.edit(channel_id, message_id, screen.view())

    async def finish(self) -> None:
        """Wait for the work that is queued, but not for failures to pass."""
        self._clear_paid()
        while under_way := {*self._tasks, *self._queue.workers.values()}:
            await asyncio.wait(under_way)

    def stop(self) -> None:
        """What is still owed waits in the database, for the next client."""
        self._stopped = True
        changes.stop_watching(self._db)
        for task in (*self._tasks, *self._queue.workers.values()):
            task.cancel()
        for retry in self._retries.values():
            retry.cancel()

    async def _answer(
        self,
        interaction: discord.Interaction,
        row: Public,
        pressed: int | None,
        language: str | None,
    ) -> int:
        debt, paid = self._debt(_subject(row, interaction)), False
        view = view_of(row, language=language)
        self._await_answer(debt, interaction)
        try:
            if pressed:
                message_id, screen = pressed, view.screen()
                await self._shown.edit(pressed, view, replace(interaction, screen))
                screen.dismantle()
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
            self._answered(debt, interaction, paid)
        return message_id

    def _await_answer(self, debt: Debt, interaction: discord.Interaction) -> None:
        """Keep the painter off the subject until `_answered`, or until that is overdue."""
        loop = asyncio.get_running_loop()
        debt.answers += 1
        debt.awaited[interaction.id] = loop.call_later(
            _ANSWER_TIME, self._overdue, debt, interaction.id
        )

    def _overdue(self, debt: Debt, interaction_id: int) -> None:
        del debt.awaited[interaction_id]
        self._suspect(debt.subject)

    def _answered(self, debt: Debt, interaction: discord.Interaction, paid: bool) -> None:
        if timer := debt.awaited.pop(interaction.id, None):
            timer.cancel()
        debt.answers -= 1
        if paid:
            self._settle(debt)
            return
        if interaction.response.is_done():
            debt.interaction = interaction
        self._suspect(debt.subject)

    def _committed(self, committed: list[Change]) -> None:
        if committed:
            debts = [self._owe(each.subject, each.event != "deadline") for each in committed]
            self._spawn(self._enqueue_unanswered(debts))
        if abs(self._now() - self._cleared_at) >= _CLEARING_INTERVAL:
            self._clear_paid()

    async def _enqueue_unanswered(self, debts: list[Debt]) -> None:
        await asyncio.sleep(0)  # lets the writers carry on, and begin their answers
        for debt in debts:
            self._enqueue(debt.subject)

    def _debt(self, subject: Subject) -> Debt:
        return self._debts.get(subject) or self._debts.setdefault(subject, Debt(subject))

    def _owe(self, subject: Subject, urgently: bool = True) -> Debt:
        debt = self._debt(subject)
        debt.changes += 1
        debt.is_urgent |= urgently
        return debt

    def _suspect(self, subject: Subject, outdated: int | None = None) -> None:
        debt = self._owe(subject)
        if outdated:
            self._shown.forget(outdated)
            debt.unnoted.setdefault(outdated)
        self._enqueue(subject)

    def _enqueue(self, subject: Subject) -> None:
        if debt := self._payable(subject):
            self._queue.add(subject, debt.is_urgent)

    def _payable(self, subject: Subject) -> Debt | None:
        debt = self._debts.get(subject)
        held_up = not debt or debt.awaited or subject in self._retries or self._stopped
        return None if held_up else debt

    async def _pay(self, subject: Subject) -> None:
        if not (debt := self._payable(subject)):
            return
        changes_seen, was_urgent = debt.changes, debt.is_urgent
        others_waiting = partial(self._queue.has_urgent, subject.channel_id)
        try:
            if subject.kind is Kind.SCHEDULE:
                await self._dailies.post(subject.channel_id)
            else:
                await self._painter.paint_own(debt)
            await self._pinger.send(debt)
            finished = await self._painter.paint_copies(debt, others_waiting)
            debt.is_urgent = debt.changes != changes_seen or not finished
            if not finished or (was_urgent and others_waiting()):
                self._enqueue(subject)
                return
            await self._pinger.withdraw(debt)
        except (*DISCORD_FAILURES, StorageError) as error:
            wait, debt.failures = min(2**debt.failures, _LONGEST_WAIT), debt.failures + 1
            log.info("Will update %s %d in %d s: %.200s", subject.kind, subject.id, wait, error)
            loop = asyncio.get_running_loop()
            self._retries[subject] = loop.call_later(wait, self._retry, subject)
            return
        except Exception:
            log.exception("Cannot draw %s %d", subject.kind, subject.id)
        if debt.changes == changes_seen and not debt.answers:
            self._settle(debt)

    def _retry(self, subject: Subject) -> None:
        del self._retries[subject]
        self._enqueue(subject)

    def _settle(self, debt: Debt) -> None:
        if self._debts.get(debt.subject) is debt:
            del self._debts[debt.subject]
            self._paid = True

    def _clear_paid(self) -> None:
        async def clear() -> None:
            with suppress(StorageError):  # the next clearing takes these too
                await changes.clear(self._db, but=self._debts)

        if self._paid and not self._stopped:
            self._paid, self._cleared_at = False, self._now()
            self._spawn(clear())

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)


def _subject(row: Public, interaction: discord.Interaction) -> Subject:
    assert interaction.channel_id is not None
    if isinstance(row, Puzzle):
        return Subject(Kind.PUZZLE, row.id, interaction.channel_id)
    return row.subject
