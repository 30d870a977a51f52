"""Running the image as deploy/ does: as PID 1, as its own user, and with nothing to write to but /tmp.

`buildah run` cannot make the root read-only, so this takes namespaces and chroot. The network is the host's.
"""

import os
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import which

from tests.container.image import Image

_ENTER = """
root=$1 user=$2
shift 2
mount --bind -o ro "$root" "$root"
mount --rbind /dev "$root/dev"
mount -t proc proc "$root/proc"
mount -t tmpfs -o noexec,nosuid tmpfs "$root/tmp"
exec chroot --userspec="$user" "$root" "$@"
"""


@contextmanager
def started(image: Image, command: list[str], settings: dict[str, str]) -> Iterator[subprocess.Popen]:
    unshare = [which("unshare"), "--mount", "--pid", "--kill-child"]
    arguments = [*unshare, "sh", "-ec", _ENTER, "enter", image.root, image.user, *command]
    with subprocess.Popen(arguments, env=image.env | settings, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def terminate(container: subprocess.Popen) -> None:
    """Sends SIGTERM to the container's PID 1, which is unshare's only child."""
    children = Path(f"/proc/{container.pid}/task/{container.pid}/children").read_text()
    os.kill(int(children), signal.SIGTERM)
