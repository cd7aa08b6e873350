"""What each public message is known to show, so that no request is made for nothing."""

import asyncio
from collections.abc import Awaitable

from bot.publishing.channel_access import Token
from bot.publishing.rendering import Rendering

GONE = object()  # What a deleted message shows.
_REMEMBERED = 1024  # messages. Forgetting one costs at most a needless request.
_TOKEN_LIFE = 15 * 60  # seconds


class Shown:
    def __init__(self) -> None:
        # Each value is a Rendering, GONE, or an edit that is under way. The oldest comes first.
        self._messages: dict[int, object] = {}
        # These are kept only for messages that the bot may be unable to edit in any other way.
        self.tokens: dict[int, Token] = {}

    def get(self, message_id: int) -> object:
        return self._messages.get(message_id)

    def matches(self, message_id: int, wanted: Rendering) -> bool:
        shown = self.get(message_id)
        return isinstance(shown, Rendering) and shown.will_do_for(wanted)

    def set(self, message_id: int, shown: object) -> None:
        self.forget(message_id)
        self._messages[message_id] = shown
        if len(self._messages) > _REMEMBERED:
            del self._messages[next(iter(self._messages))]

    def forget(self, message_id: int) -> None:
        self._messages.pop(message_id, None)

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

    def keep_token(self, message_id: int, token: Token) -> None:
        def expire() -> None:
            if self.tokens.get(message_id) is token:
                del self.tokens[message_id]

        self.tokens[message_id] = token
        asyncio.get_running_loop().call_later(_TOKEN_LIFE, expire)
