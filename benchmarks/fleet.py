"""`make fleet`: 1,000 repositories of one App, over four shards that run side by side against the fake GitHub.

Each has one pending rule, so there is more to file than GitHub allows in an hour. They share one git remote, and so
nothing is pushed.
"""

import json
import os
import subprocess
import sys
import time
from bisect import bisect_left
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.fake_github import FakeGitHub
from tests.support.repository import Repository
from tests.support.transports import listening

REPOSITORIES, SHARDS = 1000, 4
PER_HOUR, PER_MINUTE = 500, 80
"""GitHub's limits on creating things."""


def run_shard(number: int, env: dict[str, str]) -> list[str]:
    command = [sys.executable, "-m", "memory_backlog", "tick", "--clone", "--publish", "none", "--json"]
    env = env | {"MEMORY_BACKLOG_SHARD": f"{number}/{SHARDS}"}
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
    return [json.loads(line)["repo"] for line in done.stdout.splitlines()]


def main() -> None:
    os.environ["GIT_CONFIG_GLOBAL"] = os.devnull
    with TemporaryDirectory() as folder, listening(FakeGitHub()) as github:
        repo = Repository.create(Path(folder, "widgets"), Path(folder, "remote.git"))
        repo.merge("rule")
        for number in range(1, REPOSITORIES):
            github.add_repo(f"acme/r{number}")
        created: list[float] = []
        github.fail("POST .*/(issues|labels)$", times=10 * REPOSITORIES, then=lambda: created.append(time.monotonic()))
        key = subprocess.check_output(["openssl", "genrsa", "2048"], stderr=subprocess.DEVNULL, text=True)
        settings = {"API_URL": github.url, "GIT_URL": repo.remote.as_uri(), "APP_ID": "7", "APP_PRIVATE_KEY": key}
        env = {"PATH": os.environ["PATH"], "HOME": folder} | {f"MEMORY_BACKLOG_{k}": v for k, v in settings.items()}
        start = time.monotonic()
        with ThreadPoolExecutor(SHARDS) as pool:
            shards = list(pool.map(run_shard, range(SHARDS), [env] * SHARDS))

    created.sort()
    busiest = max(bisect_left(created, moment + 60) - index for index, moment in enumerate(created))
    issues = sum(len(one.filed()) for one in github.repos.values())
    print(
        f"shards of {', '.join(str(len(shard)) for shard in shards)} repositories, in {time.monotonic() - start:.0f} s"
    )
    print(f"{issues} issues and {len(created) - issues} labels, at most {busiest} in a minute")
    assert Counter(name for shard in shards for name in shard) == Counter(github.repos.keys())
    assert len(created) <= PER_HOUR
    assert busiest <= PER_MINUTE
    print("ok: each repository was ticked once, inside GitHub's limits")


if __name__ == "__main__":
    main()
