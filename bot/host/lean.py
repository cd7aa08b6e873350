"""The client of `nimbot run`. docs/performance.md says what it saves."""

from typing import Any

import discord

from bot.app.client import NimBot
from bot.ui.controls import Action, custom_id, payload

_MOVE = f"{custom_id(Action.MOVE)}:"


class LeanBot(NimBot):
    """Frees an answered move's board at once, provided that nobody else was given the move.

    discord.py keeps each interaction in a cycle, so its bulk would wait for the collector.
    """

    _has_waiters = False

    def wait_for(self, event: str, /, **options: Any) -> Any:
        self._has_waiters |= event.lower() == "interaction"
        return super().wait_for(event, **options)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await super().on_interaction(interaction)
        is_overheard = self._has_waiters or "on_interaction" in self.extra_events
        if not is_overheard and payload(interaction).get("custom_id", "").startswith(_MOVE):
            interaction.message = interaction.data = None
