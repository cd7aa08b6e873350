"""One message's worth of Components V2, and sending it."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import aiohttp
import discord
from discord import ui

from bot.ui.picture import Picture, alt_text, draw_png

Item = ui.Item[Any]
Part = str | Item | Picture | None

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
DRAWING_TIME = 1.5  # seconds, of the 3 that Discord allows for an answer
_PNG = "groups.png"

BLUE, GREEN, RED, GREY, GOLD = 0x5865F2, 0x2E9E5B, 0xD9453D, 0x80848E, 0xE3A72F


@dataclass(frozen=True, slots=True)
class Screen:
    """Strings among the `parts` are paragraphs, and None is left out. A colour makes it a card."""

    parts: Sequence[Part]
    colour: int | None = None
    files: Sequence[discord.File] = ()
    ping: int | None = None

    def view(self) -> ui.LayoutView:
        items: list[Item] = []
        for part in filter(None, self.parts):
            if isinstance(part, Picture):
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

    async def drawn(self) -> "Screen":
        """With its picture attached or, in a rush that would make the answer late, without it."""
        if not (picture := next((p for p in self.parts if isinstance(p, Picture)), None)):
            return self
        try:
            async with asyncio.timeout(DRAWING_TIME):
                png = await asyncio.to_thread(draw_png, picture)
        except TimeoutError:
            return Screen([part for part in self.parts if part is not picture], self.colour)
        return Screen(self.parts, self.colour, [discord.File(BytesIO(png), _PNG)])

    def mentions(self) -> discord.AllowedMentions:
        users = [discord.Object(self.ping)] if self.ping else False
        return discord.AllowedMentions(everyone=False, roles=False, users=users)


def lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


async def send(interaction: discord.Interaction, screen: Screen, *, public: bool = False) -> int:
    """Answer with a new message, or follow up if already answered. Gives the message's id."""
    screen = await screen.drawn()
    options: dict[str, Any] = {
        "view": screen.view(),
        "files": screen.files,
        "allowed_mentions": screen.mentions(),
        "ephemeral": not public,
    }
    if interaction.response.is_done():
        return (await interaction.followup.send(wait=True, **options)).id
    response = await interaction.response.send_message(**options)
    assert response.message_id is not None
    return response.message_id


async def replace(interaction: discord.Interaction, screen: Screen) -> None:
    """Answer by redrawing the message whose control was used."""
    screen = await screen.drawn()
    await interaction.response.edit_message(
        view=screen.view(), attachments=screen.files, allowed_mentions=screen.mentions()
    )


def public_source(interaction: discord.Interaction) -> int | None:
    """The id of the message whose control was used, if everyone can see it."""
    message = interaction.message
    return message.id if message and not message.flags.ephemeral else None


async def open_or_turn(interaction: discord.Interaction, screen: Screen) -> None:
    """Show a private screen: in place of the private one that led to it, or else as a new one."""
    from_private = interaction.message and interaction.message.flags.ephemeral
    await (replace if from_private else send)(interaction, screen)
