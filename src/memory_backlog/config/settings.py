"""The settings as they were given, by a program, flags or the environment."""

import os
from typing import Any

from pydantic import ValidationError
from pydantic_settings import BaseSettings, InitSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict

from memory_backlog.config import setting_types
from memory_backlog.config.keys import Keys
from memory_backlog.errors import UsageError

ALIASES = {
    "token": ("GITHUB_TOKEN", "GH_TOKEN"),
    "repo": ("GITHUB_REPOSITORY",),
    "api_url": ("GITHUB_API_URL",),
    "interval": ("HYDRAFLOW_MEMORY_BACKLOG_INTERVAL",),
    "max_issues_per_tick": ("HYDRAFLOW_MEMORY_BACKLOG_MAX_ISSUES_PER_TICK",),
    "git_user_name": ("HYDRAFLOW_GIT_USER_NAME",),
    "git_user_email": ("HYDRAFLOW_GIT_USER_EMAIL",),
}


class Settings(Keys, BaseSettings):
    """Keyword arguments, then `MEMORY_BACKLOG_<NAME>`, then the alias.

    Each tick reads the repository's `.memory-backlog.toml` afresh for whatever these leave unset.
    """

    model_config = SettingsConfigDict(
        env_prefix="MEMORY_BACKLOG_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        aliased = {
            name: os.environ[alias]
            for name, aliases in ALIASES.items()
            for alias in reversed(aliases)
            if os.environ.get(alias)
        }
        return init_settings, env_settings, InitSettingsSource(settings_cls, aliased)


Settings.model_rebuild(_types_namespace={"setting_types": setting_types})


def load_settings(**flags: Any) -> Settings:
    """The settings of a command, where a flag that was not given is None."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        raise UsageError(f"bad setting: {setting_types.causes(error)}") from None
