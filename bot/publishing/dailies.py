"""Posting the daily puzzle in a channel whose schedule has fallen due."""

from datetime import date

from bot.publishing.courier import Courier
from bot.publishing.views import Shown, view_of
from bot.services import Services
from bot.services.days import utc_day
from bot.storage import schedules
from bot.storage.models import Caller, Puzzle

_NOBODY = 0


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
        if not (puzzle := await self._owed(channel_id)):
            return
        assert puzzle.day
        nonce = f"d{channel_id:x}{date.fromisoformat(puzzle.day).toordinal():x}"  # 25 at most
        message_id = self._unnoted.get(nonce) or await self._send(channel_id, nonce, puzzle)
        if not message_id and self._courier.is_shut_out(channel_id):
            await schedules.stop(self._db, channel_id)
        else:
            await schedules.mark_done(self._db, channel_id, puzzle.day, puzzle.id, message_id)
            self._unnoted.pop(nonce, None)

    async def _owed(self, channel_id: int) -> Puzzle | None:
        day = utc_day(self._now())
        if not (guild_id := await schedules.guild_owed(self._db, channel_id, day)):
            return None
        puzzle = await self._puzzles.daily(Caller(_NOBODY, channel_id, guild_id))
        return puzzle if puzzle.day == day else None

    async def _send(self, channel_id: int, nonce: str, puzzle: Puzzle) -> int | None:
        screen = (view := view_of(puzzle)).screen()
        message = {"view": screen.view(), "allowed_mentions": screen.mentions()}
        if message_id := await self._courier.send(channel_id, nonce, **message):
            self._shown.set(message_id, view)
            self._unnoted[nonce] = message_id
        return message_id
