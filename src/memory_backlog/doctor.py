"""Examining a deployment, for `doctor`: each thing that a tick needs, in order. Nothing is written."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from memory_backlog.config.settings import Settings
from memory_backlog.errors import Failure
from memory_backlog.git.command import GitError
from memory_backlog.loop.switch import KillSwitch
from memory_backlog.mirror.folder import Broken, read_folder
from memory_backlog.planning.wording import label_looks
from memory_backlog.terminal import counted
from memory_backlog.trackers.auth import Account
from memory_backlog.workspace import Workspace, labels_of, open_checkout, open_workspace


class Health(StrEnum):
    OK = "ok"
    WARNING = "warning"
    ERROR = "error"
    """It would stop a tick."""


class Symptom(NamedTuple):
    level: Health
    subject: str
    message: str
    exit_code: int = 1


def examine(settings: Settings, account: Account) -> Iterator[Symptom]:
    with ExitStack() as stack:
        try:
            location = stack.enter_context(open_checkout(settings, account))
            workspace = stack.enter_context(open_workspace(settings, location, account))
        except Failure as error:
            yield Symptom(Health.ERROR, "set-up", str(error), error.exit_code)
            return
        tracker = "local" if workspace.is_local else "GitHub"
        yield Symptom(Health.OK, "settings", f"{tracker} tracker, publish = {workspace.publish}")
        checks: dict[str, Callable[[Workspace], Signs]] = {
            "repository": _repository,
            "labels": _labels,
            "kill switch": partial(_kill_switch, settings),
        }
        checks |= {"branch": _branch, "push": _push, "mirrors": _mirrors}
        for subject, check in checks.items():
            try:
                yield from (Symptom(level, subject, message) for level, message in check(workspace))
            except Failure as error:
                yield Symptom(Health.ERROR, subject, str(error))
                if check is _repository:  # every other check would fail with the same words
                    return


Signs = Iterator[tuple[Health, str]]


def _repository(workspace: Workspace) -> Signs:
    name, issues = workspace.tracker.site().name, workspace.tracker.labelled()
    yield (
        Health.OK,
        f"{name}, with {counted(len(issues), 'backlog issue')}" + ("; the token works" if workspace.repo else ""),
    )
    if workspace.repo and name.lower() != workspace.repo.lower():
        yield Health.WARNING, f"{workspace.repo} is now {name}; update repo or origin"


def _labels(workspace: Workspace) -> Signs:
    if workspace.host.may_label() is False:
        remedy = "give the token's user write access, or give the App the permission Issues: read and write"
        yield Health.ERROR, f"the token may not create issues with labels; {remedy}"
    elif missing := workspace.tracker.missing_labels(label_looks(labels_of(workspace.config))):
        yield Health.OK, f"a tick creates these when it needs them: {', '.join(missing)}"
    else:
        yield Health.OK, "all exist"


def _kill_switch(given: Settings, workspace: Workspace) -> Signs:
    why = KillSwitch(given).why_thrown(workspace.location.root, workspace.tracker)
    yield (Health.WARNING, f"in use, so ticks do nothing: {why}") if why else (Health.OK, "not in use")


def _branch(workspace: Workspace) -> Signs:
    branch, remote = workspace.branch(), workspace.remote()
    if remote:
        advice = f"check the token's access, and that {remote} exists"
        workspace.git.online("ls-remote", "--exit-code", remote.address, f"refs/heads/{branch}", advice=advice)
    try:
        workspace.require_branch()
    except GitError as error:  # where a person's checkout stands today says nothing of the set-up
        yield Health.WARNING, f"a tick here would stop, as {error}"
    else:
        yield Health.OK, f"{branch}"


def _push(workspace: Workspace) -> Signs:
    remote = workspace.remote()
    if workspace.publish != "push" or not remote:
        yield Health.OK, f"not needed with publish = {workspace.publish}"
        return
    # A dry run logs in for writing, and sends nothing.
    command = "push", "--dry-run", "--no-verify", remote.address, "HEAD:refs/heads/memory-backlog/doctor"
    workspace.git.online(*command, advice="give the token write access to contents")
    status_branch = workspace.config.status_branch
    if not status_branch and workspace.host.is_protected(remote.branch):
        yield (
            Health.WARNING,
            f"{remote.branch} is protected; if pushes are refused, set status_branch to memory-backlog/status",
        )
    else:
        yield (
            Health.OK,
            f"the login works, for {status_branch or remote.branch}; only a real push meets the server's rules",
        )


def _mirrors(workspace: Workspace) -> Signs:
    project = workspace.config.project
    if not project.mirror_folder.is_dir():
        yield Health.WARNING, f"there is no {project.mirror_dir}; run `memory-backlog init`, or set mirror_dir"
        return
    mirrors = list(read_folder(project.root, project.mirror_dir))
    yield Health.OK, f"{len(mirrors)} in {project.mirror_dir}"
    yield from ((Health.WARNING, mirror.error.at(mirror.path)) for mirror in mirrors if isinstance(mirror, Broken))
