"""Every setting: its type, bounds and default, and where its value may come from."""

import os
import re
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, SecretStr, ValidationError
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    NoDecode,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from memory_backlog.config.project import DEFAULT_MIRROR_DIR, SETTINGS_FILE, Project, load_project
from memory_backlog.errors import UsageError
from memory_backlog.planning.issue import Labels

RUN_LIMIT = 400
"""Issues that one run may create in all. GitHub allows 500 creations an hour."""

ALIASES = {
    "token": ("GITHUB_TOKEN", "GH_TOKEN"),
    "repo": ("GITHUB_REPOSITORY",),
    "api_url": ("GITHUB_API_URL",),
    "interval": ("HYDRAFLOW_MEMORY_BACKLOG_INTERVAL",),
    "max_issues_per_tick": ("HYDRAFLOW_MEMORY_BACKLOG_MAX_ISSUES_PER_TICK",),
    "git_user_name": ("HYDRAFLOW_GIT_USER_NAME",),
    "git_user_email": ("HYDRAFLOW_GIT_USER_EMAIL",),
}
_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}


def _duration(value: object) -> timedelta:
    if isinstance(value, timedelta):
        value = value.total_seconds()
    if not (match := re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([smhd]?)", str(value).strip().lower())):
        raise ValueError("must be seconds, or a number with s, m, h or d, such as 36h")
    return timedelta(seconds=float(match[1]) * _SECONDS[match[2]])


def _between(low: str, high: str) -> AfterValidator:
    def check(value: timedelta) -> timedelta:
        if not _duration(low) <= value <= _duration(high):
            raise ValueError(f"must be from {low} to {high}")
        return value

    return AfterValidator(check)


def _shaped(pattern: str, description: str) -> AfterValidator:
    def check(value: str | SecretStr) -> str | SecretStr:
        if not re.fullmatch(pattern, value if isinstance(value, str) else value.get_secret_value()):
            raise ValueError(f"must be {description}")
        return value

    return AfterValidator(check)


def _parsable(url: str) -> str:
    try:
        _ = urlsplit(url).port
    except ValueError:
        raise ValueError("must have a valid host and port") from None
    return url


def _items(value: object) -> object:
    return [item for item in re.split(r"[,\s]+", value) if item] if isinstance(value, str) else value


def _no_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a number")
    return value


def _stripped(value: object) -> object:
    """A secret that was put in a file or a Kubernetes Secret tends to end in a newline."""
    return value.strip() if isinstance(value, str) else value


_BRANCH = r"(?![-/])(?!.*(?:\.\.|//|@\{|/\.))[^\x00-\x20~^:?*\[\\]+(?<![./])(?<!\.lock)"

Duration = Annotated[timedelta, BeforeValidator(_duration)]
Count = Annotated[int, BeforeValidator(_no_boolean), Field(ge=1)]
Label = Annotated[str, _shaped(r"[^\s,][^\x00-\x1f,]{0,49}", "a label of 1 to 50 characters, with no comma")]
Login = Annotated[
    str, _shaped(r"@?[\w.-]+(?:\[bot\])?", "GitHub logins"), AfterValidator(lambda name: name.lstrip("@"))
]
Logins = Annotated[tuple[Login, ...], NoDecode, BeforeValidator(_items)]
RepoName = Annotated[str, _shaped(r"[\w-][\w.-]*/(?!\.\.?$)[\w.-]+", "owner/name")]
Token = Annotated[SecretStr, BeforeValidator(_stripped), _shaped(r"[!-~]+", "one word of plain ASCII")]
ApiUrl = Annotated[
    str,
    _shaped(r"https?://(?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d{1,5})?(?:/[\w./-]*)?", "an http(s) address with no password"),
    AfterValidator(_parsable),
    AfterValidator(lambda url: url.rstrip("/")),
]
GitUrl = Annotated[
    str,
    _shaped(r"(?!-|https?://[^/]*@)[^\x00-\x1f]+", "a git address with no credentials in it"),
    AfterValidator(_parsable),
]
Branch = Annotated[str, _shaped(_BRANCH, "a branch name")]
StatusBranch = Annotated[Branch, _shaped("memory-backlog/.+", "a branch under memory-backlog/")]
Identity = Annotated[str, _shaped(r"[^<>\x00-\x1f]+", "one line with no angle brackets")]


class KindPolicy(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    decay: bool = True


class Settings(BaseSettings):
    """Keyword arguments, then `MEMORY_BACKLOG_<NAME>`, then the alias.

    Each tick reads the repository's `.memory-backlog.toml` afresh for whatever these leave unset.
    """

    model_config = SettingsConfigDict(
        env_prefix="MEMORY_BACKLOG_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    directory: Path = Path()
    clone: bool = False
    token: Token | None = None
    app_id: Annotated[str, BeforeValidator(str), _shaped(r"[\w.]+", "an App's id or client id")] | None = None
    app_private_key: SecretStr | None = None
    repo: Annotated[tuple[RepoName, ...], NoDecode, BeforeValidator(_items)] = ()
    api_url: ApiUrl = "https://api.github.com"
    git_url: GitUrl | None = None
    pause_file: Path | None = None

    tracker: Literal["github", "local"] | None = None
    publish: Literal["none", "commit", "push"] | None = None
    branch: Branch | None = None
    status_branch: StatusBranch | None = None
    mirror_dir: str = DEFAULT_MIRROR_DIR
    enabled: bool = True
    interval: Annotated[Duration, _between("1h", "7d")] = timedelta(hours=24)

    max_issues_per_tick: Annotated[Count, Field(le=RUN_LIMIT)] = 5
    max_open_issues: Annotated[int, BeforeValidator(_no_boolean), Field(ge=0)] | None = None
    max_strikes: Count = 3
    cooldown: Annotated[Duration, _between("0", "3650d")] = timedelta(hours=24)
    auto_verdicts: bool = True
    bot_logins: Logins = ()
    escalation_assignees: Logins = ()

    write_delay: Annotated[Duration, _between("0", "1h")] = timedelta(seconds=1)
    timeout: Annotated[Duration, _between("0.1s", "1h")] = timedelta(seconds=15)
    max_wait: Annotated[Duration, _between("0", "1d")] = timedelta(seconds=120)

    find_label: Label = "hydraflow-find"
    backlog_label: Label = "hydraflow-memory-backlog"
    stuck_label: Label = "hydraflow-memory-backlog-stuck"
    git_user_name: Identity | None = None
    git_user_email: Identity | None = None

    stale_after: Duration = timedelta(days=30)
    policy: Annotated[dict[str, KindPolicy], NoDecode] = {}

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


def load_settings(**flags: Any) -> Settings:
    """The settings of a command, where a flag that was not given is None."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        raise UsageError(f"bad setting: {_causes(error)}") from None


def settings_for(root: Path, given: Settings) -> tuple[Settings, Project]:
    """Fills what `given` leaves unset from the settings file of the checkout at `root`, as it is now."""
    project = load_project(root, given.mirror_dir if "mirror_dir" in given.model_fields_set else None)
    values = project.file_values | {name: getattr(given, name) for name in given.model_fields_set}
    values["mirror_dir"] = project.mirror_dir
    try:
        if project.file_values.keys() & given.model_fields_set:
            Settings(**project.file_values)  # a bad value is an error even while something overrides it
        settings = Settings(**values)
    except ValidationError as error:
        raise UsageError(f"{SETTINGS_FILE}: {_causes(error)}") from None
    if len({settings.find_label.lower(), settings.backlog_label.lower(), settings.stuck_label.lower()}) < 3:
        raise UsageError("find_label, backlog_label and stuck_label must be three different labels")
    return settings, project


def labels_of(settings: Settings) -> Labels:
    return Labels(settings.find_label, settings.backlog_label, settings.stuck_label)


def _causes(error: ValidationError) -> str:
    def cause(location: tuple[int | str, ...], message: str) -> str:
        name = ".".join(part for part in location if isinstance(part, str))
        message = message.removeprefix("Value error, ").replace("Input should", "must")
        return f"{name} {message.replace('Extra inputs are not permitted', 'is an unknown key')}"

    return "; ".join(cause(detail["loc"], detail["msg"]) for detail in error.errors())
