"""The least that discord.py needs in order to parse each thing that Discord sends."""

BOT_ID, GUILD_ID = 10**17, 10**17 + 1
EPHEMERAL = 64


def user(user_id):
    return {"id": user_id, "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def application():
    blank = dict.fromkeys(("name", "description", "verify_key"), "") | {"icon": None}
    flags = dict.fromkeys(("bot_public", "bot_require_code_grant"), False)
    return blank | flags | {"id": BOT_ID, "owner": user(1)}


def ready(socket_url):
    return {
        "user": user(BOT_ID),
        "guilds": [{"id": GUILD_ID, "name": "Club"}],
        "shard": [0, 1],
        "session_id": "session",
        "resume_gateway_url": socket_url,
    }


def message(message_id, channel_id, body):
    return {
        "id": message_id,
        "channel_id": channel_id,
        "author": user(BOT_ID),
        "type": 0,
        "content": "",
        "flags": body.get("flags", 0),
        "components": body["components"],
    }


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
        "member": {"user": user(user_id), "roles": [], "flags": 0},
        "attachment_size_limit": 2**20,
    }


def subcommand(name, options):
    values = [
        {"name": key, "type": 4 if isinstance(value, int) else 3, "value": value}
        for key, value in options.items()
    ]
    return {"id": 1, "name": "nim", "options": [{"name": name, "type": 1, "options": values}]}
