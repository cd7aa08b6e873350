"""Settings, from the environment or a `.env` file in the current folder."""

import os
import re
from io import StringIO
from pathlib import Path
from typing import Literal

from dotenv.parser import parse_stream
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class SettingsError(Exception):
    """A setting is wrong. The message says which one, and never holds its value."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
        str_strip_whitespace=True,
    )

    discord_token: SecretStr | None = None
    nim_database: Path = Path("nim.db")
    nim_log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"
    nim_guild_id: int | None = Field(default=None, gt=0)

    @field_validator("nim_log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.strip().upper()

    @field_validator("nim_database")
    @classmethod
    def _usable_path(cls, path: Path) -> Path:
        # In double quotes, the \n of "C:\nim.db" is read as a line break.
        if not str(path).isprintable():
            raise ValueError("write the path without double quotes, or with forward slashes")
        try:
            os.fsencode(path)
        except UnicodeEncodeError:
            raise ValueError(
                "this system's locale cannot spell the path. Set a UTF-8 one"
            ) from None
        # Path.expanduser would raise an error for `~name` if there is no such user.
        return Path(os.path.expanduser(path))  # noqa: PTH111

    def token(self) -> str:
        if not self.discord_token:
            raise SettingsError(
                "DISCORD_TOKEN is not set. Put the bot's token in .env (see .env.example), "
                "or try `nimbot demo`, which needs none."
            )
        # Docker's --env-file keeps the quotes around a value.
        token = self.discord_token.get_secret_value().strip("\"'")
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise SettingsError("DISCORD_TOKEN must hold the token alone, with nothing around it.")
        return token


def _check_syntax(file: Path) -> None:
    """Refuse a line that dotenv would skip, which could start the bot on the wrong database."""
    if file.is_file():
        for entry in parse_stream(StringIO(file.read_text("utf-8-sig"))):
            if entry.error:
                line = entry.original.line
                raise SettingsError(f"Cannot read line {line} of .env. Check its = and quotes.")


def _environment() -> dict[str, str]:
    """Return the settings that the environment gives, by their names in capitals."""
    given = ((name, value) for name, value in os.environ.items() if value)
    return {name.upper(): value for name, value in given if name.lower() in Settings.model_fields}


def _check_environment() -> None:
    """Refuse the quotes and comments that Docker's --env-file leaves in a value.

    In a path, they would start the bot on a new, empty database.
    """
    for name, value in _environment().items():
        path = Path(value.strip())
        # A folder that exists may have any name. Unlike Path.is_dir, os.path.isdir never raises.
        text = path.name if os.path.isdir(path.parent) else value.strip()  # noqa: PTH112
        if name != "DISCORD_TOKEN" and re.search(r"""^["'#]|\s#""", text):
            raise SettingsError(
                f"{name} has quotes or a # comment in its value, as Docker's --env-file keeps "
                "them. Write the value alone on its line."
            )


def token_is_from_environment() -> bool:
    return "DISCORD_TOKEN" in _environment()


def load_settings() -> Settings:
    try:
        _check_syntax(Path(".env"))
        _check_environment()
        return Settings()
    except UnicodeDecodeError:
        raise SettingsError(".env is not saved as UTF-8. Save it again as UTF-8.") from None
    except OSError as error:
        raise SettingsError(f"Cannot read .env: {error.strerror}.") from None
    except ValidationError as error:
        problems = (
            f"{str(e['loc'][0]).upper()}: {e['msg'].removeprefix('Value error, ')}."
            for e in error.errors()
        )
        raise SettingsError(" ".join(problems)) from None
