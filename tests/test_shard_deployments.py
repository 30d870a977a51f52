"""The shipped shard deployments cover every shard once. `make kubernetes` has a real API server read the manifests."""

import yaml

from memory_backlog import Settings
from memory_backlog.config.shard import Shard
from tests.support.source import ROOT


def parsed(name):
    return yaml.safe_load((ROOT / "deploy" / name).read_text("utf-8"))


def test_the_indexed_job_gives_each_pod_its_shard():
    job = parsed("cronjob-shards.yaml")["spec"]["jobTemplate"]["spec"]
    index, shard = job["template"]["spec"]["containers"][0]["env"]
    count = job["completions"]
    given = [Settings(shard=shard["value"].replace(f"$({index['name']})", str(at))).shard for at in range(count)]
    assert given == [Shard(at, count) for at in range(count)]
    assert "job-completion-index" in index["valueFrom"]["fieldRef"]["fieldPath"]
    assert job["completionMode"] == "Indexed"


def test_a_failed_pod_ends_no_other_shard():
    job = parsed("cronjob-shards.yaml")["spec"]["jobTemplate"]["spec"]
    assert job["backoffLimitPerIndex"] == 0
    assert "backoffLimit" not in job


def test_the_matrix_gives_each_job_its_shard():
    strategy = parsed("workflow-shards.yml")["jobs"]["tick"]["strategy"]
    shards = strategy["matrix"]["shard"]
    assert list(map(Shard.parse, shards)) == [Shard(at, len(shards)) for at in range(len(shards))]
    assert not strategy["fail-fast"]


def test_compose_passes_on_every_setting_that_its_daemon_can_use():
    passed = parsed("compose.yaml")["services"]["daemon"]["environment"].keys()
    useful = Settings.model_fields.keys() - {"directory", "clone", "policy"}
    assert passed == {f"MEMORY_BACKLOG_{name.upper()}" for name in useful}
