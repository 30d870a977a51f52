"""The files that `init` gives a repository."""

import json
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from memory_backlog.git.checkout import commit_of, origin_addresses
from memory_backlog.git.command import Git
from memory_backlog.git.remote import github_repo

SOURCE_VARIABLE = "MEMORY_BACKLOG_SOURCE"

_BASE = "${{ github.event.merge_group.base_sha || 'HEAD^1' }}"
_WITH_ACTION = """\
      - uses: {action}
        with:
          args: {args}
"""
# With exec, the signal that cancels a job reaches the tick, which then records what it has filed.
_WITH_PIPX = """\
      - name: Install memory-backlog
        run: pipx install "${{SOURCE:?Set the repository variable {variable} to a git URL of memory-backlog}}"
        env:
          SOURCE: ${{{{ vars.{variable} }}}}
      - run: exec memory-backlog {args}
"""


def scaffold(mirror_dir: str, action: str | None) -> dict[str, str]:
    """Each file's text, by its path.

    The workflows run memory-backlog through the GitHub Action `action` (`owner/name@commit`). With none, they install
    it from the git URL in a repository variable.
    """

    def workflow(name: str, args: str) -> str:
        step = (_WITH_ACTION if action else _WITH_PIPX).format(action=action, args=args, variable=SOURCE_VARIABLE)
        return _template(name).replace("      - STEP\n", step)

    return {
        f"{mirror_dir}/README.md": _template("mirror-readme.md"),
        ".github/workflows/memory-backlog-tick.yml": workflow("tick.yml", "tick --clone"),
        ".github/workflows/memory-backlog-check.yml": workflow("check.yml", f"check --base {_BASE} --format github"),
    }


def own_action() -> str | None:
    """`owner/name@commit` of the repository on github.com that this copy was installed from, if it was."""
    source = json.loads(distribution("memory-backlog").read_text("direct_url.json") or "{}")
    addresses, commit = [source.get("url", "")], source.get("vcs_info", {}).get("commit_id")
    if "dir_info" in source and ((folder := Path(url2pathname(urlsplit(addresses[0]).path))) / ".git").exists():
        addresses, commit = origin_addresses(Git(folder)), commit_of(Git(folder), "refs/remotes/origin/HEAD")
    repo = next(filter(None, (github_repo(address, "https://api.github.com") for address in addresses)), None)
    return f"{repo}@{commit}" if repo and commit else None


def _template(name: str) -> str:
    return files("memory_backlog.cli").joinpath("templates", name).read_text("utf-8")
