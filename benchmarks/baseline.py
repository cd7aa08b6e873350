"""A plain discord.py bot to compare with. It answers with one fixed board and stores nothing."""

import os

import discord
from discord import ui

HEAPS = "\n".join(
    f"`{name} {size}` {'🪨' * size}" for name, size in zip("ABCD", (1, 3, 5, 7), strict=True)
)


class Baseline(discord.Client):
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        options = [discord.SelectOption(label=f"Take {count} from A") for count in range(1, 17)]
        card = ui.Container[ui.LayoutView](
            ui.TextDisplay(f"### Nim\n{HEAPS}"),
            ui.ActionRow(ui.Select(custom_id="move", options=options)),
            ui.ActionRow(*(ui.Button(label=b, custom_id=b) for b in ("Hint", "Why?", "Resign"))),
        )
        view = ui.LayoutView(timeout=None).add_item(card)
        view.stop()
        respond = interaction.response
        await (respond.edit_message if interaction.message else respond.send_message)(view=view)


def main() -> None:
    client = Baseline(intents=discord.Intents(guilds=True), max_messages=None)
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
