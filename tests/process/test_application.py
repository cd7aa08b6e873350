"""What `check` and `run` make of the application's settings in the Developer Portal."""

import re

import pytest
from discord import Permissions

from tests.messages import text_of

GUILD_INSTALL, USER_INSTALL = {"0": {}}, {"1": {}}


async def log_of_a_run(discord):
    await discord.start_bot()
    discord.process.terminate()
    return (await discord.exited())[1]


@pytest.mark.parametrize(
    ("setting", "name"),
    [
        ({"interactions_endpoint_url": "https://nim.example/i"}, "Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, "Code Grant"),
        ({"integration_types_config": USER_INSTALL}, "Guild Install"),
    ],
)
async def test_an_application_that_cannot_work_fails_by_name(discord, setting, name):
    discord.application |= setting
    code, output = await discord.nimbot("check")
    advice = output.splitlines()[-1]
    assert code == 1 and name in advice
    assert re.search(f" ERROR .*{re.escape(advice)}", await log_of_a_run(discord))


@pytest.mark.parametrize(
    ("allowed", "installs", "contexts"),
    [({}, [0], [0, 1]), (GUILD_INSTALL | USER_INSTALL, [0, 1], [0, 1, 2])],
)
async def test_commands_and_links_follow_the_installs_allowed(discord, allowed, installs, contexts):
    discord.application["integration_types_config"] = allowed
    code, output = await discord.nimbot("check")
    links = re.findall(r"https://\S+", output)
    assert code == 0 and links == re.findall(r"https://\S+", await log_of_a_run(discord))
    to_a_server, *to_an_account = links
    assert Permissions(int(to_a_server.split("permissions=")[1])).connect
    queries = [link.split("&", 1)[1] for link in to_an_account]
    assert queries == ["scope=applications.commands&integration_type=1"] * len(installs[1:])
    places = [(each["integration_types"], each["contexts"]) for each in discord.commands]
    assert places == [(installs, contexts)] * 2


async def test_check_says_when_there_is_no_privacy_policy(discord):
    discord.application["privacy_policy_url"] = None
    code, output = await discord.nimbot("check")
    assert code == 0 and "no Privacy Policy URL" in output


async def test_help_links_the_privacy_policy(discord):
    await discord.start_bot()
    more = await discord.press(1, await discord.run(1, 5, "help"), "More")
    assert "[Privacy policy](<https://nim.example/p>)" in text_of(more["components"])
