"""How to ask each agent's client one question with its tools off. The hook never imports this.

Every option was tried against the real client, and the obvious shorter lines leave tools on or send other files. A
client that rejects one is therefore never asked again with fewer.
"""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Query = Callable[[list[str]], Any]
"""Runs the client with these arguments, and returns the JSON that it prints."""


@dataclass(frozen=True, slots=True)
class Headless:
    arguments: Callable[[Path, Query], list[str]]
    """It is given a private folder for its own files, which is the parent of the empty one that the client runs in."""
    env: Mapping[str, str] = field(default_factory=dict)
    escapes: Mapping[str, str] = field(default_factory=dict)
    """What the client would take as a request for another file, and a spelling that it leaves alone."""


def _claude(private: Path, query: Query) -> list[str]:
    # `@path` is read even with no tools, unless reading is denied for every path.
    return [
        *("-p", "--tools", "", "--strict-mcp-config", "--safe-mode", "--no-session-persistence"),
        *("--disallowedTools", "Read(//**)"),
    ]


def _codex(private: Path, query: Query) -> list[str]:
    # An empty table of servers changes nothing, so each is switched off by its name.
    names = [json.dumps(server["name"], ensure_ascii=False) for server in query(["mcp", "list", "--json"])]
    servers = ",".join(f"{name}={{enabled=false}}" for name in names)
    settings = "approval_policy=never", "web_search=disabled", "agents.enabled=false", f"mcp_servers={{{servers}}}"
    features = "shell_tool", "view_image", "code_mode_host", "apps", "plugins", "hooks", "goals", "image_generation"
    return [
        *("exec", "--skip-git-repo-check", "--ephemeral", "-s", "read-only"),
        *(word for setting in settings for word in ("-c", setting)),
        *(word for feature in features for word in ("--disable", feature)),
    ]


def _gemini(private: Path, query: Query) -> list[str]:
    policy = private / "deny.toml"
    policy.write_text('[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n')
    # It loads the nearest `.env` above its folder, which could be anybody's in /tmp, and could name another server.
    # This one ends that search, and stands for the user's own, which may hold their key.
    home = Path(os.environ.get("GEMINI_CLI_HOME") or Path.home())
    nearest = private / ".env"
    for own in filter(Path.is_file, (home / ".gemini/.env", home / ".env")):
        with suppress(OSError):  # the first wins, as in the client
            nearest.symlink_to(own.absolute())
    if not nearest.exists():
        nearest.touch()
    return ["--skip-trust", "--policy", str(policy), "--allowed-mcp-server-names", "none", "-e", "none"]


def _copilot(private: Path, query: Query) -> list[str]:
    # With no value or an empty one, --available-tools offers every tool.
    return [
        *("-s", "--available-tools=none", "--no-custom-instructions", "--disable-builtin-mcps", "--no-remote-export"),
        *(f"--disable-mcp-server={name}" for name in query(["mcp", "list", "--json"])["mcpServers"]),
    ]


HEADLESS = {
    "claude": Headless(_claude, env={"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1"}),
    "codex": Headless(_codex, escapes={"$": "$\N{WORD JOINER}"}),  # `$name` would send the user's skill of that name
    # Started from an editor, Gemini would send the list of that folder's files, and its GEMINI.md.
    "gemini": Headless(_gemini, env={"GEMINI_CLI_IDE_WORKSPACE_PATH": ""}, escapes={"@": r"\@"}),
    "copilot": Headless(_copilot),
}
