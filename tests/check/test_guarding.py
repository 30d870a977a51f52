import json
import shlex
import subprocess
import sys

import pytest

from memory_backlog.proof.block import CLOSING, OPENING
from tests.check.guards import FROZEN, GUARDS, NO_PRINT, NO_TRAILER, TOGETHER
from tests.redaction.made_up import GITHUB_TOKEN
from tests.support.repository import MIRRORS, git


@pytest.fixture(autouse=True)
def guarded(repo):
    """A branch, from a main that has three guards and already breaks two."""
    for name, text in {"no-print": NO_PRINT, "no-trailer": NO_TRAILER, "frozen": FROZEN}.items():
        repo.write(f"{GUARDS}/{name}.toml", text)
    repo.write("src/a.py", "print(1)\n")
    repo.write("migrations/1.sql", "create\n")
    commit(repo, "Before\n\nMade-By: me")
    repo.git("switch", "--create", "topic")


def commit(repo, message):
    repo.git("add", "--all")
    repo.git("commit", "--allow-empty", "--message", message)
    return repo.git("rev-parse", "HEAD")[:7]


@pytest.fixture
def places(run):
    def check(*arguments, code=0):
        findings = run("check", *arguments, "--format", "json", code=code).json["findings"]
        return [f"{one['severity']} {one['path']}:{one['line']}" for one in findings]

    return check


def test_lines_paths_and_messages_are_held_against_the_guards(repo, places):
    repo.write("src/a.py", "print(1)\nx = 1\nprint(2)\n")
    repo.git("rm", "migrations/1.sql")
    sha = commit(repo, "After\n\nMade-By: me")
    repo.write("src/untracked.py", "print(3)\r\n")
    assert places("--base", "main", code=1) == [
        f"error commit {sha}:3",
        "warning migrations/1.sql:1",
        "error src/a.py:3",
        "error src/untracked.py:1",
    ]


def test_what_was_there_or_is_exempt_passes(repo, places):
    repo.git("mv", "src/a.py", "src/moved.py")
    repo.write("src/image.bin", "\0\nprint(1)\n")
    repo.write("src/b.py", "print(2)  # memory-backlog: allow no-print\n")
    repo.write("AGENTS.md", f"{OPENING}\n- Never print()\n{CLOSING}\n")
    repo.draft("a", body="Never print()\n")
    assert places("--base", "main") == []


def test_a_line_in_a_commit_message_turns_that_guards_errors_into_warnings(repo, run, places):
    repo.write("src/b.py", "print(2)\n")
    commit(repo, "Debug\n\nmemory-backlog: allow no-print-at-all")
    assert "`memory-backlog: allow no-print`" in run("check", "--base", "main", code=1).out
    commit(repo, "Explain\n\nmemory-backlog: allow no-print")
    assert places("--base", "main") == ["warning src/b.py:1"]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (None, "is removed"),
        (f'action = "remind"\n{NO_PRINT}', "is softened from deny to remind"),
        (NO_PRINT.replace("src/", "lib/"), "no longer stops"),
        (f'where = "hook"\n{NO_PRINT}', "no longer holds in: commit, pull-request"),
        (f'if_exists = "other"\n{NO_PRINT}', "now holds only if there is other"),
    ],
    ids=["removed", "softened", "narrowed", "where", "if_exists"],
)
def test_a_change_that_weakens_a_guard_is_warned_of(repo, run, text, warning):
    repo.git("rm", f"{GUARDS}/no-print.toml")
    if text:
        repo.write(f"{GUARDS}/no-print.toml", text)
    repo.write("src/b.py", "print(2)\n")
    assert f"the guard no-print {warning}" in run("check", "--base", "main").out


def test_a_line_that_passes_only_by_an_edit_of_its_guard_is_warned_of(repo, places):
    repo.write(f"{GUARDS}/no-print.toml", NO_PRINT.replace('"*.md"', '"!src/b.py"'))
    repo.write("src/b.py", "x = 1\nprint(2)\n")
    repo.write("src/c.py", "print(3)\n")
    assert places("--base", "main", code=1) == ["warning src/b.py:2", "error src/c.py:1"]


@pytest.mark.parametrize(
    "words",
    [
        "I did not add `memory-backlog: allow no-print`.",
        "memory-backlog allow no-print",
        "Memory-Backlog: Allow no-print",
        "memory-backlog: allow no-prnt",
        "memory-backlog: allow no-print, no-trailer",
    ],
)
def test_a_nearly_right_exception_grants_nothing_and_gets_a_hint(repo, run, words):
    repo.write("src/b.py", "print(2)\n")
    sha = commit(repo, f"Debug\n\n{words}")
    assert f"line 3 of commit {sha} comes near" in run("check", "--base", "main", code=1).out


def test_another_guards_exception_gets_no_hint(repo, run):
    repo.write("src/b.py", "print(2)\n")
    commit(repo, "Debug\n\nmemory-backlog: allow no-trailer")
    assert "comes near" not in run("check", "--base", "main", code=1).out


def test_a_finding_says_what_matched_and_quotes_nothing(repo, run):
    repo.write("src/b.py", "print('quince')\n")
    repo.git("rm", "migrations/1.sql")
    commit(repo, "After\n\nMade-By: quince")
    out = run("check", "--base", "main", code=1).out
    assert "guard no-print matches adding this line" in out
    assert "guard frozen matches deleting this file" in out
    assert "guard no-trailer matches this commit message" in out
    assert "quince" not in out


def test_a_timeout_has_a_place_hides_no_match_and_can_be_allowed(repo, places, monkeypatch):
    monkeypatch.setattr("memory_backlog.guards.kinds.matcher.PATTERN_SECONDS", 0.05)
    repo.write(f"{GUARDS}/no-print.toml", NO_PRINT.replace(r"print\(", r"(x+x+)+\d|print\("))
    repo.write("src/b.py", f"pass\n{'x' * 2000}\nprint(2)\n")
    repo.write("src/c.py", "print(3)\n")
    assert places("--base", "main", code=1) == ["error src/b.py:2", "error src/b.py:3", "error src/c.py:1"]
    commit(repo, "Add data\n\nmemory-backlog: allow no-print")
    assert places("--base", "main") == ["warning src/b.py:2", "warning src/b.py:3", "warning src/c.py:1"]


@pytest.mark.parametrize("scope", [["--base", "HEAD"], ["--staged"]])
def test_an_exact_copy_adds_no_line_unless_it_has_only_one(repo, places, scope):
    repo.write("src/long.py", "x = 1\nprint(2)\n")
    commit(repo, "Before")
    repo.write("src/copy.py", "x = 1\nprint(2)\n")
    repo.write("src/short.py", "print(1)\n")
    if "--staged" in scope:
        repo.git("add", "--all")
    assert places(*scope, code=1) == ["error src/short.py:1"]


def test_more_moves_with_edits_than_git_pairs_by_default_add_only_the_edits(repo, places):
    texts = [f"print({number})\n" + f"value_{number} = {number * 7919}\n" * 3 for number in range(1100)]
    for number, text in enumerate(texts):
        repo.write(f"src/old/{number}.py", text)
    commit(repo, "Before")
    repo.git("rm", "-r", "src/old")
    for number, text in enumerate(texts):
        repo.write(f"src/new/file_{number}.py", text + ("pass\n" if number else "print()\n"))
    assert places("--base", "HEAD", code=1) == ["error src/new/file_0.py:5"]


@pytest.mark.parametrize("text", [None, "{}", "{", '{"hooks": {"Other": []}}'])
def test_a_change_that_takes_out_the_teams_hook_is_warned_of(repo, run, places, text):
    run("init", "--agent", "codex")
    commit(repo, "Add the hook")
    repo.git("rm", ".codex/hooks.json")
    if text:
        repo.write(".codex/hooks.json", text)
    assert places("--base", "HEAD") == ["warning .codex/hooks.json:1"]


def test_only_the_events_that_lose_the_hook_are_named(repo, run):
    hooks = [{"hooks": [{"type": "command", "command": "memory-backlog guard hook"}]}]
    repo.write(".claude/settings.json", json.dumps({"hooks": {"PreToolUse": hooks, "Stop": hooks}}))
    commit(repo, "Add the hooks")
    repo.write(".claude/settings.json", json.dumps({"hooks": {"PreToolUse": hooks}, "model": "other"}))
    assert "no longer runs on Stop for the team" in run("check", "--base", "HEAD").out


@pytest.mark.parametrize(("matcher", "is_warned"), [("Edit|Write", True), ("*", False), ("Write|Bash|Edit", False)])
def test_a_matcher_that_stops_naming_a_tool_is_warned_of(repo, run, matcher, is_warned):
    def settings(matcher):
        group = {"matcher": matcher, "hooks": [{"type": "command", "command": "memory-backlog guard hook"}]}
        return json.dumps({"hooks": {"PreToolUse": [group]}})

    repo.write(".claude/settings.json", settings("Bash|Edit|Write"))
    commit(repo, "Add the hook")
    repo.write(".claude/settings.json", settings(matcher))
    assert ("no longer runs on PreToolUse of Bash" in run("check", "--base", "HEAD").out) == is_warned


@pytest.mark.parametrize(("where", "codes"), [("hook", (0, 0, 0)), ("commit", (1, 1, 0)), ("pull-request", (0, 0, 1))])
def test_where_chooses_which_checks_hold_a_guard(repo, home, run, where, codes):
    for name, text in {"no-print": NO_PRINT, "no-trailer": NO_TRAILER}.items():
        repo.write(f"{GUARDS}/{name}.toml", f'where = "{where}"\n{text}')
    repo.write("src/b.py", "print(2)\n")
    repo.git("add", "--all")
    scopes = ["--staged"], ["--message", repo.write(home / "message", "Made-By: me")], ["--base", "main"]
    for scope, code in zip(scopes, codes, strict=True):
        run("check", *scope, code=code)


def test_unless_changed_looks_at_the_whole_branch(repo, places):
    repo.write(f"{GUARDS}/together.toml", TOGETHER)
    repo.write("api.yml", "a\n")
    commit(repo, "Change the API")
    assert places("--base", "main", code=1) == ["error api.yml:1"]
    repo.write("docs/api.md", "a\n")
    commit(repo, "Describe it")
    assert places("--base", "main") == []


def test_a_change_that_deletes_what_if_exists_needs_is_warned_of(repo, run):
    repo.write(f"{GUARDS}/no-print.toml", f'if_exists = "migrations/"\n{NO_PRINT}')
    commit(repo, "Narrow it")
    repo.git("rm", "-r", "migrations")
    repo.write("src/b.py", "print(2)\n")
    assert "no-print is off, now that migrations is gone" in run("check", "--base", "HEAD").out


@pytest.mark.parametrize("scope", [["--base", "main"], ["--staged"]])
def test_guards_hold_in_a_sparse_checkout(repo, places, scope):
    repo.git("sparse-checkout", "set", "src")
    repo.write("src/b.py", "print(2)\n")
    repo.git("add", "src")
    assert places(*scope, code=1) == ["error src/b.py:1"]


def test_a_large_change_is_judged_in_parts_and_loses_no_line(repo, places, monkeypatch):
    monkeypatch.setattr("memory_backlog.check.matches._LINES_AT_A_TIME", 2)
    monkeypatch.setattr("memory_backlog.check.matches._TEXT_AT_A_TIME", 40)
    repo.write("migrations/1.sql", "a\nb\nc\n")
    repo.write("src/b.py", "print(2)\nx\nx\nprint(2)\nprint(3)\nx\n")
    repo.write("src/c.py", "x\nprint(2)\n")
    errors = [f"error src/{place}" for place in ("b.py:1", "b.py:4", "b.py:5", "c.py:2")]
    assert places("--base", "main", code=1) == ["warning migrations/1.sql:1", *errors]


def test_a_ticks_own_message_passes_until_somebody_adds_to_it(repo, run, places):
    repo.write(f"{GUARDS}/no-chore.toml", NO_TRAILER.replace("Made-By:", "chore"))
    repo.draft("café fix")
    commit(repo, "Add a rule")
    repo.git("branch", "--force", "main")
    repo.git("switch", "main")
    run("tick", "--tracker", "local")
    assert places("--base", "topic") == []
    sha = repo.git("commit", "--amend", "--message", repo.git("log", "-1", "--format=%B") + "\nMine").split()[1]
    assert places("--base", "topic", code=1) == [f"error commit {sha[:7]}:1"]


def test_a_broken_guard_is_named_and_stops_no_other(repo, places):
    repo.write(f"{GUARDS}/broken.toml", "message =")
    repo.write("src/b.py", "print(2)\n")
    assert places("--base", "main", code=1) == [f"error {GUARDS}/broken.toml:1", "error src/b.py:1"]


def test_a_guards_message_cannot_forge_an_annotation(repo, run):
    repo.write(f"{GUARDS}/no-print.toml", NO_PRINT.replace("Use the logger.", r"100%0A\n::stop-commands::x\u001b[2J"))
    repo.write("src/b.py", "print(2)\n")
    annotation, _totals = run("check", "--base", "main", "--format", "github", code=1).out.splitlines()
    assert annotation.startswith(r"::error file=src/b.py,line=1::100%250A ::stop-commands::x\x1b[2J")


def test_staged_passes_over_what_is_not_staged(repo, places):
    repo.draft("a")
    repo.git("add", "--all")
    repo.draft("a", body=GITHUB_TOKEN)
    repo.draft("untracked", body=GITHUB_TOKEN)
    repo.write("src/a.py", "print(2)\n")
    repo.write(f"{GUARDS}/frozen.toml", "message =")
    assert places("--staged") == []


def test_staged_is_not_mended_by_what_is_not_staged(repo, places):
    repo.draft("a", body=GITHUB_TOKEN, status="promoted", promoted_in="test_new.py")
    repo.write("src/b.py", "print(2)\n")
    repo.git("add", "--all")
    repo.path("a").unlink()
    repo.write("src/b.py", "log(2)\n")
    repo.write("test_new.py", "")
    (repo.root / GUARDS / "no-print.toml").unlink()
    assert places("--staged", code=1) == [f"error {MIRRORS}/a.md:7", f"error {MIRRORS}/a.md:12", "error src/b.py:1"]


@pytest.mark.parametrize("how", ["--all", "src/a.py"])
def test_in_a_hook_staged_reads_the_index_that_git_is_committing(repo, how):
    repo.hook("pre-commit", f"exec {shlex.quote(sys.executable)} -m memory_backlog check --staged")
    repo.write("src/a.py", "print(2)\n")
    command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "--message", "Debug", how]
    assert "src/a.py:1: error: Use the logger." in subprocess.run(command, capture_output=True, text=True).stderr


def test_a_merge_does_not_answer_for_the_other_branch(repo, home, places):
    repo.write("src/b.py", "print(2)\n")
    commit(repo, "Debug")
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "--no-commit", "topic")
    assert places("--staged", "--message", repo.write(home / "message", "Made-By: git")) == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Fix\r\n\r\nMade-By: me\r\n", 1),
        ("Fix\n\n# Made-By: me\n", 0),
        (f"Fix\n# {'-' * 24} >8 {'-' * 24}\nMade-By: me\n", 0),
        ("Fix\n\nMade-By: me\nmemory-backlog: allow no-trailer\n", 0),
        ("Fix\n\nMade-By: me\n# memory-backlog: allow no-trailer\n", 1),
    ],
)
def test_a_message_is_judged_as_git_will_commit_it(repo, home, run, text, code):
    repo.draft("unrelated", status="maybe")
    assert "Commit message checked" in run("check", "--message", repo.write(home / "message", text), code=code).out


def test_the_comment_character_is_the_users(repo, home, places):
    git(repo.root, "config", "core.commentChar", "M")
    assert places("--message", repo.write(home / "message", "Fix\n\nMade-By: me\n")) == []


def test_a_message_file_that_is_missing_is_wrong_usage(run):
    assert "--message nowhere: No such file" in run("check", "--message", "nowhere", code=2).err
