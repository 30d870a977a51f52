"""A real checkout with a real remote, as a user has them."""

import subprocess
from pathlib import Path

from memory_backlog.mirror.editing import values_of

MIRRORS = "docs/wiki/memory-feedback"


def mirror(name="Squash fixups", body="Fold fixup commits in before asking for review.\n", **values):
    """A mirror's text. Values are written as given, so a test can type them as a person would."""
    keys = {"source": "feedback.md", "name": name, "description": "Reviewers read commit by commit"}
    keys |= {"status": "pending", "issue": "null", "promoted_in": "null", "wontfix_reason": "null"}
    keys |= {"created": "'2020-02-02'"} | values
    return "".join(["---\n", *(f"{key}: {value}\n" for key, value in keys.items()), "---\n\n", body])


def git(folder, *args):
    identity = ["-c", "user.name=Maintainer", "-c", "user.email=maintainer@example.com"]
    done = subprocess.run(["git", *identity, *map(str, args)], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


class Repository:
    def __init__(self, root, remote):
        self.root, self.remote = Path(root), Path(remote)

    @classmethod
    def create(cls, root, remote):
        git(root.parent, "init", "--quiet", "--bare", "--template=", "--initial-branch=main", remote)
        git(remote, "config", "uploadpack.allowFilter", "true")
        git(root.parent, "init", "--quiet", "--template=", "--initial-branch=main", root)
        git(root, "remote", "add", "origin", remote)
        repository = cls(root, remote)
        repository.write(f"{MIRRORS}/README.md", "Mirrors\n")
        repository.push()
        return repository

    def another_checkout(self, name="teammate"):
        git(self.root.parent, "clone", "--quiet", self.remote, name)
        return Repository(self.root.parent / name, self.remote)

    def git(self, *args):
        return git(self.root, *args)

    def path(self, slug):
        return self.root / MIRRORS / f"{slug}.md"

    def write(self, path, text):
        path = self.root / path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def draft(self, slug, **parts):
        """Writes a mirror, and commits nothing."""
        return self.write(self.path(slug), mirror(**parts))

    def merge(self, *slugs, **parts):
        """Writes mirrors, commits and pushes."""
        for slug in slugs:
            self.draft(slug, **parts)
        self.push()

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", "Work by hand")

    def push(self):
        self.commit()
        self.git("push", "--quiet", "origin", "HEAD:main")

    def values(self, slug, on=None):
        """In the working tree, or `on` a branch of the remote."""
        return values_of(git(self.remote, "show", f"{on}:{MIRRORS}/{slug}.md") if on else self.path(slug).read_text())

    def state(self, slug, on=None):
        return self.values(slug, on)[:2]

    @property
    def is_clean(self):
        return not self.git("status", "--porcelain")

    def hook(self, name, script, on_remote=False):
        path = self.write((self.remote if on_remote else self.root / ".git") / "hooks" / name, f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return path

    def protect_main(self):
        return self.hook(
            "update", '[ "$1" != refs/heads/main ] || { echo "main is protected"; exit 1; }', on_remote=True
        )
