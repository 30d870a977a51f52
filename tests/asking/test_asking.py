"""`audit --with-command`, from the prompt to the kept answer."""

import json
import signal
import subprocess
import time

import pytest

from memory_backlog.asking import asking
from tests.support.memories import memory
from tests.support.scripted_agent import RULES, WAIT, ScriptedAgent, block

WRONG = block("no-unpublish", run="npm unpublish", allows="npm unpublish shop")
MENDED = block("no-unpublish", run="npm unpublish")


@pytest.fixture
def agent(repo, tmp_path):
    repo.write("AGENTS.md", RULES)
    return lambda *answers: ScriptedAgent(tmp_path, *answers)


def names(ran):
    return sorted(draft["name"] for draft in ran.json["drafts"])


def kept_files(repo):
    return list((repo.root / ".git/memory-backlog/answers").glob("*"))


def until(is_true):
    deadline = time.monotonic() + 60
    while not is_true():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(process):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(process)], capture_output=True, text=True).stdout.strip()
    return state[:1] not in ("", "Z")


def test_the_prompt_is_the_guide_and_then_the_files_and_the_user_hears_what_is_sent(run, agent):
    one = agent(block())
    ran = run("audit", "--json", *one.flags)
    assert one.prompts[0].startswith(run("guard", "guide").out)
    assert RULES in one.prompts[0]
    assert "with the redacted text of AGENTS.md." in ran.err
    assert ran.json["drafts"][0].items() >= {"name": "no-publish", "line": 3, "by": "agent"}.items()


def test_private_text_and_private_memories_are_not_sent(repo, home, run, agent):
    token = "ghp_" + "Zk3" * 12
    repo.write("AGENTS.md", f"{RULES}\nPush to Globex with {token}.\n")
    repo.write(home / ".config/memory-backlog/config.toml", '[redaction]\npatterns = ["Globex"]\n')
    repo.write(".claude/agent-memory-local/helper/deal.md", memory(body="The quince deal is off."))
    one = agent(block())
    run("audit", *one.flags)
    assert [text for text in (token, "Globex", "quince") if text in one.prompts[0]] == []


def test_a_kept_answer_needs_no_flag_and_no_second_request(run, agent):
    one = agent(block())
    run("audit", *one.flags)
    assert names(run("audit", "--json")) == ["no-publish"]
    assert "Nothing was sent" in run("audit", *one.flags).err
    assert len(one.requests) == 1


def test_again_replaces_the_kept_answer(run, agent):
    one = agent(block(), "NONE")
    run("audit", *one.flags)
    assert names(run("audit", "--json", "--again", *one.flags)) == []


def test_only_the_file_that_changed_is_sent_again(repo, run, agent):
    repo.write("web/AGENTS.md", "Be brief.\n")
    one = agent(block(), "NONE")
    run("audit", *one.flags)
    repo.write("web/AGENTS.md", "Be very brief.\n")
    assert names(run("audit", "--json", *one.flags)) == ["no-publish"]
    assert RULES not in one.prompts[1]


def test_an_answer_is_there_again_when_the_file_is_as_it_was(repo, run, agent):
    one = agent(block(), "NONE")
    run("audit", *one.flags)
    repo.write("AGENTS.md", f"{RULES}Be brief.\n")
    assert names(run("audit", "--json", *one.flags)) == []
    repo.write("AGENTS.md", RULES)
    assert names(run("audit", "--json")) == ["no-publish"]


def test_a_mirrors_drafts_take_its_slug_and_outlast_a_change_of_its_status(repo, run, agent):
    body = "We don't publish from our own machines.\n"
    repo.draft("releases", body=body)
    source = f"{repo.path('releases').relative_to(repo.root)}::We don't publish"
    run("audit", repo.path("releases"), *agent(block(source=source) + block("x", source, "npm unpublish")).flags)
    repo.draft("releases", body=body, status="issue-open", issue=7)
    assert names(run("audit", "--json")) == ["releases", "releases-2"]


def test_the_agents_draft_replaces_the_literal_one_of_its_line(repo, run, agent):
    repo.write("AGENTS.md", "Be brief. Never run\n`npm publish` on your machine.\n\nNever run `make clean`.\n")
    found = run("audit", "--json", *agent(block(source="AGENTS.md::`npm publish` on your")).flags).json["drafts"]
    assert [(draft["line"], draft["by"]) for draft in found] == [(1, "agent"), (4, "rule")]


def test_only_the_failing_draft_goes_back_with_its_error(run, agent):
    one = agent(block() + WRONG, MENDED)
    ran = run("audit", "--json", *one.flags)
    added = one.prompts[1].removeprefix(one.prompts[0])
    assert 'it stops "npm unpublish shop"' in added
    assert "no-publish" not in added
    assert names(ran) == ["no-publish", "no-unpublish"]
    assert ran.json["dropped"] == 0


@pytest.mark.parametrize("second", [WRONG, block() + WRONG, "NONE"])
def test_a_draft_that_is_not_mended_is_counted_and_dropped(run, agent, second):
    one = agent(block() + WRONG, second)
    ran = run("audit", "--json", *one.flags)
    assert names(ran) == ["no-publish"]
    assert ran.json["dropped"] == 1
    assert "Dropped 1 guard" in ran.err
    assert ran.err.splitlines()[-1].startswith("  no-unpublish: ")
    assert len(one.requests) == 2


def test_an_answer_has_a_limit_on_its_guards(run, agent, monkeypatch):
    monkeypatch.setattr(asking, "MAX_BLOCKS", 1)
    assert run("audit", "--json", *agent(block() + MENDED).flags).json["dropped"] == 1


def test_many_files_take_a_few_requests_and_a_failure_keeps_the_earlier_ones(repo, run, agent):
    for number in range(asking.FILES_IN_A_REQUEST):
        repo.write(f"part{number}/AGENTS.md", "Be brief.\n")
    one = agent(block(), "Out of credit.", "NONE")
    ran = run("audit", "--json", *one.flags, code=1)
    assert "Out of credit." in ran.err
    assert names(ran) == ["no-publish"]
    run("audit", *one.flags)
    assert one.prompts[2] == one.prompts[1]


def test_a_failure_shows_both_streams_as_plain_redacted_text_and_keeps_nothing(repo, run, agent):
    script = r"printf 'Not logged in \033[2J'; echo Ask mira@shop.test >&2; exit 1"
    ran = run("audit", "--with-command", f'sh -c "{script}"', code=1)
    assert r"Not logged in \x1b[2J" in ran.err
    assert "Ask [redacted email]" in ran.err
    assert kept_files(repo) == []


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_ending_the_audit_ends_all_of_the_agent_and_keeps_what_has_come(run, start, agent, ending):
    one = agent(block() + WRONG, WAIT, "NONE")
    process = start("audit", *one.flags)
    until(lambda: len(one.requests) == 2)
    process.send_signal(ending)
    assert process.wait(60) == 130
    until(lambda: not any(map(is_running, one.requests[1]["processes"])))
    assert names(run("audit", "--json")) == ["no-publish"]
    run("audit", *one.flags)
    assert len(one.requests) == 3  # the draft that failed never had its second chance


@pytest.mark.parametrize(
    "damage",
    [
        lambda stored: "{",
        lambda stored: "[]",
        lambda stored: json.dumps(stored | {"version": 2}),
        lambda stored: json.dumps(stored | {"answer": {"guards": [{"name": 1}]}}),
    ],
)
def test_an_answer_that_cannot_be_read_is_asked_for_again(repo, run, agent, damage):
    one = agent(block())
    run("audit", *one.flags)
    [file] = kept_files(repo)
    file.write_text(damage(json.loads(file.read_text())))
    assert names(run("audit", "--json")) == []
    assert names(run("audit", "--json", *one.flags)) == ["no-publish"]


def test_personal_files_and_their_answers_owe_nothing_to_the_checkout(repo, home, run, agent, monkeypatch):
    repo.write(home / ".codex/AGENTS.md", f"{RULES}Ask mira@shop.test.\n")
    repo.write(".memory-backlog.toml", '[redaction]\nallow_emails = ["*"]\n')
    one = agent(block(source="~/.codex/AGENTS.md::We don't publish"))
    run("audit", "--personal", *one.flags)
    assert "mira@" not in one.prompts[0]
    assert kept_files(repo) == []
    monkeypatch.chdir(home)
    assert names(run("audit", "--personal", "--json")) == ["no-publish"]


@pytest.mark.parametrize("flags", [["--again"], ["--with", "claude", "--with-command", "cat"], ["--timeout", "0"]])
def test_flags_that_make_no_sense_are_a_usage_error(repo, run, flags):
    run("audit", *flags, code=2)
