"""The `nimbot` command."""

import argparse
import asyncio
import io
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
from bot.language import ENGLISH, languages
from bot.storage.errors import StorageError
from bot.storage.maintenance import back_up
from bot.storage.restoring import restore

_HTML_PAGE = re.compile(r"<(!doctype html|html\b).*?(</html>|\Z)", re.IGNORECASE | re.DOTALL)


class _WithoutPages(logging.Formatter):
    """Keeps HTML out of the log, as discord.py puts a proxy's whole error page in exceptions."""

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
    restoring = commands.add_parser("restore", help="put a backup in the database's place")
    restoring.add_argument("file", metavar="FILE", type=Path, help="the backup, which is only read")
    return parser


def _start_logging(level: str) -> None:
    # Only our own loggers go below INFO, because the libraries' debug lines hold secret tokens.
    floor = max(logging.getLevelNamesMapping()[level], logging.INFO)
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutPages("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=floor, handlers=[handler])
    for name in ("bot", "cogs"):
        logging.getLogger(name).setLevel(level)


def _demo(port: int, open_browser: bool, language: str) -> None:
    if not all(map(find_spec, ("simcord", "markdown_it", "linkify_it", "regex"))):
        sys.exit(
            "The demo needs more packages: "
            'pip install "simcord~=3.2.1" markdown-it-py linkify-it-py regex'
        )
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
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A path or the bot's name may have letters that the output's encoding lacks. Writing
        # each line at once keeps it in order with the errors.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    # The bot never uses voice, so discord.py need not warn that the voice libraries are missing.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        if arguments.command == "demo":
            _demo(arguments.port, not arguments.no_browser, arguments.language)
            return
        settings = load_settings()
        _start_logging(settings.nim_log_level)
        if arguments.command == "backup":
            asyncio.run(back_up(settings.nim_database, arguments.file))
            print(f"Copied {settings.nim_database} to {arguments.file}.")
        elif arguments.command == "restore":
            kept = asyncio.run(restore(settings.nim_database, arguments.file))
            print(f"Restored {settings.nim_database} from {arguments.file}.")
            if kept:
                print(f"The database that it replaced is kept as {kept}")
        elif arguments.command == "check":
            asyncio.run(running.check(settings))
        else:
            run_fast(running.run(settings))
    except (SettingsError, StorageError, running.Unreachable) as error:
        sys.exit(str(error))
