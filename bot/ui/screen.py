"""One message's worth of Components V2."""

import asyncio
from collections.abc import Iterator, Sequence
from contextvars import Context
from dataclasses import dataclass
from dataclasses import replace as changed
from functools import lru_cache
from io import BytesIO
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord import ui

from bot.language import _
from bot.policy.spoiler import Spoiler
from bot.policy.turns import QUICK, in_lane
from bot.ui.pictures.panels import Drawing, alt_text, caption, draw_png

Item = ui.Item[Any]
Part = str | Item | Drawing | None

_PNG = "groups.png"

BLUE, GREEN, RED, GREY, GOLD = 0x5865F2, 0x2E9E5B, 0xD9453D, 0x80848E, 0xE3A72F

_one_picture_each = WeakValueDictionary[int, asyncio.Lock]()


@lru_cache(maxsize=32)
def _png(picture: Drawing) -> bytes:
    """Draw a picture. The latest are kept, because a class asks for the same few many times."""
    # An empty context speaks English: the font has no accents, and all languages share the cache.
    return Context().run(draw_png, picture)


@dataclass(frozen=True, slots=True)
class Screen:
    """Strings among the `parts` are paragraphs, and None is left out. A colour makes it a card."""

    parts: Sequence[Part]
    colour: int | None = None
    files: Sequence[discord.File] = ()
    ping: int | None = None
    spoiler: Spoiler | None = None  # What it gives away, for the spoiler gate.
    png: bytes | None = None  # The picture, if it has been drawn already.

    def view(self) -> ui.LayoutView:
        items: list[Item] = []
        for part in filter(None, _without_repeats(self.parts)):
            if isinstance(part, Drawing):
                shown = discord.MediaGalleryItem(f"attachment://{_PNG}", description=alt_text(part))
                items.append(ui.MediaGallery(shown))
                key = caption(part)
                if key:
                    items.append(ui.TextDisplay(key))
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

    def drawn(self) -> "Screen":
        """Return this screen with its picture drawn. That takes a while, so call it in a lane."""
        return changed(self, png=_png(self.picture)) if self.picture else self

    async def attachments(self, for_user: int) -> Sequence[discord.File]:
        """The files to send. A picture that is still to be drawn is taken to be a small one."""
        png = self.png
        if self.picture and not png:
            # Each person has one picture in the lane at a time, so that nobody can fill it.
            async with _one_picture_each.setdefault(for_user, asyncio.Lock()):
                png = (await in_lane(QUICK, self.drawn)).png
        return [discord.File(BytesIO(png), _PNG), *self.files] if png else self.files


def notice(sentence: str) -> Screen:
    """A screen of one sentence that was marked with `N_`."""
    return Screen([_(sentence)])


def _without_repeats(parts: Sequence[Part]) -> Iterator[Part]:
    """Leave out each control that an earlier one repeats, and any row that this empties.

    Discord refuses a message in which two controls share a custom_id. A custom_id holds all that
    its control does, so the second of two such controls offers nothing new.
    """
    first: dict[str, Item] = {}
    for part in parts:
        if isinstance(part, ui.ActionRow):
            kept = [each for each in part.children if first.setdefault(id_of(each), each) is each]
            if len(kept) < len(part.children):
                part = ui.ActionRow(*kept) if kept else None
        yield part


def id_of(control: Item) -> str:
    assert isinstance(control, ui.Button | ui.Select) and control.custom_id
    return control.custom_id


def pinging(user_id: int | None, other_id: int | None = None) -> discord.AllowedMentions:
    users = [discord.Object(each) for each in (user_id, other_id) if each]
    return discord.AllowedMentions(everyone=False, roles=False, users=users or False)


def lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


def sentences(*texts: str | None) -> str:
    return " ".join(filter(None, texts))
