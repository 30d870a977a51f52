import json
import tomllib

import pytest

from tests.support.scripted_agent import ScriptedAgent, block
from tests.support.terminal import RealTerminal

RULES = "# Shop\n\n- Never run `make deploy`.\n- Do not edit `gen/`.\n- Never add Co-Authored-By lines to a commit.\n"
CO_AUTHORED = "Work\n\nCo-Authored-By: Robot <robot@example.com>"


@pytest.fixture
def rules(repo):
    repo.write("AGENTS.md", RULES)
    repo.write("gen/client.py", "")
    repo.commit()


@pytest.fixture
def names(rules, run):
    """Of the drafts, in the order in which they are shown."""
    return [draft["name"] for draft in run("audit", "--json").json["drafts"]]


def saved(folder):
    return sorted(file.stem for file in folder.glob("*memory-backlog/guards/*.toml"))


def break_the_rule(repo):
    repo.git("commit", "--allow-empty", "-m", CO_AUTHORED)


def test_it_changes_no_file(repo, rules, run):
    run("audit")
    assert repo.git("status", "--porcelain", "--ignored") == ""


def test_the_most_broken_rule_comes_first_with_its_counts(repo, run):
    break_the_rule(repo)
    repo.write("AGENTS.md", RULES)
    repo.commit()
    break_the_rule(repo)
    found = run("audit", "--json").json
    assert list(found) == ["files", "commits", "calls", "dropped", "drafts"]
    wanted = {"path": "AGENTS.md", "line": 5, "by": "rule", "guarded_by": None, "commits": 2, "since_written": 1}
    assert found["drafts"][0].items() >= wanted.items()
    assert f"in 2 of {found['commits']} commits, 1 since the rule was written" in run("audit").out


def test_the_screen_has_each_rule_with_its_place_and_examples_within_80_columns(repo, rules, run):
    break_the_rule(repo)
    shown = run("audit").out
    assert "AGENTS.md:3" in shown
    assert '"Never run `make deploy`."' in shown
    assert "stops    `make deploy`" in shown
    assert repo.git("rev-parse", "--short=7", "HEAD") in shown
    assert max(map(len, shown.splitlines())) <= 80


def test_all_shows_every_case_where_one_is_usual(repo, rules, run):
    break_the_rule(repo)
    first = repo.git("rev-parse", "--short=7", "HEAD")
    break_the_rule(repo)
    assert first not in run("audit").out
    assert first in run("audit", "--all").out


def test_a_command_that_no_transcript_could_show_is_not_said_to_be_unbroken(repo, run):
    repo.write("AGENTS.md", "Never run `make deploy`.\n")
    assert "broken   not counted" in run("audit").out


def test_an_agents_words_cannot_drive_the_terminal(repo, run, tmp_path):
    repo.write("AGENTS.md", "We don't publish from our own \x1b[2J [red]machines.\n")
    shown = run("audit", *ScriptedAgent(tmp_path, block(allows=r"echo \u001b[2J \u202e")).flags).out
    assert "[red]machines" in shown
    assert not {"\x1b", "\u202e"} & set(shown)


def test_it_ends_with_an_agent_that_is_on_the_path(repo, rules, run, monkeypatch):
    monkeypatch.setattr("memory_backlog.cli.audit.command.installed_agents", lambda: ["codex"])
    assert run("audit", "AGENTS.md").out.endswith("  memory-backlog audit AGENTS.md --with codex\n")


@pytest.mark.parametrize(("text", "said"), [(None, "no instruction file"), ("Be brief.\n", "No rule there")])
def test_with_nothing_to_show_it_says_what_to_do_next(repo, run, text, said):
    if text:
        repo.write("AGENTS.md", text)
    shown = run("audit").out
    assert said in shown
    assert "memory-backlog guard guide" in shown


def test_a_file_that_is_refused_fails_the_run_but_hides_no_other(repo, rules, run):
    (repo.root / "CLAUDE.md").write_bytes(b"\xff")
    ran = run("audit", "--json", code=1)
    assert "CLAUDE.md:1: the text is not UTF-8" in ran.err
    assert len(ran.json["drafts"]) == 3


def test_write_saves_guards_that_pass_and_says_what_they_need(repo, names, run):
    shown = run("audit", "--write").out
    assert "memory-backlog init" in shown
    assert "pre-commit" in shown
    assert saved(repo.root) == sorted(names)
    run("guard", "test")


def test_write_shows_what_it_saved_and_ends_with_one_next_step(repo, rules, run):
    break_the_rule(repo)
    shown = run("audit", "--write", "--yes").out
    assert shown.startswith("Wrote .memory-backlog/guards/no-co-author.toml\n")
    assert "broken in 1 of" in shown
    assert shown.endswith("\n  memory-backlog init\n")


def test_once_a_hook_is_installed_the_next_step_is_to_commit(repo, rules, run):
    run("init")
    assert run("audit", "--write").out.endswith("\n  git add .memory-backlog/guards\n")


def test_with_an_outdated_hook_the_next_step_mends_it(repo, rules, run):
    hook = {"type": "command", "command": "memory-backlog guard hook"}
    repo.write(".claude/settings.json", json.dumps({"hooks": {"PreToolUse": [{"hooks": [hook]}]}}))
    shown = run("audit", "--write").out
    assert shown.count("the hook in .claude/settings.json") == 1
    assert shown.endswith("\n  memory-backlog init --agent claude\n")


def test_a_draft_that_is_wider_than_a_saved_guard_says_what_it_gains(repo, run):
    repo.write("AGENTS.md", "Never force-push.\n")
    repo.write(".memory-backlog/guards/ours.toml", 'message = "No."\n[[command]]\nrun = "git push"\nwith = "--force"\n')
    shown = run("audit").out
    assert "guarded  in part by ours" in shown
    assert "gains    `git push origin +main`\n" in shown


def test_outside_a_checkout_it_points_to_personal_rules(home, run, monkeypatch):
    monkeypatch.chdir(home)
    assert "add --personal" in run("audit", code=2).err
    assert "~/.claude/CLAUDE.md" in run("audit", "--personal").out


def test_a_second_write_adds_nothing(repo, rules, run):
    run("audit", "--write")
    repo.commit()
    assert "3 guarded already" in run("audit", "--write").out
    assert repo.is_clean


def test_only_saves_the_named_draft_and_never_overwrites(repo, names, run):
    run("audit", "--write", "--only", names[1])
    assert saved(repo.root) == [names[1]]
    file = repo.root / f".memory-backlog/guards/{names[1]}.toml"
    file.write_text(edited := f"# Ours.\n{file.read_text()}")
    assert "exists already" in run("audit", "--write", "--only", names[1], code=1).err
    assert file.read_text() == edited


def test_an_unknown_name_saves_nothing(repo, names, run):
    ran = run("audit", "--write", "--only", names[0], "--only", names[1][:-1], code=2)
    assert f"did you mean {names[1]}?" in ran.err
    assert saved(repo.root) == []


def test_with_json_the_output_stays_json_while_writing(repo, names, run):
    assert len(run("audit", "--write", "--json").json["drafts"]) == len(saved(repo.root)) == 3


def test_a_saved_draft_of_a_mirror_says_how_to_record_it(repo, run):
    repo.draft("deploys", body="Never run `make deploy`.\n")
    assert "memory-backlog promote deploys --guard" in run("audit", "--write").out


def test_personal_drafts_are_saved_outside_any_checkout(repo, home, run, monkeypatch):
    repo.write(home / ".claude/CLAUDE.md", "Never run `git stash`.\n")
    monkeypatch.chdir(home)
    assert "init --global" in run("audit", "--personal", "--write").out
    [file] = home.glob(".config/memory-backlog/guards/*.toml")
    assert tomllib.loads(file.read_text())["source"].startswith("~/.claude/CLAUDE.md::")


@pytest.mark.parametrize(("last", "code"), [("q", 0), ("\x03", 130)])
def test_a_terminal_asks_for_each_draft_and_shows_its_whole_file(repo, names, last, code):
    with RealTerminal("audit", "--write") as terminal:
        for number, key in enumerate(["n", "y", last], 1):
            terminal.wait_for(f"{number} of 3")
            terminal.wait_for("message = ")
            terminal.process.send(key)
        assert terminal.exit_code() == code
    assert saved(repo.root) == [names[1]]
    assert f"{names[1]}.toml" in terminal.output


def test_yes_asks_nothing_on_a_terminal(repo, names):
    with RealTerminal("audit", "--write", "--yes") as terminal:
        assert terminal.exit_code() == 0
    assert saved(repo.root) == sorted(names)
