from datetime import timedelta

import pytest

from memory_backlog.config.resolved import resolve
from memory_backlog.config.settings import load_settings
from memory_backlog.errors import UsageError


@pytest.fixture
def load(home):
    def settings(text="", **flags):
        (home / ".memory-backlog.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return resolve(load_settings(**flags), home)

    return settings


def test_flags_then_the_environment_then_the_alias_then_the_file(load, monkeypatch):
    text = "\ufeffmax_issues_per_tick = 1\r\n"
    monkeypatch.setenv("MEMORY_BACKLOG_MAX_ISSUES_PER_TICK", "")
    assert load().max_issues_per_tick == 5
    assert load(text).max_issues_per_tick == 1
    monkeypatch.setenv("HYDRAFLOW_MEMORY_BACKLOG_MAX_ISSUES_PER_TICK", "2")
    assert load(text).max_issues_per_tick == 2
    monkeypatch.setenv("MEMORY_BACKLOG_MAX_ISSUES_PER_TICK", "3")
    assert load(text).max_issues_per_tick == 3
    assert load(text, max_issues_per_tick=4).max_issues_per_tick == 4


def test_durations_lists_and_tokens_as_people_write_them(load, monkeypatch):
    monkeypatch.setenv("MEMORY_BACKLOG_BOT_LOGINS", "stale[bot], @janitor,")
    monkeypatch.setenv("GH_TOKEN", "second")
    monkeypatch.setenv("GITHUB_TOKEN", "first\n")
    settings = load('interval = "36h"\ncooldown = 90\nwrite_delay = 0.5\n[policy.preference]\ndecay = false')
    assert settings.interval == timedelta(hours=36)
    assert settings.cooldown == timedelta(seconds=90)
    assert settings.bot_logins == ("stale[bot]", "janitor")
    assert not settings.policy["preference"].decay
    assert settings.token.get_secret_value() == "first"
    assert "first" not in repr(settings)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("max_strike = 2", "unknown key max_strike (did you mean max_strikes?)"),
        ("max_strikes = true", "max_strikes must be a number"),
        ("max_issues_per_tick = 401", "max_issues_per_tick must be less than or equal to 400"),
        ('interval = "59m"', "interval must be from 1h to 7d"),
        ('cooldown = "soon"', "cooldown must be seconds"),
        ('status_branch = "main"', "status_branch must be a branch under memory-backlog/"),
        ('branch = "--upload-pack=x"', "branch must be a branch name"),
        ('api_url = "https://evil.test"', "api_url cannot be set by a repository"),
        ('mirror_dir = "../elsewhere"', "mirror_dir must be a folder inside"),
        ('mirror_dir = ".git/hooks"', "mirror_dir must be a folder inside"),
        ('find_label = "Hydraflow-Memory-Backlog"', "three different labels"),
        ("[policy.lint]\ndecays = false", "policy.lint.decays is an unknown key"),
        ('[redaction]\npatterns = ["("]', "item 1 of redaction.patterns"),
        ('[redaction]\nallow = "x"', "redaction.allow must be a list"),
        ('[redaction]\npatterns = ["a{99999999999999}"]', "item 1 of redaction.patterns"),
        ('write_delay = "slow"', "write_delay must be seconds"),  # although the environment overrides it
        ("enabled = ", "not valid TOML"),
        ("enabled = true".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_bad_file_is_an_error_that_names_the_cause(load, text, said):
    with pytest.raises(UsageError) as raised:
        load(text)
    assert said in str(raised.value)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("token", "two words"),
        ("api_url", "http://words:99999"),
        ("git_url", "http://[words/x"),
        ("heartbeat_url", "monitor.test/words"),
        ("heartbeat_url", "file:///words"),
        ("heartbeat_url", "https://me:words@monitor.test/"),
        ("heartbeat_url", "https://monitor.test:99999/words"),
        ("git_url", "https://me:words@git.test/x"),
    ],
)
def test_a_bad_secret_is_named_and_not_quoted(name, value):
    with pytest.raises(UsageError, match=name) as raised:
        load_settings(**{name: value})
    assert "words" not in str(raised.value)


@pytest.mark.parametrize("shard", ["4/4", "1", "-1/4", "0/0", "0/401", "a/b", "$(INDEX)/4"])
def test_a_bad_shard_is_named(monkeypatch, shard):
    monkeypatch.setenv("MEMORY_BACKLOG_SHARD", shard)
    with pytest.raises(UsageError, match="shard must be i/n"):
        load_settings()


def test_a_star_means_all_of_an_apps_repositories_even_on_actions(monkeypatch):
    monkeypatch.setenv("GITHUB_REPOSITORY", "acme/automation")
    monkeypatch.setenv("MEMORY_BACKLOG_REPO", "*")
    assert load_settings().repo == ()
