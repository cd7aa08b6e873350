import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.host.settings import Settings, SettingsError, load_settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    return tmp_path / ".env"


def test_the_example_lists_every_setting_at_its_default(env_file):
    defaults = load_settings()
    shutil.copy(EXAMPLE, env_file)
    assert load_settings() == defaults
    assert all(f"\n{name.upper()}=" in EXAMPLE.read_text() for name in Settings.model_fields)


@pytest.mark.parametrize(
    "text",
    [
        "DISCORD_TOKEN=a.b-c\nNIM_LOG_LEVEL=DEBUG\nNIM_GUILD_ID=12",
        '\ufeffDISCORD_TOKEN="a.b-c"\r\nNIM_LOG_LEVEL="debug"\r\nNIM_GUILD_ID="12"\r\n',
        "export DISCORD_TOKEN = ' a.b-c ' # mine\nnim_log_level=Debug \nNIM_GUILD_ID= 12\nOTHER=1",
    ],
)
def test_ways_of_saving_the_same_settings(env_file, text):
    env_file.write_bytes(text.encode())
    settings = load_settings()
    assert (settings.token(), settings.nim_log_level, settings.nim_guild_id) == (
        "a.b-c",
        "DEBUG",
        12,
    )
    assert "a.b-c" not in repr(settings)


@pytest.mark.parametrize(
    ("content", "phrase"),
    [
        (b"NIM_GUILD_ID=secret", "NIM_GUILD_ID"),
        (b'NIM_DATABASE="/srv/secret.db\nDISCORD_TOKEN=a', "line 1 of .env"),
        (b"NIM_LOG_LEVEL=secret", "NIM_LOG_LEVEL"),
        (b"DISCORD_TOKEN=Bot secret", "the token alone"),
        ("DISCORD_TOKEN=“secret”".encode(), "the token alone"),
        ("DISCORD_TOKEN=secret".encode("utf-16"), "UTF-8"),
        (rb'NIM_DATABASE="C:\secret\nim.db"', "without double quotes"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(env_file, content, phrase):
    env_file.write_bytes(content)
    with pytest.raises(SettingsError, match=phrase) as caught:
        load_settings().token()
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("NIM_DATABASE", '"secret.db"'),
        ("NIM_DATABASE", "'/data/secret.db'"),
        ("NIM_DATABASE", "secret.db # the games"),
        ("NIM_DATABASE", "secret.db\t# see docs/hosting.md"),
        ("NIM_GUILD_ID", " # secret"),
        ("NIM_LOG_LEVEL", '"secret"'),
    ],
)
def test_quotes_and_comments_that_docker_keeps_are_refused_by_name(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SettingsError, match=f"^{name} has quotes or a # comment") as caught:
        load_settings()
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize("database", ["club #2/nim.db", "nim#2.db", "ann's.db"])
def test_a_quoted_token_and_an_odd_path_in_the_environment_work(monkeypatch, database):
    Path("club #2").mkdir()
    monkeypatch.setenv("DISCORD_TOKEN", '"a.b-c"')
    monkeypatch.setenv("NIM_DATABASE", database)
    settings = load_settings()
    assert (settings.token(), settings.nim_database) == ("a.b-c", Path(database))


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, any name can be spelled")
def test_a_path_that_the_locale_cannot_spell_is_refused_by_name(env_file):
    env_file.write_text("NIM_DATABASE=spiele-ä.db", "utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(
        [sys.executable, "-c", "from bot.host.settings import load_settings; load_settings()"],
        env=os.environ | ascii_only,
        capture_output=True,
    )
    assert b"SettingsError: NIM_DATABASE: this system's locale" in done.stderr
