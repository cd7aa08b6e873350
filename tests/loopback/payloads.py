"""The least that discord.py needs in order to parse each thing that Discord sends."""

import time

BOT_ID, GUILD_ID = 10**17, 10**17 + 1
EPHEMERAL, LOADING = 64, 128
_EPOCH = 1_420_070_400_000
_OPTION_TYPES, _USER_OPTIONS = {str: 3, int: 4, bool: 5}, ("opponent", "player")


def snowflakes():
    """Ids that only grow, and tell when they were made."""
    last = 0
    while True:
        last = max(last + 1, (int(time.time() * 1000) - _EPOCH) << 22)
        yield last


def user(user_id):
    return {"id": user_id, "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def member(user_id):
    return {"user": user(user_id), "roles": [], "flags": 0}


def application():
    blank = dict.fromkeys(("name", "description", "verify_key"), "") | {"icon": None}
    flags = dict.fromkeys(("bot_public", "bot_require_code_grant"), False)
    portal = {"integration_types_config": {"0": {}}, "privacy_policy_url": "https://nim.example/p"}
    return blank | flags | portal | {"id": BOT_ID, "owner": user(1)}


def ready(socket_url):
    return {
        "user": user(BOT_ID),
        "guilds": [{"id": GUILD_ID, "name": "Club"}],
        "shard": [0, 1],
        "session_id": "session",
        "resume_gateway_url": socket_url,
    }


def message(message_id, channel_id):
    return {
        "id": message_id,
        "channel_id": channel_id,
        "author": user(BOT_ID),
        "type": 0,
        "content": "",
        "flags": 0,
        "components": [],
        "attachments": [],
    }


def attachment(attachment_id, filename, size):
    url = f"attachment://{filename}"
    return {"id": attachment_id, "filename": filename, "size": size, "url": url, "proxy_url": url}


def interaction(interaction_id, kind, user_id, channel_id, data):
    return {
        "id": interaction_id,
        "token": str(interaction_id),
        "application_id": BOT_ID,
        "version": 1,
        "type": kind,
        "data": data,
        "guild_id": GUILD_ID,
        "channel": {"id": channel_id, "type": 0, "name": "nim", "position": 0},
        "member": member(user_id),
        "attachment_size_limit": 2**20,
    }


def subcommand(name, options):
    users = {key: str(value) for key, value in options.items() if key in _USER_OPTIONS}
    values = [
        {"name": key, "type": 6 if key in users else _OPTION_TYPES[type(value)], "value": value}
        for key, value in (options | users).items()
    ]
    return {
        "id": 1,
        "name": "nim",
        "options": [{"name": name, "type": 1, "options": values}],
        "resolved": {"users": {each: user(int(each)) for each in users.values()}},
    }


def filled_form(form, text):
    (label,) = form["components"]
    field = {"type": 4, "custom_id": label["component"]["custom_id"], "value": text}
    return {"custom_id": form["custom_id"], "components": [{"type": 18, "component": field}]}
