"""The workflows that `init` writes, and how they find the copy of memory-backlog to run."""

import json
import re
import subprocess
from importlib.metadata import Distribution
from pathlib import Path

import pytest
import yaml

from memory_backlog.cli.scaffold import SOURCE_VARIABLE, own_action, scaffold

ROOT = Path(__file__).parents[2]
COMMIT = "c0ffee00" * 5
ACTION = f"acme/memory-backlog@{COMMIT}"
COMMANDS = {
    "tick": "tick --clone",
    "check": "check --base ${{ github.event.merge_group.base_sha || 'HEAD^1' }} --format github",
}
ON = True  # YAML 1.1 reads the key `on` as a boolean

either_variant = pytest.mark.parametrize("action", [ACTION, None], ids=["action", "pipx"])


def workflow(name, action):
    return yaml.safe_load(scaffold("rules", action)[f".github/workflows/memory-backlog-{name}.yml"])


def steps(name, action):
    return workflow(name, action)["jobs"][name]["steps"]


@pytest.fixture
def installed_from(tmp_path, monkeypatch):
    """Stands in for the record that an installer leaves of where a package came from."""
    monkeypatch.setattr("memory_backlog.cli.scaffold.distribution", lambda _name: Distribution.at(tmp_path))
    return lambda **source: (tmp_path / "direct_url.json").write_text(json.dumps(source))


def test_the_readme_goes_into_the_mirror_folder():
    assert scaffold("rules", None)["rules/README.md"].startswith("# Feedback memories")


@pytest.mark.parametrize("name", COMMANDS)
def test_with_an_action_the_workflow_uses_it(name):
    last = steps(name, ACTION)[-1]
    assert last["uses"] == ACTION
    assert last["with"] == {"args": COMMANDS[name]}


@pytest.mark.parametrize("name", COMMANDS)
def test_without_one_it_installs_from_a_variable_and_the_installer_gets_no_token(name):
    *_, install, last = steps(name, None)
    assert install["env"] == {"SOURCE": "${{ vars.MEMORY_BACKLOG_SOURCE }}"}
    assert "${{" not in install["run"]
    assert last["run"] == f"exec memory-backlog {COMMANDS[name]}"


def test_an_unset_variable_fails_the_step_by_name():
    script = steps("tick", None)[0]["run"]
    done = subprocess.run(["/bin/sh", "-ec", script], env={"SOURCE": ""}, capture_output=True, text=True)
    assert done.returncode
    assert SOURCE_VARIABLE in done.stderr


@either_variant
def test_the_tick_runs_daily_or_by_hand_and_never_twice_at_once(action):
    tick = workflow("tick", action)
    assert tick[ON].keys() == {"schedule", "workflow_dispatch"}
    assert tick["concurrency"] == {"group": "memory-backlog-tick", "cancel-in-progress": False}


@either_variant
def test_the_tick_gets_a_token_with_least_permissions_and_the_status_branch(action):
    assert workflow("tick", action)["permissions"] == {"contents": "write", "issues": "write", "pull-requests": "read"}
    assert steps("tick", action)[-1]["env"] == {
        "GITHUB_TOKEN": "${{ github.token }}",
        "MEMORY_BACKLOG_STATUS_BRANCH": "${{ vars.MEMORY_BACKLOG_STATUS_BRANCH }}",
    }


@either_variant
def test_the_check_sees_every_commit_and_no_token(action):
    checkout, *_, last = steps("check", action)
    assert workflow("check", action)["permissions"] == {"contents": "read"}
    assert checkout["with"] == {"fetch-depth": 0, "persist-credentials": False}
    assert "env" not in last


def test_the_check_also_reports_in_a_merge_queue():
    assert workflow("check", ACTION)[ON].keys() == {"pull_request", "merge_group"}


def test_every_action_that_we_use_is_pinned_to_a_commit():
    ours = [path.read_text() for path in (ROOT / "action.yml", *ROOT.glob(".github/workflows/*"))]
    used = re.findall(r"uses: (?!\./)(\S+)", "".join([*ours, *scaffold("rules", ACTION).values()]))
    assert used
    assert [name for name in used if not re.search("@[0-9a-f]{40}$", name)] == []


def test_our_own_mirror_folder_has_the_readme_that_init_writes():
    path = "docs/wiki/memory-feedback/README.md"
    assert (ROOT / path).read_text() == scaffold("docs/wiki/memory-feedback", None)[path]


@pytest.mark.parametrize(
    ("url", "action"),
    [
        ("https://github.com/acme/memory-backlog", ACTION),
        ("ssh://git@github.com/acme/memory-backlog.git", ACTION),
        ("https://git.example.com/acme/memory-backlog", None),
        ("file:///srv/memory-backlog", None),
    ],
)
def test_a_copy_from_a_git_url_is_an_action_only_on_github(installed_from, url, action):
    installed_from(url=url, vcs_info={"vcs": "git", "commit_id": COMMIT})
    assert own_action() == action


def test_a_copy_from_a_clone_names_a_commit_that_github_has(installed_from, repo):
    clone = repo.another_checkout("with space")
    clone.git("remote", "set-url", "origin", "git@github.com:acme/memory-backlog.git")
    clone.commit()
    installed_from(url=clone.root.as_uri(), dir_info={})
    assert own_action() == f"acme/memory-backlog@{repo.git('rev-parse', 'HEAD')}"


def test_a_copy_from_another_clone_or_a_plain_folder_is_no_action(installed_from, repo, home):
    for folder in (repo.another_checkout().root, home, home / "deleted"):
        installed_from(url=folder.as_uri(), dir_info={})
        assert own_action() is None


def test_a_copy_from_an_index_or_a_wheel_is_no_action(installed_from):
    assert own_action() is None
    installed_from(url="https://github.com/acme/memory-backlog/releases/download/v1/it.whl", archive_info={})
    assert own_action() is None
