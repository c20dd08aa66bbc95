"""The host's settings: from the environment, a `.env` here, or the file that set-up writes."""

from pathlib import Path

from platformdirs import user_config_path, user_data_path
from pydantic import SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class HostError(Exception):
    """A problem that only the host can fix. Its message is one line."""


class Unreachable(HostError):
    """Discord didn't answer. Unlike the host's other problems, this one may pass by itself."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        extra="ignore", env_ignore_empty=True, env_file_encoding="utf-8-sig"
    )

    discord_token: SecretStr = SecretStr("")
    droidbay_db: Path | None = None

    @property
    def token(self) -> str:
        return clean_token(self.discord_token.get_secret_value())

    @property
    def database(self) -> Path:
        default = user_data_path("droidbay", appauthor=False) / "droidbay.db"
        return (self.droidbay_db or default).expanduser()


def token_file() -> Path:
    return user_config_path("droidbay", appauthor=False) / "token.env"


def load_settings() -> Settings:
    try:
        return Settings(_env_file=(token_file(), ".env"))
    except UnicodeDecodeError:
        raise HostError("The .env file isn't UTF-8. Save it again as UTF-8.") from None


def clean_token(typed: str) -> str:
    token = typed.strip().strip("\"'").removeprefix("Bot ").strip()
    if not (token.isascii() and token.isprintable()):
        raise HostError("The token has characters in it that no token has. Copy it again.")
    return token
