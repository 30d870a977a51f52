import json
import subprocess
import sys

import pytest

from tests.redaction.made_up import GITHUB_TOKEN
from tests.support.memories import edit, memory, remember, set_personal, write, write_event
from tests.support.repository import MIRRORS


@pytest.fixture
def hook(repo, run):
    """What the user is told."""

    def call(event):
        ran = run("hook", stdin=event)
        return ran.json["systemMessage"] if ran.out else ""

    return call


@pytest.fixture
def session_start(repo, hook):
    return lambda: hook(json.dumps({"hook_event_name": "SessionStart", "cwd": str(repo.root)}))


def test_it_mirrors_the_memory_just_written_and_says_what_it_redacted(repo, hook):
    remember("feedback_older.md")
    told = hook(write_event(remember(body=f"Ask sam@corp.io or kim@corp.io for {GITHUB_TOKEN}.\n")))
    assert f"mirrored feedback_squash.md to {MIRRORS}/feedback-squash.md (redacted: email x2, " in told
    assert GITHUB_TOKEN not in told + repo.path("feedback-squash").read_text()
    assert repo.git("status", "--porcelain") == f"?? {MIRRORS}/feedback-squash.md"


def context(run, event):
    """What the model is told."""
    return run("hook", stdin=event).json.get("hookSpecificOutput", {}).get("additionalContext", "")


def test_the_model_is_told_to_offer_a_guard_or_an_instruction_for_a_new_rule_only(repo, run):
    told = context(run, write_event(remember()))
    assert "guard new feedback-squash" in told
    assert "promote feedback-squash --instruction" in told
    assert context(run, write_event(remember(body="Sharper.\n"))) == ""


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("Never force-push.", "writes the recipe no-force-push"),
        ("Never run `make deploy`.", "drafted from its words"),
        ("Be brief.", "fill in the file"),
    ],
)
def test_the_model_is_told_whether_a_guard_is_ready(repo, run, rule, words):
    assert words in context(run, write_event(remember(body=f"{rule}\n")))


@pytest.mark.parametrize("name", ["PostToolUse", "SessionStart"])
def test_the_model_is_told_how_to_record_a_relapse(repo, run, hook, name):
    hook(write_event(remember()))
    run("promote", "feedback-squash", "#7")
    event = write_event(remember(body="Again!\n")).replace("PostToolUse", name)
    output = run("hook", stdin=event).json["hookSpecificOutput"]
    assert output["hookEventName"] == name
    assert "relapse feedback-squash" in output["additionalContext"]


def test_it_points_out_a_name(repo, hook):
    repo.git("config", "user.name", "Marisol Quintero")
    assert 'warning: "Marisol"' in hook(write_event(remember(body="Marisol prefers it.\n")))


def test_it_mirrors_from_a_subfolder_and_from_a_subagent_that_started_below_the_root(repo, hook):
    assert "mirrored git/a.md" in hook(write_event(remember("git/a.md")))
    assert "mirrored b.md" in hook(
        write_event(remember("b.md", folder=repo.root / "src/.claude/agent-memory/reviewer"))
    )


def test_it_reports_a_memory_that_it_cannot_read(hook):
    assert "not UTF-8" in hook(write_event(remember("a.md", memory().encode("utf-16"))))


def test_it_is_silent_when_the_text_is_unchanged(hook):
    hook(write_event(remember()))
    assert hook(write_event(remember(text=memory().replace("type:", "modified: today\ntype:")))) == ""


def test_it_warns_when_a_promoted_rule_is_corrected_again(repo, run, hook):
    hook(write_event(remember()))
    run("promote", "feedback-squash", "#7")
    assert "may have a hole" in hook(write_event(remember(body="Again!\n"), tool="Edit"))
    assert repo.values("feedback-squash").promoted_in == "#7"


def test_when_told_to_ask_it_creates_no_mirror_but_still_updates_one(repo, hook):
    hook(write_event(remember()))
    set_personal('capture = "ask"\n')
    assert "no mirror yet" in hook(write_event(remember("feedback_new.md")))
    assert "updated" in hook(write_event(remember(body="Sharper.\n")))
    assert not repo.path("feedback-new").exists()


def test_it_leaves_alone_what_is_no_feedback_memory_of_this_project(repo, home, hook):
    others = [
        remember("user_role.md", kind="user", body="Likes feedback.\n"),
        remember("feedback_off.md", body="<!-- memory-backlog: off -->\n"),
        remember(".draft.md"),
        remember(".trash/feedback_a.md"),
        remember(folder=home / ".claude/agent-memory/reviewer"),
        remember(folder=home / ".claude/projects/-other/memory"),
        remember(folder=home),
        home / "feedback_gone.md",
    ]
    assert [hook(write_event(path)) for path in others] == [""] * len(others)
    assert hook(write_event(remember(), tool="Read")) == ""
    assert repo.is_clean


@pytest.mark.parametrize(
    "event",
    [
        "",
        b"\xff\xfe",
        '"SessionStart',
        '["SessionStart"]',
        '{"tool_input": {"file_path": 3}, "x": "SessionStart"}',
        '{"cwd": 3, "tool_input": {"file_path": "feedback_\\u0000.md"}}',
    ],
)
def test_junk_gets_no_answer(hook, event):
    assert hook(event) == ""


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        (".memory-backlog.toml", "mirror_dir = [", "not valid TOML"),
        (".memory-backlog.toml", 'mirror_dir = "elsewhere"', "no mirror folder"),
        ("../home/.config/memory-backlog/config.toml", '[redaction]\npatterns = ["("]', "no regular expression"),
        (".git/memory-backlog/ledger.json", "{", "is damaged"),
    ],
)
def test_it_says_why_it_could_not_mirror(repo, hook, path, text, cause):
    repo.write(path, text)
    assert cause in hook(write_event(remember()))
    assert not repo.path("feedback-squash").exists()


def test_a_bug_of_ours_neither_fails_the_write_nor_quotes_the_memory(hook, monkeypatch):
    monkeypatch.setattr("memory_backlog.memories.events.answer", lambda raw, is_global: int(raw))
    assert hook(write_event(remember())) == "memory-backlog: the hook failed (ValueError); run `memory-backlog mirror`"


def test_it_finds_the_project_after_the_agent_has_left_it(repo, home, hook, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(repo.root))
    assert "mirrored" in hook(write_event(remember("규칙.md"), cwd=home))


def test_a_session_starts_by_updating_mirrors_and_counting_the_rest(repo, run, session_start):
    remember()
    remember("feedback_edited.md")
    run("mirror")
    assert session_start() == ""
    edit(repo.path("feedback-edited"), "Fold", "Meld")
    for name in ("feedback_squash.md", "feedback_edited.md", "feedback_a.md", "feedback_b.md"):
        remember(name, body="Sharper.\n")
    assert [line.split(";")[0] for line in session_start().splitlines()] == [
        f"memory-backlog: updated {MIRRORS}/feedback-squash.md from feedback_squash.md (nothing redacted)",
        "memory-backlog: 2 memories have no mirror",
        "memory-backlog: 1 memory could not be mirrored",
    ]
    assert not repo.path("feedback-a").exists()


def test_hooks_that_run_at_once_lose_nothing(repo, start):
    events = [write_event(remember(f"feedback_{n % 4}.md")) for n in range(8)]
    processes = [start("hook") for _ in events]
    for process, event in zip(processes, events, strict=True):
        process.stdin.write(event)
        process.stdin.close()
    assert sum("mirrored feedback" in process.stdout.read() for process in processes) == 4
    assert len(json.loads((repo.root / ".git/memory-backlog/ledger.json").read_text())["memories"]) == 4


def imported_by_the_hook(event):
    script = "import sys; s = set(sys.modules); from memory_backlog.__main__ import main; main()"
    script += "; print(*set(sys.modules) - s, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", script, "hook"], input=event, capture_output=True, text=True)
    assert "memory_backlog.memories.mirror_hook" in done.stderr.split()
    return set(done.stderr.split())


@pytest.mark.parametrize("name", ["app.py", "notes.md", "unwritten.md"])
def test_an_ordinary_write_imports_neither_json_nor_re(home, name):
    write(home / "notes.md", "# Notes on feedback\n")
    event = write_event(home / name, content='{"file_path": "feedback_a.md", "event": "SessionStart"}')
    assert {"json", "re"}.isdisjoint(imported_by_the_hook(event))


def test_a_memory_imports_no_third_party_library(repo):
    packages = {name.partition(".")[0] for name in imported_by_the_hook(write_event(remember()))}
    assert packages - sys.stdlib_module_names <= {"memory_backlog"}
    assert repo.path("feedback-squash").exists()


@pytest.fixture
def offer(run):
    """What the global hook tells the model."""

    def call(event):
        ran = run("hook", "--global", stdin=event)
        return ran.json["hookSpecificOutput"]["additionalContext"] if ran.out else ""

    return call


def test_the_global_hook_offers_a_personal_guard_and_writes_nothing(repo, offer):
    event, before = write_event(remember()), set(repo.root.rglob("*"))
    assert "guard new feedback-squash --personal" in offer(event)
    assert set(repo.root.rglob("*")) == before


@pytest.mark.parametrize("folder", [None, ".claude/agent-memory/reviewer", "notes/.claude/agent-memory-local/a"])
def test_the_global_hook_needs_no_checkout(home, offer, monkeypatch, folder):
    monkeypatch.chdir(home)
    assert "--personal" in offer(write_event(remember(folder=folder and home / folder)))


def test_the_global_hook_is_silent_on_all_but_a_new_feedback_memory(repo, offer):
    rewrite = json.loads(write_event(remember())) | {"tool_response": {"type": "update"}}
    assert offer(json.dumps(rewrite)) == ""
    assert offer(write_event(remember(), tool="Edit")) == ""
    assert offer(write_event(remember("style.md", kind="user"))) == ""
    assert offer(write_event(remember(folder=repo.root / "docs"))) == ""
    assert offer(write_event(remember(text=b"\xff"))) == ""


def test_beside_a_projects_mirror_hook_the_global_one_says_nothing(repo, run, hook, offer):
    run("init", "--global")
    assert offer(event := write_event(remember()))
    run("init")
    assert offer(event) == ""
    assert "mirrored" in hook(event)


def test_the_global_hook_names_the_recipe_that_the_projects_hook_would(repo, run, offer):
    event = write_event(remember(body="Never add a Co-Authored-By line to commit messages.\n"))
    assert "guard new feedback-squash --personal --recipe no-co-author`" in offer(event)
    assert "the recipe no-co-author" in context(run, event)


@pytest.mark.parametrize("is_in_checkout", [True, False])
def test_the_offered_command_writes_the_memorys_draft(repo, home, run, offer, monkeypatch, is_in_checkout):
    event = write_event(remember(body="Never run `make deploy`.\n"))
    monkeypatch.chdir(repo.root if is_in_checkout else home)
    assert "guard new feedback-squash --personal` writes one that was drafted" in offer(event)
    run("guard", "new", "feedback-squash", "--personal")
    assert "would be stopped" in run("guard", "try", "make deploy", code=1).out


def test_the_global_hook_offers_no_draft_that_only_check_would_use(repo, offer):
    assert "fill in the file" in offer(write_event(remember(body="Never commit `local.json`.\n")))
