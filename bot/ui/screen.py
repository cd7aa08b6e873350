"""One message's worth of Components V2, and sending it."""

import asyncio
from collections.abc import Awaitable, Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from dataclasses import replace as changed
from functools import lru_cache
from io import BytesIO
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import aiohttp
import discord
from discord import ui

from bot.engine.position import Position
from bot.engine.rules import Rules
from bot.storage.models import Match
from bot.ui.language import Deferred, _
from bot.ui.pictures.panels import Drawing, alt_text, draw_png
from bot.ui.spoilers import pass_gate

Item = ui.Item[Any]
Part = str | Item | Drawing | None
_Result = TypeVar("_Result")

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
DRAWING_TIME = 1.0  # seconds, of the 3 that Discord allows for an answer
_PLACEHOLDER_IS_PUBLIC = "nimbot.placeholder"  # set until a deferred answer is filled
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

    def dismantle(self) -> None:
        """Break the cycles of a screen that was sent, and never will be again, to free it now."""
        for part in self.parts:
            if isinstance(part, ui.ActionRow):
                for holder in (part.view, part.parent, part):
                    if isinstance(holder, ui.LayoutView | ui.Container | ui.ActionRow):
                        holder.clear_items()

    async def drawn(self) -> "Screen":
        """With its picture attached or, if that takes longer than DRAWING_TIME, without it."""
        try:
            async with asyncio.timeout(DRAWING_TIME):
                return changed(self, files=await self.attachments())
        except TimeoutError:
            return changed(self, parts=[p for p in self.parts if not isinstance(p, Drawing)])

    @property
    def picture(self) -> Drawing | None:
        return next((part for part in self.parts if isinstance(part, Drawing)), None)

    async def attachments(self, for_user: int = 0) -> Sequence[discord.File]:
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


async def _through_gate(
    interaction: discord.Interaction, screen: Screen, public: bool, **deferral: bool
) -> Screen:
    checking = pass_gate(interaction, screen.reveals, screen.within, public, screen.tabulates)
    note = await in_time(interaction, checking, **deferral)
    return changed(screen, parts=[*screen.parts, note])


async def in_time(
    interaction: discord.Interaction, work: Awaitable[_Result], **deferral: bool
) -> _Result:
    """Wait for slow work, and acknowledge the interaction first if it would be late."""
    task = asyncio.ensure_future(work)
    done, _pending = await asyncio.wait([task], timeout=DRAWING_TIME)
    if not done and not interaction.response.is_done():
        try:
            await interaction.response.defer(**deferral)
        except DISCORD_FAILURES:
            await task  # or it would run on unwatched, even through a shutdown
            raise
        if interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
            interaction.extras[_PLACEHOLDER_IS_PUBLIC] = not deferral.get("ephemeral")
    return await task


async def send(interaction: discord.Interaction, screen: Screen, *, public: bool = False) -> int:
    """Answer with a new message, or follow up if already answered. Gives the message's id."""
    if screen.reveals or screen.tabulates:
        screen = await _through_gate(
            interaction, screen, public, thinking=True, ephemeral=not public
        )
    files = screen.files
    if screen.picture:
        files = await in_time(
            interaction,
            screen.attachments(interaction.user.id),
            thinking=True,
            ephemeral=not public,
        )
    options: dict[str, Any] = {"view": screen.view(), "allowed_mentions": screen.mentions()}
    placeholder_is_public = interaction.extras.pop(_PLACEHOLDER_IS_PUBLIC, None)
    if placeholder_is_public == public:
        return (await interaction.edit_original_response(attachments=files, **options)).id
    if placeholder_is_public is not None:  # an edit cannot change who sees it
        await interaction.delete_original_response()
    options |= {"files": files, "ephemeral": not public}
    if interaction.response.is_done():
        return (await interaction.followup.send(wait=True, **options)).id
    response = await interaction.response.send_message(**options)
    assert response.message_id is not None
    return response.message_id


async def replace(interaction: discord.Interaction, screen: Screen) -> None:
    """Answer by redrawing the message whose control was used."""
    if screen.reveals or screen.tabulates:
        screen = await _through_gate(interaction, screen, bool(public_source(interaction)))
    files = (
        await in_time(interaction, screen.attachments(interaction.user.id))
        if screen.picture
        else screen.files
    )
    view, response = screen.view(), interaction.response
    # Moves that shared a commit are all drawn before any is sent, which saves processor time.
    await asyncio.sleep(0)
    edit = interaction.edit_original_response if response.is_done() else response.edit_message
    await edit(view=view, attachments=files, allowed_mentions=screen.mentions())


def public_source(interaction: discord.Interaction) -> int | None:
    """The id of the message whose control was used, if everyone can see it."""
    message = interaction.message
    return message.id if message and not message.flags.ephemeral else None


async def open_or_turn(interaction: discord.Interaction, screen: Screen) -> None:
    """Show a private screen: in place of the private one that led to it, or else as a new one."""
    from_private = interaction.message and interaction.message.flags.ephemeral
    await (replace if from_private else send)(interaction, screen)
