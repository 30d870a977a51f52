"""`make kubernetes`: a real API server, on loopback and with no node, must accept the manifests.

It needs etcd, kube-apiserver and kubectl on PATH, and openssl. The first three are on conda-forge, as etcd,
kubernetes-server and kubernetes-client.
"""

import secrets
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

from tests.support.source import ROOT

PROGRAMS = "etcd", "kube-apiserver", "kubectl", "openssl"
PATIENCE = 180


def main():
    if missing := [program for program in PROGRAMS if not which(program)]:
        sys.exit(f"make kubernetes needs these programs on PATH: {', '.join(missing)}")
    with TemporaryDirectory(prefix="memory-backlog-kubernetes-") as folder, api_server(Path(folder)) as kubectl:
        print(kubectl("version").stdout.splitlines()[-1])
        require(kubectl("label", "namespace", "default", "pod-security.kubernetes.io/warn=restricted"))
        for manifest in sorted((ROOT / "deploy").glob("cronjob*.yaml")):
            name = require(kubectl("apply", "--validate=strict", "--warnings-as-errors", "-f", manifest, "-o", "name"))
            require(kubectl("create", "job", "--warnings-as-errors", f"--from={name}", manifest.stem))
            print(f"ok: {manifest.name} and a job made from it are accepted, under the restricted pod standard")
        wrong = Path(folder, "wrong.yaml")
        wrong.write_text((ROOT / "deploy/cronjob-shards.yaml").read_text().replace("Indexed", "NonIndexed"))
        assert "backoffLimitPerIndex" in kubectl("apply", "-f", wrong).stderr
        print("ok: a manifest that was broken on purpose is refused")


def require(done):
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@contextmanager
def api_server(folder):
    """Yields a function that runs kubectl against it."""
    store, peer, port = (free_port() for _ in range(3))
    token, key, etcd = secrets.token_hex(16), folder / "key.pem", f"http://127.0.0.1:{store}"
    (folder / "tokens.csv").write_text(f"{token},admin,1,system:masters\n")
    subprocess.run(["openssl", "genrsa", "-out", key, "2048"], check=True, capture_output=True)
    commands = {
        "etcd": {
            "data-dir": folder / "etcd",
            "listen-client-urls": etcd,
            "advertise-client-urls": etcd,
            "listen-peer-urls": f"http://127.0.0.1:{peer}",
        },
        "kube-apiserver": {
            "etcd-servers": etcd,
            "cert-dir": folder,
            "bind-address": "127.0.0.1",
            "advertise-address": "127.0.0.1",
            "endpoint-reconciler-type": "none",
            "secure-port": port,
            "token-auth-file": folder / "tokens.csv",
            "service-account-issuer": "https://127.0.0.1",
            "service-account-key-file": key,
            "service-account-signing-key-file": key,
        },
    }
    login = [f"--server=https://127.0.0.1:{port}", f"--token={token}", "--insecure-skip-tls-verify"]

    def kubectl(*arguments):
        return subprocess.run(
            [which("kubectl"), *login, *arguments], env={"HOME": folder}, capture_output=True, text=True
        )

    with ExitStack() as stack:
        log = stack.enter_context((folder / "log").open("w"))
        for program, flags in commands.items():
            command = [program, *(f"--{name}={value}" for name, value in flags.items())]
            stack.callback(stack.enter_context(subprocess.Popen(command, stdout=log, stderr=log)).kill)
        deadline = time.monotonic() + PATIENCE
        while kubectl("get", "namespace", "default").returncode:
            assert time.monotonic() < deadline, (folder / "log").read_text()[-2000:]
            time.sleep(1)
        yield kubectl


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


if __name__ == "__main__":
    main()
