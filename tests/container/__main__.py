"""The built image against the fake GitHub and a real git remote, both on loopback."""

import json
import os
import socketserver
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

from tests.container.image import build
from tests.container.runtime import started, terminate
from tests.support.fake_github import REPO, FakeGitHub
from tests.support.repository import Repository
from tests.support.transports import listening

PATIENCE = 120


def main():
    needed = ["buildah", "unshare", *([] if os.environ.get("BASE_IMAGE") else ["debootstrap"])]
    if os.geteuid() != 0 or not all(map(which, needed)):
        sys.exit(f"make container needs root, and these programs: {', '.join(needed)}")
    os.environ["GIT_CONFIG_GLOBAL"] = os.devnull  # or the commits made here could be signed, or run hooks
    with TemporaryDirectory(prefix="memory-backlog-container-") as folder:
        scratch = Path(folder)
        image = build(scratch / "buildah")
        repo = Repository.create(scratch / "widgets", scratch / "remote.git")
        with listening(FakeGitHub()) as github, serving(repo.remote) as git_url:
            settings = {
                "MEMORY_BACKLOG_API_URL": github.url,
                "MEMORY_BACKLOG_GIT_URL": git_url,
                "MEMORY_BACKLOG_REPO": REPO,
                "MEMORY_BACKLOG_TOKEN": github.token,
            }
            check_confinement(image)
            check_default_command(image, settings, github, repo)
            check_daemon(image, settings, github, repo)


def check_confinement(image):
    # Anybody may write to /var/tmp, so only a read-only root refuses this.
    with started(image, ["sh", "-c", "echo $$ $(id -u); touch /var/tmp/probe 2>&1"], {}) as container:
        out, _ = container.communicate(timeout=PATIENCE)
    pid, user = out.split()[:2]
    assert pid == "1", out
    assert user != "0", out
    assert "Read-only file system" in out, out
    print(f"ok: it runs as PID 1 and user {user}, on a read-only root")


def check_default_command(image, settings, github, repo):
    repo.merge("feedback-first")
    with started(image, image.entrypoint + image.command, settings) as container:
        out, _ = container.communicate(timeout=PATIENCE)
    assert container.returncode == 0, out
    assert_filed_and_pushed("feedback-first", github, repo)
    print("ok: the default command filed an issue and pushed its commit")


def check_daemon(image, settings, github, repo):
    repo.git("pull", "--quiet", "--ff-only", "origin", "main")
    repo.merge("feedback-second")
    with started(image, [*image.entrypoint, "daemon", "--clone", "--json"], settings) as container:
        github.fail("POST .*/issues$", then=lambda: terminate(container))
        out, _ = container.communicate(timeout=PATIENCE)
    assert container.returncode == 0, out
    assert json.loads(out)["filed"] == 1, out
    assert_filed_and_pushed("feedback-second", github, repo)
    print("ok: on SIGTERM in the middle of a write, the daemon pushed its commit and exited 0")


def assert_filed_and_pushed(slug, github, repo):
    [issue] = github.repo.filed(slug)
    status, number = repo.state(slug, on="main")
    assert status == "issue-open", (status, number)
    assert number == issue.number, (status, number)


@contextmanager
def serving(remote):
    """A git:// address, so that the container needs no folder of ours mounted."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            options = ["--inetd", "--export-all", "--enable=receive-pack", f"--base-path={remote.parent}"]
            subprocess.run(["git", "daemon", *options, remote], stdin=self.request, stdout=self.request, check=False)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"git://127.0.0.1:{server.server_address[1]}/{remote.name}"
        finally:
            server.shutdown()


if __name__ == "__main__":
    main()
