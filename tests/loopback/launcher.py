"""`launcher.py PORT MODULE ARGS…` runs MODULE's main() with discord.py aimed at 127.0.0.1."""

import importlib
import sys

from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL


def launch():
    address, module = f"127.0.0.1:{sys.argv.pop(1)}", sys.argv.pop(1)
    Route.BASE = f"http://{address}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://{address}/socket")
    importlib.import_module(module).main()


if __name__ == "__main__":
    launch()
