"""The `nimbot` command."""

import argparse
import asyncio
import logging
import re
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import discord

from bot.host import running
from bot.host.runtime import run_fast
from bot.host.settings import SettingsError, load_settings
from bot.storage.errors import StorageError
from bot.storage.maintenance import back_up
from bot.storage.models import ENGLISH
from bot.ui.language import languages

_HTML_PAGE = re.compile(r"<(!doctype html|html\b).*?(</html>|\Z)", re.IGNORECASE | re.DOTALL)


class _WithoutPages(logging.Formatter):
    """discord.py puts the whole of a proxy's error page in its exceptions."""

    def format(self, record: logging.LogRecord) -> str:
        return _HTML_PAGE.sub("(an HTML page)", super().format(record))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("nimbot", description="A Discord bot that teaches Nim.")
    parser.add_argument("--version", action="version", version=f"nimbot {version('nimbot')}")
    commands = parser.add_subparsers(dest="command", required=True)
    demo = commands.add_parser("demo", help="try the bot in your browser, with no token")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument("--port", type=int, default=0, help="default: any free port")
    demo.add_argument("--language", choices=sorted({ENGLISH, *languages()}), default=ENGLISH)
    commands.add_parser("run", help="connect to Discord")
    commands.add_parser("check", help="check the settings, the database and the token")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", metavar="FILE", type=Path, help="the new file to write")
    return parser


def _start_logging(level: str) -> None:
    # Our loggers alone go below INFO: the libraries' debug lines hold interaction tokens.
    floor = max(logging.getLevelNamesMapping()[level], logging.INFO)
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutPages("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=floor, handlers=[handler])
    for name in ("bot", "cogs"):
        logging.getLogger(name).setLevel(level)


def _demo(port: int, open_browser: bool, language: str) -> None:
    if not find_spec("simcord"):
        sys.exit('The demo needs SimCord: pip install "simcord[preview]~=3.2.1"')
    if not 0 <= port <= 65535:
        sys.exit("--port must be between 0 and 65535.")
    from simcord import SetupError

    from bot.host.demo import demo

    _start_logging("WARNING")
    try:
        asyncio.run(demo(port, open_browser, language))
    except SetupError as error:
        sys.exit(f"Cannot start the demo: {error}. Try another --port.")


def main() -> None:
    arguments = _parser().parse_args()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # there is no voice
    try:
        if arguments.command == "demo":
            _demo(arguments.port, not arguments.no_browser, arguments.language)
            return
        settings = load_settings()
        _start_logging(settings.nim_log_level)
        if arguments.command == "backup":
            asyncio.run(back_up(settings.nim_database, arguments.file))
            print(f"Copied {settings.nim_database} to {arguments.file}.")
        elif arguments.command == "check":
            asyncio.run(running.check(settings))
        else:
            run_fast(running.run(settings))
    except (SettingsError, StorageError, running.Unreachable) as error:
        sys.exit(str(error))
