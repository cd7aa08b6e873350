"""Posting the daily puzzle in a channel whose schedule has fallen due."""

from datetime import date

from bot.features.services import Services
from bot.policy.days import utc_day
from bot.publishing.courier import Courier
from bot.publishing.views import Shown, View, view_of
from bot.storage import schedules
from bot.storage.models import Puzzle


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
        if not await self._owed(channel_id):
            return
        await self._courier.turn()
        if not (card := await self._owed(channel_id)):
            return
        puzzle = card.row
        assert isinstance(puzzle, Puzzle) and puzzle.day
        nonce = f"d{channel_id:x}{date.fromisoformat(puzzle.day).toordinal():x}"  # 25 at most
        message_id = self._unnoted.get(nonce) or await self._send(channel_id, nonce, card)
        if not message_id and self._courier.is_shut_out(channel_id):
            await schedules.stop(self._db, channel_id)
        else:
            await schedules.mark_done(self._db, channel_id, puzzle.day, puzzle.id, message_id)
            self._unnoted.pop(nonce, None)

    async def _owed(self, channel_id: int) -> View | None:
        day = utc_day(self._now())
        if not (place := await schedules.owed(self._db, channel_id, day)):
            return None
        puzzle = await self._puzzles.daily(place)
        return view_of(puzzle, language=place.language) if puzzle.day == day else None

    async def _send(self, channel_id: int, nonce: str, view: View) -> int | None:
        screen = view.screen()
        message = {"view": screen.view(), "allowed_mentions": screen.mentions()}
        if message_id := await self._courier.send(channel_id, nonce, **message):
            self._shown.set(message_id, view)
            self._unnoted[nonce] = message_id
        return message_id
