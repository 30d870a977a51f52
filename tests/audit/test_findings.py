import pytest

from memory_backlog.drafts.draft import MOST_DRAFTS
from memory_backlog.guards.recipes import recipe_text
from tests.support.scripted_agent import ScriptedAgent, block

RULE = "- Never run `make deploy`.\n"
GUARDS = ".memory-backlog/guards"


@pytest.fixture
def found(repo, run):
    return lambda *flags: run("audit", "--json", *flags).json["drafts"]


def test_a_rule_that_is_written_twice_is_one_draft(repo, found):
    repo.write("AGENTS.md", RULE)
    repo.write("CLAUDE.md", f"# Shop\n\n{RULE}- Do not run `make deploy`.\n")
    assert [draft["path"] for draft in found()] == ["AGENTS.md"]


def test_the_same_words_in_two_folders_are_two_rules_with_two_names(repo, found):
    for folder in ("api", "web"):
        repo.write(f"{folder}/AGENTS.md", "- Do not edit `dist/`.\n")
    assert len({draft["name"] for draft in found()}) == 2


def test_an_agents_two_guards_for_a_copied_rule_are_one_draft(repo, found, tmp_path):
    for path in ("AGENTS.md", "CLAUDE.md"):
        repo.write(path, "Nobody publishes by hand.\n")
    other = block("other", "CLAUDE.md::Nobody publishes").replace("[examples]", 'unless = "--dry-run"\n[examples]')
    agent = ScriptedAgent(tmp_path, block(source="AGENTS.md::Nobody publishes") + other)
    assert [draft["name"] for draft in found(*agent.flags)] == ["no-publish"]


def test_a_rule_in_a_mirror_and_in_an_instruction_file_is_the_mirrors(repo, found):
    repo.write("AGENTS.md", RULE)
    repo.draft("deploys", body=RULE)
    assert [draft["name"] for draft in found()] == ["deploys"]


def test_a_guard_that_stops_all_of_a_drafts_examples_holds_its_rule(repo, found):
    repo.write("AGENTS.md", f"- Never force-push.\n{RULE}")
    repo.write(f"{GUARDS}/ours.toml", recipe_text("no-force-push"))
    assert [draft["guarded_by"] for draft in found()] == ["ours", None]


def test_a_guard_with_the_drafts_source_holds_its_rule_however_it_was_edited(repo, found):
    repo.write("AGENTS.md", RULE)
    [draft] = found()
    repo.write(f"{GUARDS}/narrower.toml", draft["guard"].replace("[[command]]", '[[command]]\nbranch = "main"'))
    assert found()[0]["guarded_by"] == "narrower"


@pytest.mark.parametrize("text", [recipe_text("no-force-push"), "not TOML"], ids=["another", "broken"])
def test_a_draft_does_not_take_the_name_of_another_guard(repo, found, text):
    repo.write("AGENTS.md", RULE)
    [draft] = found()
    repo.write(f"{GUARDS}/{draft['name']}.toml", text)
    assert found()[0]["name"] == f"{draft['name']}-2"


def test_a_mirrors_drafts_are_numbered_past_a_name_that_is_taken(repo, found):
    repo.draft("deploys", body=f"{RULE}- Never run `git stash`.\n")
    repo.write(f"{GUARDS}/deploys-2.toml", recipe_text("no-force-push"))
    assert [draft["name"] for draft in found()] == ["deploys", "deploys-3"]


def test_of_two_guards_that_hold_a_rule_the_one_most_like_its_draft_is_named(repo, found):
    repo.write("AGENTS.md", "- Never force-push.\n")
    repo.write(f"{GUARDS}/ask-first.toml", recipe_text("ask-before-push"))
    repo.write(f"{GUARDS}/ours.toml", recipe_text("no-force-push"))
    assert [draft["guarded_by"] for draft in found()] == ["ours"]


def test_a_file_with_too_many_rules_is_named_with_the_limit(repo, run):
    repo.write("AGENTS.md", "".join(f"- Never run `make job{number}`.\n" for number in range(MOST_DRAFTS + 50)))
    ran = run("audit", "--json")
    assert len(ran.json["drafts"]) == MOST_DRAFTS
    assert f"AGENTS.md:{MOST_DRAFTS}: a file gets at most {MOST_DRAFTS} literal drafts" in ran.err


def test_a_step_is_not_held_by_a_guard_that_wants_another_command(repo, run, found):
    repo.write("AGENTS.md", "- Run `make lint` before committing.\n")
    run("guard", "new", "tests", "--recipe", "test-first", "--run", "make test")
    assert [draft["guarded_by"] for draft in found()] == [None]
    assert "in part" not in run("audit").out
