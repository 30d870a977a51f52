"""Building the Dockerfile with buildah, which needs no engine and, on a debootstrap base, no registry."""

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).parents[2]
DEBIAN = "bookworm"


@dataclass(frozen=True)
class Image:
    root: Path
    user: str
    env: dict[str, str]
    entrypoint: list[str]
    command: list[str]


def build(storage: Path) -> Image:
    """Builds on `$BASE_IMAGE`, or else on a plain Debian. All that buildah keeps goes into `storage`."""

    def buildah(*args):
        # vfs leaves nothing mounted, so `storage` can simply be deleted.
        command = ["buildah", "--storage-driver=vfs", "--root", storage / "root", "--runroot", storage / "run", *args]
        return subprocess.check_output(command, text=True).strip()

    base = os.environ.get("BASE_IMAGE")
    if not base:
        base, empty = "localhost/debian", buildah("from", "scratch")
        buildah("add", "--quiet", empty, _debian(), "/")
        buildah("commit", "--quiet", "--rm", empty, base)

    options = ["--isolation=chroot", "--build-arg", f"BASE_IMAGE={base}", "--tag", "memory-backlog"]
    if bundle := os.environ.get("SSL_CERT_FILE"):
        options += ["--secret", f"id=ca-bundle,src={bundle}"]
    print(f"Building on {base}", flush=True)
    buildah("build", *options, PROJECT)

    config = json.loads(buildah("inspect", "--type", "image", "memory-backlog"))["OCIv1"]["config"]
    root = Path(buildah("mount", buildah("from", "--pull-never", "memory-backlog")))
    env = dict(pair.split("=", 1) for pair in config["Env"])
    return Image(root, config["User"], env, config["Entrypoint"], config["Cmd"])


def _debian() -> Path:
    """A root file system, which is cached because it takes minutes to make."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "memory-backlog"
    root = cache / f"debian-{DEBIAN}"
    if not root.exists():
        print(f"Making {root}", flush=True)
        cache.mkdir(parents=True, exist_ok=True)
        unfinished = root.with_suffix(".unfinished")
        shutil.rmtree(unfinished, ignore_errors=True)
        # In a mount namespace of its own, an interrupted debootstrap leaves no /proc mounted in the folder.
        subprocess.run(["unshare", "--mount", "debootstrap", "--variant=minbase", DEBIAN, unfinished], check=True)
        unfinished.rename(root)
    return root
