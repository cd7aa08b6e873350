"""What a host should know about the application, as it is set up in the Developer Portal."""

import logging
from collections.abc import Iterator

import discord

from bot.app.client import PERMISSIONS
from bot.app.registering import installs_allowed


def findings(application: discord.AppInfo, in_one_server: bool) -> Iterator[tuple[int, str]]:
    """Yield each line with its logging level. An ERROR means that the bot cannot work."""
    installs = installs_allowed(application)
    if installs.guild:
        link = discord.utils.oauth_url(application.id, permissions=PERMISSIONS)
        yield logging.INFO, f"Add the bot to a server: {link}"
    if installs.user and not in_one_server:
        link = discord.utils.oauth_url(application.id, scopes=["applications.commands"])
        yield logging.INFO, f"Add it to your account, to play anywhere: {link}&integration_type=1"
    if not application.privacy_policy_url:
        advice = (
            "The application has no Privacy Policy URL, which Discord's terms ask for. "
            "Set one on the General Information page of the Developer Portal."
        )
        yield logging.WARNING, advice
    if application.interactions_endpoint_url:
        advice = (
            "The application has an Interactions Endpoint URL, so no command will reach the bot. "
            "Clear it on the General Information page of the Developer Portal."
        )
        yield logging.ERROR, advice
    if application.bot_require_code_grant:
        advice = (
            "The application has Requires OAuth2 Code Grant on, so the link will not add the bot. "
            "Turn it off on the Bot page of the Developer Portal."
        )
        yield logging.ERROR, advice
    if not installs.guild:
        advice = (
            "The application does not allow Guild Install, so no server can add the bot. "
            "Allow it on the Installation page of the Developer Portal."
        )
        yield logging.ERROR, advice
