"""Running a command that is typed out in full. Discord would, but SimCord sends it as chat."""

import re
from collections.abc import Sequence

import simcord
from discord import AppCommandOptionType, app_commands

from bot.app.client import NimBot
from bot.app.help import demo_misread

_OPTION = re.compile(r"\s([a-z]+):")


def complete_commands(bot: NimBot) -> list[str]:
    """List the commands that can be sent with no option."""
    return [
        f"/{command.qualified_name}"
        for command in bot.nim.commands
        if isinstance(command, app_commands.Command)
        if not any(parameter.required for parameter in command.parameters)
    ]


async def run_typed(
    bot: NimBot, channel: simcord.ChannelHandle, players: Sequence[simcord.MemberActor]
) -> None:
    """If the channel's last message is like `/nim play heaps:3 4 5`, run it for its author."""
    message = channel.last_message
    if not message or not message.content.lower().startswith("/nim"):
        return
    author = next(player for player in players if player.id == message.author.id)
    head, *options = map(str.strip, _OPTION.split(message.content))
    try:
        _group, name = head.lower().split()
        command = bot.nim.get_command(name)
        if not isinstance(command, app_commands.Command):
            raise KeyError(name)
        parameters = {parameter.display_name: parameter for parameter in command.parameters}
        values = {
            option: _value(parameters[option], text, players)
            for option, text in zip(options[::2], options[1::2], strict=True)
        }
        await author.slash(channel, command.qualified_name, **values)
    except (KeyError, ValueError, simcord.SetupError):
        await bot.get_partial_messageable(channel.id).send(view=demo_misread().view())


def _value(
    parameter: app_commands.Parameter, text: str, players: Sequence[simcord.MemberActor]
) -> object:
    typed = text.lower()
    if parameter.choices:
        by_name = {choice.name.lower(): choice.value for choice in parameter.choices}
        by_value = {str(choice.value): choice.value for choice in parameter.choices}
        return (by_name | by_value)[typed]
    match parameter.type:
        case AppCommandOptionType.user:
            return {player.name.lower(): player for player in players}[typed.removeprefix("@")]
        case AppCommandOptionType.boolean:
            return {"true": True, "false": False}[typed]
        case AppCommandOptionType.integer:
            return int(text)
    return text
