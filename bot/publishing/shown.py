"""What each public message is known to show, so that no request is made for nothing."""

from collections.abc import Awaitable

from bot.publishing.rendering import Rendering

GONE = object()  # What a deleted message shows.
_REMEMBERED = 1024  # messages. Forgetting one costs at most a needless request.


class Shown:
    def __init__(self) -> None:
        # Each value is a Rendering, GONE, or anything else if unknown. The oldest comes first.
        self._messages: dict[int, object] = {}

    def is_gone(self, message_id: int) -> bool:
        return self._messages.get(message_id) is GONE

    def is_behind(self, message_id: int, wanted: Rendering) -> bool:
        """Whether the message may need an edit to show what is wanted."""
        shown = self._messages.get(message_id)
        return not shown.will_do_for(wanted) if isinstance(shown, Rendering) else shown is not GONE

    def set(self, message_id: int, shown: object) -> None:
        self._messages.pop(message_id, None)
        self._messages[message_id] = shown
        if len(self._messages) > _REMEMBERED:
            del self._messages[next(iter(self._messages))]

    async def edit(self, message_id: int, result: object, request: Awaitable[object]) -> None:
        """Make a request, and note that the message shows `result` if nothing else touched it.

        Discord may take overlapping edits in either order, so they leave the message unknown.
        """
        self.set(message_id, request)
        try:
            await request
        finally:
            was_alone = self._messages.pop(message_id, None) is request
        if was_alone:
            self.set(message_id, result)
