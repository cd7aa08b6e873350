"""Telling someone who has looked away. Plain text, since only that shows in a notification."""

from typing import Any, NamedTuple

from bot.features.play.ui.board import ping_text
from bot.language import _
from bot.storage.models import Invitation, Match, Ping, Public
from bot.ui import words
from bot.ui.screen import pinging


class News(NamedTuple):
    user_id: int
    text: str
    is_final: bool  # Whether it will stay true, whatever happens later.
    board_id: int | None = None  # The message that it links to.

    def message(self) -> dict[str, Any]:
        return {"content": self.text, "allowed_mentions": pinging(self.user_id)}


def news(row: Public | None, ping: Ping) -> News | None:
    """Return what a ping says, or None once its player has moved or the game has ended."""
    if isinstance(row, Invitation):
        host_id, text = row.host.user_id, _("{player}, a moderator closed your invitation.")
        text = text.format(player=words.mention(host_id))
        return News(host_id, f"{text} {words.link(row)}".strip(), is_final=True)
    if not isinstance(row, Match):
        return None
    user_id = row.players[ping.side]
    if not user_id:
        return None
    # The news that an invitation was accepted stands until its host has chosen or moved.
    has_played = row.chooser == ping.side or row.game.last_move_by(ping.side)
    if row.revision != ping.revision and (has_played or not row.is_live):
        return None
    text = f"{ping_text(row, user_id)} {words.link(row)}".strip()
    return News(user_id, text, not row.is_live, row.message_id)
