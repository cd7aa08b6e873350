"""Posting the daily puzzle in a channel whose schedule has fallen due."""

from datetime import date

from bot.features.services import Services
from bot.policy.days import DAY, today
from bot.publishing.courier import Courier
from bot.publishing.debt import Urgency
from bot.publishing.views import Shown, View, view_of
from bot.storage import posts, schedules
from bot.storage.models import Kind, Puzzle, Subject

_PATIENCE = 7 * DAY  # of refusals, after which a schedule ends


class Dailies:
    def __init__(self, services: Services, courier: Courier, shown: Shown) -> None:
        self._db = services.db
        self._now = services.clocks.now
        self._puzzles = services.puzzles
        self._courier = courier
        self._shown = shown
        self._unnoted: dict[str, int] = {}  # by nonce, so that a failed write is all that is redone

    async def post(self, channel_id: int) -> None:
        """Raises a failure that may pass, to be tried again until the day is over."""
        if not await self.is_owed(channel_id):
            return
        await self._courier.turn_for(Urgency.TALLY, channel_id)
        if not (card := await self._owed(channel_id)):
            return
        puzzle = card.row
        assert isinstance(puzzle, Puzzle) and puzzle.day
        day, salt = date.fromisoformat(puzzle.day), await schedules.salt(self._db, channel_id)
        nonce = f"d{channel_id:x}{day.toordinal():x}{salt:x}"  # 25 characters at most
        message_id = self._unnoted.get(nonce)
        if not message_id and not await self._has_card(channel_id, puzzle):
            message_id = await self._send(channel_id, nonce, card)
            if not message_id and self._courier.is_shut_out(channel_id):
                await self._refused(channel_id)
                return
        await schedules.mark_done(self._db, channel_id, puzzle.day, puzzle.id, message_id)
        self._unnoted.pop(nonce, None)

    async def is_owed(self, channel_id: int) -> bool:
        return bool(await schedules.owed(self._db, channel_id, await self._today(channel_id)))

    async def _today(self, channel_id: int) -> str:
        guild_id = await schedules.server_of(self._db, channel_id)
        return (await today(self._db, guild_id, self._now())).date

    async def _owed(self, channel_id: int) -> View | None:
        day = await self._today(channel_id)
        if not (place := await schedules.owed(self._db, channel_id, day)):
            return None
        puzzle = await self._puzzles.daily(place)
        return view_of(puzzle, language=place.language) if puzzle.day == day else None

    async def _has_card(self, channel_id: int, puzzle: Puzzle) -> bool:
        """The bot may not read a channel's history, so only an edit shows that a card is there."""
        subject = Subject(Kind.PUZZLE, puzzle.id, channel_id)
        for message_id, language in (await posts.copies(self._db, subject)).items():
            if self._courier.may_edit(channel_id, message_id):
                card = view_of(puzzle, language=language).message()
                await self._courier.rewrite(channel_id, message_id, **card)
                self._shown.forget(message_id)
                await self._courier.turn_for(Urgency.TALLY, channel_id)
            if not self._courier.access.is_gone(channel_id, message_id):
                return True
        return False

    async def _send(self, channel_id: int, nonce: str, view: View) -> int | None:
        if not self._courier.may_send(channel_id):
            return None
        if message_id := await self._courier.send(channel_id, nonce, **view.message()):
            self._shown.set(message_id, view)
            self._unnoted[nonce] = message_id
        return message_id

    async def _refused(self, channel_id: int) -> None:
        refused_for = await schedules.note_refusal(self._db, channel_id, self._now())
        if refused_for >= _PATIENCE or self._courier.access.is_gone(channel_id):
            await schedules.lapse(self._db, channel_id)
