"""Every command and option of a release can still be given as it was. Only add to this."""

TEXT, INTEGER, BOOLEAN, USER = 3, 4, 5, 6

# An option is its type, then its choices. It is required if its name ends in "!".
RULES = {"ending": (TEXT, "normal", "misere"), "takes": (TEXT,)}
START = RULES | {"heaps": (TEXT,), "first": (TEXT, "me", "opponent", "random")}
FIRST_RELEASE = {
    "play": START | {"level": (TEXT, "easy", "medium", "hard", "perfect")},
    "challenge": START
    | {
        "opponent": (USER,),
        "clock": (INTEGER, 60, 120, 300, 900, 3600, 21600, 86400),
        "hints": (BOOLEAN,),
    },
    "take": {"count!": (INTEGER,), "heap": (TEXT,)},
    "explain": {"move": (INTEGER,)},
    "review": {"game": (INTEGER,)},
    "analyze": RULES | {"heaps!": (TEXT,), "moves": (TEXT,)},
    "puzzle": RULES | {"daily": (BOOLEAN,), "heaps": (TEXT,)},
    "stats": {"player": (USER,)},
    "stop": {"player!": (USER,)},
    **{
        n: {} for n in ("board", "undo", "resign", "hint", "learn", "leaderboard", "forget", "help")
    },
}
VARIANT = {"variant": (TEXT, "nim", "kayles", "coins", "wythoff")}
ADDED_IN_1_1 = {
    **dict.fromkeys(("play", "challenge"), VARIANT),
    "analyze": VARIANT | {"heaps!": (TEXT,)},
    "puzzle": VARIANT | {"ask": (TEXT, "move", "winner"), "sealed": (BOOLEAN,)},
    "table": RULES | VARIANT | {"size": (INTEGER,)},
    "daily": {"schedule": (BOOLEAN,)},
    "class": RULES
    | VARIANT
    | {"heaps": (TEXT,), "clock": FIRST_RELEASE["challenge"]["clock"], "hints": (BOOLEAN,)},
}
ADDED_IN_1_2 = {"daily": {"hour": (INTEGER,), "timezone": (TEXT,)}}
ADDED_IN_1_3 = {
    "play": {"first": (TEXT, "choose")},
    "challenge": {"first": (TEXT, "choose"), "clock": (INTEGER, 30), "duel": (BOOLEAN,)},
}
RELEASES = FIRST_RELEASE, ADDED_IN_1_1, ADDED_IN_1_2, ADDED_IN_1_3


async def test_commands_and_options(club):
    tree = club.env.bot.tree
    offered = {
        command["name"]: {option["name"]: option for option in command["options"]}
        for command in tree.get_command("nim").to_dict(tree)["options"]
    }
    for command, released in [each for release in RELEASES for each in release.items()]:
        options = offered[command]
        required = {f"{name}!" for name, option in options.items() if option["required"]}
        assert required <= set(released), command
        for name, (kind, *choices) in released.items():
            option = options[name.rstrip("!")]
            values = {choice["value"] for choice in option.get("choices", ())}
            assert option["type"] == kind, (command, name)
            assert values >= set(choices) and bool(values) == bool(choices), (command, name)
