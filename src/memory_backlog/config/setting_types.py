"""What each kind of setting may look like, and the words for one that does not."""

import re
from datetime import timedelta
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, SecretStr, ValidationError
from pydantic_settings import NoDecode

from memory_backlog.config.shard import Shard

RUN_LIMIT = 400
"""Issues that one run may create in all. GitHub allows 500 creations an hour."""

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


def _plain(value: str | SecretStr) -> str:
    return value if isinstance(value, str) else value.get_secret_value()


def _shaped(pattern: str, description: str) -> AfterValidator:
    def check(value: str | SecretStr) -> str | SecretStr:
        if not re.fullmatch(pattern, _plain(value)):
            raise ValueError(f"must be {description}")
        return value

    return AfterValidator(check)


def _parsable(url: str | SecretStr) -> str | SecretStr:
    try:
        _ = urlsplit(_plain(url)).port
    except ValueError:
        raise ValueError("must have a valid host and port") from None
    return url


def _items(value: object) -> object:
    return [item for item in re.split(r"[,\s]+", value) if item] if isinstance(value, str) else value


def _repos(value: object) -> object:
    """`*` names none, which means all of an App's. On Actions nothing else can: GITHUB_REPOSITORY cannot be unset."""
    return () if value == "*" else _items(value)


def _no_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a number")
    return value


def _stripped(value: object) -> object:
    """A secret that was put in a file or a Kubernetes Secret tends to end in a newline."""
    return value.strip() if isinstance(value, str) else value


_ORIGIN = r"https?://(?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d{1,5})?"
_BRANCH = r"(?![-/])(?!.*(?:\.\.|//|@\{|/\.))[^\x00-\x20~^:?*\[\\]+(?<![./])(?<!\.lock)"

Duration = Annotated[timedelta, BeforeValidator(_duration)]
Interval = Annotated[Duration, _between("1h", "7d")]
Cooldown = Annotated[Duration, _between("0", "3650d")]
Delay = Annotated[Duration, _between("0", "1h")]
Timeout = Annotated[Duration, _between("0.1s", "1h")]
LongestWait = Annotated[Duration, _between("0", "1d")]
Number = Annotated[int, BeforeValidator(_no_boolean), Field(ge=0)]
Count = Annotated[int, BeforeValidator(_no_boolean), Field(ge=1)]
IssueCount = Annotated[Count, Field(le=RUN_LIMIT)]
Label = Annotated[str, _shaped(r"[^\s,][^\x00-\x1f,]{0,49}", "a label of 1 to 50 characters, with no comma")]
Login = Annotated[
    str, _shaped(r"@?[\w.-]+(?:\[bot\])?", "GitHub logins"), AfterValidator(lambda name: name.lstrip("@"))
]
Logins = Annotated[tuple[Login, ...], NoDecode, BeforeValidator(_items)]
RepoName = Annotated[str, _shaped(r"[\w-][\w.-]*/(?!\.\.?$)[\w.-]+", "owner/name")]
RepoNames = Annotated[tuple[RepoName, ...], NoDecode, BeforeValidator(_repos)]
AppId = Annotated[str, BeforeValidator(str), _shaped(r"[\w.]+", "an App's id or client id")]
Secret = SecretStr
Token = Annotated[Secret, BeforeValidator(_stripped), _shaped(r"[!-~]+", "one word of plain ASCII")]
ApiUrl = Annotated[
    str,
    _shaped(rf"{_ORIGIN}(?:/[\w./-]*)?", "an http(s) address with no password"),
    AfterValidator(_parsable),
    AfterValidator(lambda url: url.rstrip("/")),
]
SecretUrl = Annotated[
    Secret,
    BeforeValidator(_stripped),
    _shaped(rf"{_ORIGIN}(?:[/?][!-~]*)?", "an http(s) address of plain ASCII, with no password"),
    AfterValidator(_parsable),
]
ShardSpec = Annotated[Shard, NoDecode, BeforeValidator(Shard.parse)]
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


KindPolicies = Annotated[dict[str, KindPolicy], NoDecode]


def causes(error: ValidationError) -> str:
    def cause(location: tuple[int | str, ...], message: str) -> str:
        name = ".".join(part for part in location if isinstance(part, str))
        message = message.removeprefix("Value error, ").replace("Input should", "must")
        return f"{name} {message.replace('Extra inputs are not permitted', 'is an unknown key')}"

    return "; ".join(cause(detail["loc"], detail["msg"]) for detail in error.errors())
