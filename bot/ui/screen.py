"""One message's worth of Components V2."""

from collections.abc import Iterator, Mapping, Sequence
from contextvars import Context
from dataclasses import dataclass, field
from dataclasses import replace as changed
from functools import lru_cache
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.language import _
from bot.policy.spoiler import Spoiler
from bot.ui.pictures.panels import Drawing, alt_text, caption, draw_png

Item = ui.Item[Any]
Part = str | Item | Drawing | None

PNG = "groups.png"

BLUE, GREEN, RED, GREY, GOLD = 0x5865F2, 0x2E9E5B, 0xD9453D, 0x80848E, 0xE3A72F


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
    files: Mapping[str, bytes] = field(default_factory=dict)  # by name
    ping: int | None = None
    spoiler: Spoiler | None = None  # What it gives away, for the spoiler gate.

    def view(self) -> ui.LayoutView:
        items: list[Item] = []
        for part in filter(None, self.parts):
            if isinstance(part, Drawing):
                shown = discord.MediaGalleryItem(f"attachment://{PNG}", description=alt_text(part))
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
        return (
            changed(self, files={PNG: _png(self.picture), **self.files}) if self.picture else self
        )

    def without_picture(self) -> "Screen":
        parts = [part for part in self.parts if part is not self.picture]
        return changed(self, parts=parts, files={n: f for n, f in self.files.items() if n != PNG})

    def attachments(self) -> list[discord.File]:
        """The files to send, which include the picture once it has been drawn."""
        return [discord.File(BytesIO(data), name) for name, data in self.files.items()]


def notice(sentence: str) -> Screen:
    """A screen of one sentence that was marked with `N_`."""
    return Screen([_(sentence)])


def without_repeats(parts: Sequence[Part]) -> Iterator[Part]:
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
