"""Every setting's name, type and default, listed once.

The hook must know the names and cannot afford to import pydantic, so the types stay unread until a model is built.
"""

from __future__ import annotations

from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from pydantic import BaseModel as _Fields  # so that type checkers know the keywords of `Settings(...)`

    from memory_backlog.config import shapes
else:
    _Fields = object

DEFAULT_MIRROR_DIR = "docs/wiki/memory-feedback"


class DeploymentKeys(_Fields):
    """Whoever can merge a pull request can edit the repository's file, so that never says where the token goes."""

    directory: Path = Path()
    clone: bool = False
    token: shapes.Token | None = None
    app_id: shapes.AppId | None = None
    app_private_key: shapes.Secret | None = None
    repo: shapes.RepoNames = ()
    api_url: shapes.ApiUrl = "https://api.github.com"
    git_url: shapes.GitUrl | None = None
    pause_file: Path | None = None
    heartbeat_url: shapes.SecretUrl | None = None
    shard: shapes.ShardSpec | None = None


class Keys(DeploymentKeys):
    """The repository's file may set these too."""

    tracker: Literal["github", "local"] | None = None
    publish: Literal["none", "commit", "push"] | None = None
    branch: shapes.Branch | None = None
    status_branch: shapes.StatusBranch | None = None
    mirror_dir: str = DEFAULT_MIRROR_DIR
    enabled: bool = True
    interval: shapes.Interval = timedelta(hours=24)

    max_issues_per_tick: shapes.IssueCount = 5
    max_open_issues: shapes.Number | None = None
    max_strikes: shapes.Count = 3
    cooldown: shapes.Cooldown = timedelta(hours=24)
    auto_verdicts: bool = True
    bot_logins: shapes.Logins = ()
    escalation_assignees: shapes.Logins = ()

    write_delay: shapes.Delay = timedelta(seconds=1)
    timeout: shapes.Timeout = timedelta(seconds=15)
    max_wait: shapes.LongestWait = timedelta(seconds=120)

    find_label: shapes.Label = "hydraflow-find"
    backlog_label: shapes.Label = "hydraflow-memory-backlog"
    stuck_label: shapes.Label = "hydraflow-memory-backlog-stuck"
    git_user_name: shapes.Identity | None = None
    git_user_email: shapes.Identity | None = None

    stale_after: shapes.Duration = timedelta(days=30)
    policy: shapes.KindPolicies = {}  # noqa: RUF012 (pydantic copies it)
