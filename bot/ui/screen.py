"""One message's worth of Components V2."""

import asyncio
from collections.abc import Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from dataclasses import replace as changed
from functools import lru_cache
from io import BytesIO
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord import ui

from bot.engine.position import Position
from bot.engine.rules import Rules
from bot.storage.models import Match
from bot.ui.language import Deferred, _
from bot.ui.pictures.panels import Drawing, alt_text, draw_png

Item = ui.Item[Any]
Part = str | Item | Drawing | None

_PNG = "groups.png"

BLUE, GREEN, RED, GREY, GOLD = 0x5865F2, 0x2E9E5B, 0xD9453D, 0x80848E, 0xE3A72F

_artist = ThreadPoolExecutor(1)  # more threads would only fight the event loop for the GIL
_one_picture_each = WeakValueDictionary[int, asyncio.Lock]()


@lru_cache(maxsize=32)
def _drawing(picture: Drawing) -> Future[bytes]:
    """A class that answers one puzzle asks for the same few pictures, and shares them."""
    return _artist.submit(draw_png, picture)


@dataclass(frozen=True, slots=True)
class Screen:
    """Strings among the `parts` are paragraphs, and None is left out. A colour makes it a card."""

    parts: Sequence[Part]
    colour: int | None = None
    files: Sequence[discord.File] = ()
    ping: int | None = None
    reveals: Collection[Position] = ()  # what it is about and solves, for the spoiler gate
    within: Match | None = None  # the game that those come from
    tabulates: Rules | None = None  # if it solves a whole kind of game

    def spoken(self) -> "Screen":
        """With any sentences that were written at import put into the language being spoken."""
        if Deferred not in map(type, self.parts):
            return self
        # In English `_` hands the Deferred back, and a later caller would translate it again.
        parts = [str(_(p)) if isinstance(p, Deferred) else p for p in self.parts]
        return changed(self, parts=parts)

    def view(self) -> ui.LayoutView:
        items: list[Item] = []
        for part in filter(None, self.spoken().parts):
            if isinstance(part, Drawing):
                shown = discord.MediaGalleryItem(f"attachment://{_PNG}", description=alt_text(part))
                items.append(ui.MediaGallery(shown))
            elif not isinstance(part, str):
                items.append(part)
            elif items and isinstance(items[-1], ui.TextDisplay):
                items[-1].content += f"\n\n{part}"
            else:
                items.append(ui.TextDisplay(part))
        view = ui.LayoutView(timeout=None)
        for item in [ui.Container(*items, accent_colour=self.colour)] if self.colour else items:
            view.add_item(item)
        # Presses are routed by custom_id. Stopping keeps discord.py from holding on to the view.
        view.stop()
        return view

    @property
    def picture(self) -> Drawing | None:
        return next((part for part in self.parts if isinstance(part, Drawing)), None)

    async def attachments(self, for_user: int) -> Sequence[discord.File]:
        if not self.picture:
            return self.files
        # With one picture each in line, nobody's can wait behind a pile of somebody else's.
        async with _one_picture_each.setdefault(for_user, asyncio.Lock()):
            png = await asyncio.shield(asyncio.wrap_future(_drawing(self.picture)))
        return [discord.File(BytesIO(png), _PNG)]

    def mentions(self) -> discord.AllowedMentions:
        return pinging(self.ping)


def pinging(user_id: int | None, other_id: int | None = None) -> discord.AllowedMentions:
    users = [discord.Object(each) for each in (user_id, other_id) if each]
    return discord.AllowedMentions(everyone=False, roles=False, users=users or False)


def lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


def sentences(*texts: str | None) -> str:
    return " ".join(filter(None, texts))
