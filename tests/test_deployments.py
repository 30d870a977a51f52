"""The shipped deployments keep their promises. `make container` is what really runs the image."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from memory_backlog import Settings

ROOT = Path(__file__).parents[1]


def text(path):
    return (ROOT / path).read_text("utf-8")


def parsed(path):
    return yaml.safe_load(text(path))


def last_stage():
    """The Dockerfile's final instructions, by name."""
    return dict(re.findall(r"^([A-Z]+) (.*)", text("Dockerfile").rpartition("\nFROM ")[2], re.MULTILINE))


CRONJOB = parsed("deploy/cronjob.yaml")["spec"]
JOB = CRONJOB["jobTemplate"]["spec"]
POD = JOB["template"]["spec"]
[CONTAINER] = POD["containers"]
DAEMON = parsed("deploy/compose.yaml")["services"]["daemon"]
ACTION = parsed("action.yml")
SETUP, INSTALL, RUN = ACTION["runs"]["steps"]
HOOK, MESSAGE_HOOK = parsed(".pre-commit-hooks.yaml")


def test_the_image_runs_one_tick_with_no_shell_to_swallow_signals():
    assert json.loads(last_stage()["ENTRYPOINT"]) == ["memory-backlog"]
    assert json.loads(last_stage()["CMD"]) == ["tick", "--clone"]


def test_the_images_user_is_a_number_and_not_root():
    assert int(last_stage()["USER"].partition(":")[0]) > 0


def test_every_stage_comes_from_the_base_image_argument():
    first, *others = re.findall(r"^FROM (\S+)", text("Dockerfile"), re.MULTILINE)
    assert first == "${BASE_IMAGE}"
    assert set(others) == {"base"}


def test_the_builder_is_sent_only_what_the_image_is_made_from():
    patterns = [line for line in text(".dockerignore").splitlines() if not line.startswith("#")]
    copied = re.findall(r"^COPY (?!--from)(.*) \S+$", text("Dockerfile"), re.MULTILINE)
    assert patterns[0] == "*"
    assert {pattern[1:] for pattern in patterns if pattern.startswith("!")} == set(" ".join(copied).split())


def test_the_image_and_the_action_install_the_lock_file_with_the_makefiles_uv():
    [version] = re.findall(r"^UV_VERSION := (.*)", text("Makefile"), re.MULTILINE)
    assert f"ARG UV_VERSION={version}\n" in text("Dockerfile")
    assert INSTALL["env"]["UV_VERSION"] == version
    assert "--locked --no-dev" in text("Dockerfile")
    assert "--frozen --no-dev" in INSTALL["run"]


def test_the_cronjob_neither_overlaps_nor_retries_nor_hangs():
    assert CRONJOB["concurrencyPolicy"] == "Forbid"
    assert JOB["backoffLimit"] == 0
    assert POD["restartPolicy"] == "Never"
    assert JOB["activeDeadlineSeconds"] < 24 * 3600


def test_the_cronjob_takes_its_credentials_from_a_secret():
    assert [list(source) for source in CONTAINER["envFrom"]] == [["secretRef"]]
    assert [variable["name"] for variable in CONTAINER["env"]] == ["MEMORY_BACKLOG_REPO"]


def test_the_cronjob_is_confined():
    assert POD["securityContext"]["runAsNonRoot"]
    assert CONTAINER["securityContext"]["readOnlyRootFilesystem"]
    assert CONTAINER["resources"]["limits"].keys() == {"cpu", "memory"}
    [mount], [volume] = CONTAINER["volumeMounts"], POD["volumes"]
    assert mount == {"name": volume["name"], "mountPath": "/tmp"}
    assert "emptyDir" in volume


def test_compose_runs_the_daemon_confined():
    assert DAEMON["command"][:2] == ["daemon", "--clone"]
    assert DAEMON["read_only"]
    assert DAEMON["tmpfs"] == ["/tmp"]


def test_compose_passes_on_real_settings_and_holds_no_value():
    assert DAEMON["environment"].keys() <= {f"MEMORY_BACKLOG_{name.upper()}" for name in Settings.model_fields}
    assert set(DAEMON["environment"].values()) == {None}


@pytest.mark.parametrize(
    "arguments",
    [CONTAINER["args"], DAEMON["command"], ACTION["inputs"]["args"]["default"].split(), HOOK["entry"].split()[1:]],
    ids=["cronjob", "compose", "action", "pre-commit"],
)
def test_each_deployment_names_a_real_command_and_real_options(run, arguments):
    run(*arguments, "--help")


def test_the_crontab_line_files_an_issue_with_crons_bare_environment(home, repo, github_on_a_socket):
    github = github_on_a_socket
    repo.merge("feedback-x")
    values = {"API_URL": github.url, "GIT_URL": repo.remote.as_uri(), "REPO": github.repo.name, "TOKEN": github.token}
    exports = [f"export MEMORY_BACKLOG_{name}={shlex.quote(value)}\n" for name, value in values.items()]
    repo.write(home / ".config/memory-backlog/env", "".join(exports) + "export MEMORY_BACKLOG_WRITE_DELAY=0\n")
    install(home / ".local/bin/memory-backlog", f'exec {shlex.quote(sys.executable)} -m memory_backlog "$@"')
    *_schedule, command = text("deploy/crontab").splitlines()[-1].split(maxsplit=5)

    subprocess.run(["/bin/sh", "-c", command], cwd=home, env={"HOME": home, "PATH": "/usr/bin:/bin"}, check=True)

    assert repo.state("feedback-x", on="main") == ("issue-open", 1)


def test_the_action_puts_no_expression_in_a_script():
    assert "${{" not in INSTALL["run"] + RUN["run"]


def test_the_action_leaves_the_workspace_and_the_jobs_python_alone():
    assert SETUP["with"]["update-environment"] is False
    assert INSTALL["run"].startswith('cd "$GITHUB_ACTION_PATH"\n')
    assert 'UV_PROJECT_ENVIRONMENT="$RUNNER_TEMP/' in INSTALL["run"]


@pytest.mark.parametrize("args", ["check --base HEAD^1 --format github", "tick\n  --clone\n", "check * $HOME $(id); x"])
def test_the_action_splits_its_arguments_and_expands_none(tmp_path, args):
    install(tmp_path / "memory-backlog/bin/memory-backlog", r'printf "%s\n" "$@"')
    env = {"PATH": "/usr/bin:/bin", "RUNNER_TEMP": tmp_path, "ARGS": args}
    printed = subprocess.check_output(["bash", "-eo", "pipefail", "-c", RUN["run"]], cwd=tmp_path, env=env, text=True)
    assert printed.splitlines() == args.split()


def test_the_pre_commit_hook_checks_what_is_staged_on_every_commit():
    assert HOOK["id"] == "memory-backlog-check"
    assert HOOK["entry"] == "memory-backlog check --staged"
    assert HOOK["stages"] == ["pre-commit"]
    assert not HOOK["pass_filenames"]
    assert HOOK["always_run"]


def test_the_message_hook_is_given_the_messages_file():
    assert MESSAGE_HOOK["entry"] == "memory-backlog check --message"
    assert MESSAGE_HOOK["stages"] == ["commit-msg"]


def test_the_actions_python_finds_its_library(tmp_path):
    install(tmp_path / "memory-backlog/bin/memory-backlog", 'printf %s "$LD_LIBRARY_PATH"')
    env = {"PATH": "/usr/bin:/bin", "RUNNER_TEMP": tmp_path, "PYTHON": "/tools/bin/x64/bin/python"}
    assert subprocess.check_output(["bash", "-c", RUN["run"]], env=env, text=True) == "/tools/bin/x64/lib"
    assert RUN["run"].splitlines()[0] in INSTALL["run"]


def install(path, script):
    path.parent.mkdir(parents=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
