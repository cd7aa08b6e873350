"""Taking a screen that reveals who wins through the gate. Sending one always does this."""

from collections.abc import Collection
from typing import Protocol, cast

import discord

from bot.engine.position import Position
from bot.engine.rules import Rules
from bot.policy.gate import HasGate
from bot.storage.models import Caller, Match
from bot.ui.language import _, current_language


class _Bot(Protocol):
    services: HasGate


def caller(interaction: discord.Interaction) -> Caller:
    assert interaction.channel_id is not None
    where = interaction.channel_id, interaction.guild_id
    return Caller(interaction.user.id, *where, current_language())


async def pass_gate(
    interaction: discord.Interaction,
    shown: Collection[Position],
    within: Match | None,
    public: bool,
    table: Rules | None = None,
) -> str | None:
    """Raises Refusal. Gives a note for someone whom this has just marked as assisted."""
    gate, viewer = cast(_Bot, interaction.client).services.gate, caller(interaction)
    if table:
        helped = await gate.check_table(viewer, table, public)
    elif public:
        await gate.check_shareable(viewer, shown)
        return None
    else:
        helped = await gate.check(viewer, shown, within)
    if not helped or public:
        return None
    note = _("-# This helps with your game {number}, so you are marked as assisted there.")
    return note.format(number=helped[0].id)
