"""Reading one row afresh, and making a channel match it."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.publishing.courier import Courier
from bot.publishing.debt import Debt
from bot.publishing.setters import Setters
from bot.publishing.views import Shown, is_accepted, own_message, read, view_of
from bot.storage import posts
from bot.storage.database import Database
from bot.storage.models import Invitation, Kind, Public, Puzzle, Subject

_Request = Callable[[], Awaitable[None]]


class Painter:
    """Each request is planned from the row as it stands after the wait for its turn."""

    def __init__(
        self,
        db: Database,
        courier: Courier,
        shown: Shown,
        setters: Setters,
        now: Callable[[], float],
    ) -> None:
        self._now = now
        self._db = db
        self._courier = courier
        self._shown = shown
        self._setters = setters

    async def note_messages(self, debt: Debt) -> None:
        for message_id, language in list(debt.unnoted.items()):
            await posts.add(self._db, debt.subject, message_id, self._now(), language)
            debt.unnoted.pop(message_id, None)

    async def paint_own(self, debt: Debt) -> None:
        """The row's own message. Like all here, it waits for any answer that is awaited."""
        await self.note_messages(debt)
        row = await self._row(debt)
        if isinstance(row, Invitation) and row.game_id:
            await self._hand_over(row, Subject(Kind.GAME, row.game_id, debt.subject.channel_id))
        elif own := own_message(row):
            await self._request(debt, partial(self._plan_edit, debt, own))
        else:
            await self._request(debt, partial(self._plan_first_post, debt))
            # Posting may have started a clock, which must not wait behind a class's other boards.
            if own := own_message(await self._row(debt)):
                await self._request(debt, partial(self._plan_edit, debt, own))

    async def paint_copies(self, debt: Debt, should_give_way: Callable[[], bool]) -> bool:
        """Newest first. Says whether it got through them all."""
        copies = await posts.copies(self._db, debt.subject)
        for copy in sorted(copies, reverse=True):
            plan = partial(self._plan_edit, debt, copy, copies[copy])
            edited = await self._request(debt, plan)
            await self._let_go_if_done(debt, copy, copies[copy])
            if edited and should_give_way():
                return False
        return True

    async def _row(self, debt: Debt) -> Public | None:
        """A job looks at its row several times, and most jobs find nothing to do."""
        if not debt.reading or debt.reading[0] != debt.changes:
            debt.reading = debt.changes, await read(self._db, debt.subject)
        return debt.reading[1]

    async def _hand_over(self, accepted: Invitation, game: Subject) -> None:
        """Its cards belong to its game now, so that only one debt ever edits them."""
        copies = await posts.copies(self._db, accepted.subject)
        for card in filter(None, [accepted.message_id, *copies]):
            await posts.add(self._db, game, card, self._now())
        for card in copies:
            await posts.drop_copy(self._db, accepted.subject, card)

    async def _request(self, debt: Debt, plan: Callable[[], Awaitable[_Request | None]]) -> bool:
        if debt.awaited or not await plan():
            return False
        await self._courier.turn_for(debt.paying, debt.subject.channel_id)
        debt.reading = None  # the wait can be long, and erasing a name counts as no change
        if (request := await plan()) and not debt.awaited:
            await request()
        return True

    async def _plan_edit(
        self, debt: Debt, message_id: int, language: str | None = None
    ) -> _Request | None:
        channel_id, view = (
            debt.subject.channel_id,
            view_of(await self._row(debt), message_id, language),
        )

        def is_allowed() -> bool:
            debt.is_refused |= self._courier.must_wait(channel_id, message_id)
            return self._courier.may_edit(channel_id, message_id)

        async def edit() -> None:
            request = self._courier.rewrite(channel_id, message_id, **view.message())
            await self._shown.edit(message_id, view, request)
            if not is_allowed():
                self._shown.forget(message_id)

        shown = self._shown.get(message_id)
        will_do = (shown and shown.will_do_for(view)) or is_accepted(view.row)
        return edit if not will_do and is_allowed() else None

    async def _let_go_if_done(self, debt: Debt, message_id: int, language: str | None) -> None:
        subject, access = debt.subject, self._courier.access
        view = view_of(await self._row(debt), message_id, language)
        shown = self._shown.get(message_id)
        finished = view.is_last and shown and shown.will_do_for(view)
        if access.refuses_edits(subject.channel_id, message_id):
            await self._setters.warn(message_id)
        # An answer under way may yet land on it.
        if (finished or access.is_gone(subject.channel_id, message_id)) and not debt.answers:
            await posts.drop_copy(self._db, subject, message_id)

    async def _plan_first_post(self, debt: Debt) -> _Request | None:
        """For a class's game, which has no answer of its own, or a row whose answer was lost."""
        subject, row = debt.subject, await self._row(debt)
        nonce, language = debt.lost_card or (f"{subject.kind}{subject.id}", None)
        view = view_of(row, language=language)

        async def post() -> None:
            if message_id := await self._courier.send(subject.channel_id, nonce, **view.message()):
                if not debt.failures:  # or the nonce may have brought back an earlier try's message
                    self._shown.set(message_id, view)
                debt.unnoted[message_id], debt.lost_card = view.language, None
                await self.note_messages(debt)
            else:
                debt.is_refused |= self._courier.must_wait(subject.channel_id)

        has_message = own_message(row) or debt.unnoted
        unposted = debt.lost_card if isinstance(row, Puzzle) else not has_message
        if not unposted or view.is_last:
            return None
        debt.is_refused |= self._courier.must_wait(subject.channel_id)
        return post if self._courier.may_send(subject.channel_id) else None
