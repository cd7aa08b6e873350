"""What an interaction shows of where it took place, and of what the bot may do there."""

import discord


def is_visiting(interaction: discord.Interaction) -> bool:
    """Whether the bot is here only because someone has added it to their own account."""
    if not interaction.guild_id:
        return interaction.context.private_channel
    is_member = interaction.client.get_guild(interaction.guild_id) is not None
    return not is_member and not interaction.is_guild_integration()


def answers_privately(interaction: discord.Interaction) -> bool:
    """Whether Discord will hide even a public answer from everyone else."""
    is_guest = interaction.guild_id is not None and is_visiting(interaction)
    return is_guest and not interaction.permissions.use_external_apps


def may_edit(interaction: discord.Interaction) -> bool:
    """Whether the bot can edit its messages here unasked. It can always answer an interaction."""
    is_locked = getattr(interaction.channel, "locked", False)
    return not interaction.guild_id or (interaction.app_permissions.view_channel and not is_locked)


def may_post(interaction: discord.Interaction) -> bool:
    mine, channel = interaction.app_permissions, interaction.channel
    if not interaction.guild_id or not may_edit(interaction):
        return not interaction.guild_id
    if isinstance(channel, discord.Thread):
        return mine.send_messages_in_threads
    needs_connect = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return mine.send_messages and (mine.connect or not needs_connect)
