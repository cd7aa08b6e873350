"""Settings, from the environment or a `.env` file in the current folder."""

from pathlib import Path
from typing import Literal

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class SettingsError(Exception):
    """The message says which setting to fix, and never holds its value."""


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
        return path.expanduser()

    def token(self) -> str:
        if not self.discord_token:
            raise SettingsError(
                "DISCORD_TOKEN is not set. Put the bot's token in .env (see .env.example), "
                "or try `nimbot demo`, which needs none."
            )
        token = self.discord_token.get_secret_value()
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise SettingsError("DISCORD_TOKEN must hold the token alone, with nothing around it.")
        return token


def load_settings() -> Settings:
    try:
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
