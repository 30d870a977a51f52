"""Every setting's name, type and default, listed once.

The hook must know the names and cannot afford to import pydantic, so the types stay unread until a model is built.
"""

from __future__ import annotations

from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from memory_backlog.config.mirror_dir import DEFAULT_MIRROR_DIR

if TYPE_CHECKING:
    from pydantic import BaseModel as _Fields  # so that type checkers know the keywords of `Settings(...)`

    from memory_backlog.config import setting_types
else:
    _Fields = object


class DeploymentKeys(_Fields):
    """Whoever can merge a pull request can edit the repository's file, so that never says where the token goes."""

    directory: Path = Path()
    clone: bool = False
    token: setting_types.Token | None = None
    app_id: setting_types.AppId | None = None
    app_private_key: setting_types.Secret | None = None
    repo: setting_types.RepoNames = ()
    api_url: setting_types.ApiUrl = "https://api.github.com"
    git_url: setting_types.GitUrl | None = None
    pause_file: Path | None = None
    heartbeat_url: setting_types.SecretUrl | None = None
    shard: setting_types.ShardSpec | None = None


class Keys(DeploymentKeys):
    """The repository's file may set these too."""

    tracker: Literal["github", "local"] | None = None
    publish: Literal["none", "commit", "push"] | None = None
    branch: setting_types.Branch | None = None
    status_branch: setting_types.StatusBranch | None = None
    mirror_dir: str = DEFAULT_MIRROR_DIR
    enabled: bool = True
    interval: setting_types.Interval = timedelta(hours=24)

    max_issues_per_tick: setting_types.IssueCount = 5
    max_open_issues: setting_types.Number | None = None
    max_strikes: setting_types.Count = 3
    cooldown: setting_types.Cooldown = timedelta(hours=24)
    auto_verdicts: bool = True
    bot_logins: setting_types.Logins = ()
    escalation_assignees: setting_types.Logins = ()

    write_delay: setting_types.Delay = timedelta(seconds=1)
    timeout: setting_types.Timeout = timedelta(seconds=15)
    max_wait: setting_types.LongestWait = timedelta(seconds=120)

    find_label: setting_types.Label = "hydraflow-find"
    backlog_label: setting_types.Label = "hydraflow-memory-backlog"
    stuck_label: setting_types.Label = "hydraflow-memory-backlog-stuck"
    git_user_name: setting_types.Identity | None = None
    git_user_email: setting_types.Identity | None = None

    stale_after: setting_types.Duration = timedelta(days=30)
    policy: setting_types.KindPolicies = {}  # noqa: RUF012 (pydantic copies it)
