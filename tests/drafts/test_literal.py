import tomllib

import pytest
from hypothesis import given

from benchmarks.drafts.__main__ import passages, score_passage
from memory_backlog.drafts.literal import literal_drafts, mirror_drafts
from memory_backlog.drafts.source import line_of
from memory_backlog.guards.examples import faults
from memory_backlog.guards.parsing import parse_guard
from memory_backlog.mirror.reading import read_entry
from memory_backlog.redaction import Rules
from tests.support.steps import within_steps
from tests.support.values import entry, made_of

DEPLOY = "Never run `make deploy`."


def drafts(text, path="AGENTS.md", rules=None, **more):
    return literal_drafts(path, text, rules or Rules(), **more)


def guard(text, path="AGENTS.md", **more):
    [draft] = drafts(text, path, **more)
    return tomllib.loads(draft.guard)


def of_mirror(description, body="", name="A rule"):
    return mirror_drafts(read_entry("m/a.md", f"---\nname: {name}\ndescription: {description}\n---\n\n{body}"), Rules())


@pytest.mark.parametrize("case", passages(), ids=lambda case: case["rule"])
def test_a_draft_stops_what_its_rule_forbids_and_no_more(case):
    result = score_passage(case)
    assert not result.wrong
    assert result.is_held == result.asks


def test_a_draft_reads_as_a_person_would_write_it():
    [draft] = drafts("# Rules\n\n- **Never** run `git stash`. It takes\n  other people's work.\n")
    assert draft[:4] == ("no-git-stash", "AGENTS.md", 3, "Never run `git stash`. It takes other people's work.")
    assert draft.guard == (
        'message = "Never run `git stash`. It takes other people\'s work."\n'
        'source = "AGENTS.md::Never run `git stash`."\n\n'
        '[[command]]\nrun = "git stash"\nunless = ["list", "show"]\n\n'
        '[examples]\nstops = ["git stash"]\nallows = ["git stash list"]\n'
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("## Forbidden\n- `git stash`", "Forbidden: `git stash`"),
        ("Before pushing:\n- `make test`", "Before pushing: `make test`"),
        ("`man/` is generated. Do not edit it.", "`man/` is generated. Do not edit it."),
    ],
)
def test_a_message_holds_the_words_that_its_rule_depends_on(text, message):
    assert guard(text)["message"] == message


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_line_is_where_the_sentence_starts(newline):
    text = f"---\ntitle: x\n---\nBe kind.\nBe brief. Never\nrun `make a`.\n\n> {DEPLOY}".replace("\n", newline)
    assert [draft.line for draft in drafts(text)] == [5, 8]


def test_a_rule_that_is_written_twice_has_one_draft():
    assert len(drafts(f"- {DEPLOY}\n- Do not run `make deploy`: it is slow.")) == 1


def test_two_drafts_never_share_a_name():
    text = "- Never run `make a`.\n- Never run `make a` or `make b`.\n- Never run `make a 2`."
    assert len({draft.name for draft in drafts(text)}) == 3


@pytest.mark.parametrize(
    "rule",
    [
        "Never run `make deploy` unless asked.",
        "Do not edit `dist/` without the user's explicit permission.",
        "Unless the user asks, do not run `make deploy`.",
        "Ask me before running `make deploy`.",
        "Never force-push unless I tell you to.",
    ],
)
def test_unless_asked_makes_it_an_ask(rule):
    assert guard(rule)["action"] == "ask"


def test_a_recipe_that_was_softened_is_not_named_as_that_recipe():
    assert drafts("Never force-push unless asked.")[0].recipe is None


def test_an_edit_is_stopped_only_in_the_hook_and_a_commit_only_outside_it():
    assert guard("Do not edit `uv.lock`.")["where"] == "hook"
    assert guard("Never commit `local.json`.")["where"] == ["commit", "pull-request"]


@pytest.mark.parametrize(
    ("path", "written", "pattern"),
    [
        ("AGENTS.md", "dist/", "/dist/"),
        (".claude/CLAUDE.md", "./dist", "/dist"),
        ("web/AGENTS.md", "dist/", "web/dist/"),
        ("web/AGENTS.md", "web/dist/", "web/dist/"),
        ("web/.claude/CLAUDE.md", "*.snap", "web/**/*.snap"),
        ("a [b]/AGENTS.md", "dist/", r"a \[b]/dist/"),
    ],
)
def test_a_path_starts_at_the_folder_that_its_file_speaks_for(path, written, pattern):
    assert guard(f"Do not edit `{written}`.", path)["file"][0]["paths"] == pattern


@pytest.mark.parametrize("rule", [DEPLOY, "Run `make test` before pushing.", "Never force-push."])
@pytest.mark.parametrize(
    ("path", "frontmatter", "count"),
    [
        ("web/AGENTS.md", "", 0),
        (".claude/rules/web.md", "paths:\n  - web/**", 0),
        (".github/instructions/a.instructions.md", "applyTo: '**/*.py'", 0),
        (".cursor/rules/a.mdc", "globs:\nalwaysApply: false", 0),
        (".claude/rules/git.md", "title: Git", 1),
        (".github/instructions/a.instructions.md", "applyTo: '**'", 1),
        (".cursor/rules/a.mdc", "globs: *.py\nalwaysApply: true", 1),
        (".github/copilot-instructions.md", "", 1),
    ],
)
def test_only_a_file_for_the_whole_repository_gives_drafts_for_commands(rule, path, frontmatter, count):
    assert len(drafts(f"---\n{frontmatter}\n---\n{rule}", path)) == count


def test_a_personal_file_gets_no_draft_that_the_hook_would_never_use():
    found = drafts(f"- {DEPLOY}\n- Never commit `.env`.", "~/.claude/CLAUDE.md", is_personal=True)
    assert [draft.name for draft in found] == ["no-make-deploy"]


def test_a_personal_recipe_for_a_package_manager_holds_only_where_that_is_used():
    assert "uv.lock" in guard("Always use uv.", "~/.claude/CLAUDE.md", is_personal=True)["if_exists"]


def test_a_rules_text_stays_text_and_is_redacted():
    [draft] = drafts(f'{DEPLOY} """\\ [[file]] \x1b[2J Ask ops@shop.test.')
    assert tomllib.loads(draft.guard)["message"] == f'{DEPLOY} """\\ [[file]] \\x1b[2J Ask [redacted email].'
    assert "shop.test" not in draft.text


def test_a_source_ends_before_what_was_redacted():
    found = guard("Never run `make deploy`: Zenith pays for it.", rules=Rules(patterns=("Zenith",)))
    assert found["source"] == "AGENTS.md::Never run `make deploy`:"


def test_a_command_that_holds_a_private_name_gets_no_draft():
    assert drafts("Never run `deploy zenith`.", rules=Rules(patterns=("zenith",))) == []


def test_a_mirrors_drafts_are_named_after_it_and_know_their_lines():
    found = of_mirror("Never force-push", f"Never force-push.\n\n**How to apply:** {DEPLOY}")
    assert [(draft.name, draft.line, draft.recipe) for draft in found] == [("a", 3, "no-force-push"), ("a-2", 8, None)]


def test_a_condition_that_opens_a_mirror_holds_for_all_of_it():
    assert of_mirror("When the site is frozen, take care", DEPLOY, name="No force push") == []


def test_a_title_does_not_widen_what_its_mirror_says():
    assert of_mirror("Never force-push to main", name="Never force-push") == []


def test_an_english_slug_speaks_for_a_rule_in_an_unknown_language():
    mirror = read_entry("m/feedback-no-emoji.md", "---\nname: Hymiöt\ndescription: Älä käytä hymiöitä\n---\n")
    [draft] = mirror_drafts(mirror, Rules())
    assert (draft.recipe, draft.text) == ("no-emoji", "Älä käytä hymiöitä")


@given(
    made_of(
        *("Never run ", "Do not edit ", "Never commit ", "Run ", "Use ", ", not ", " before pushing", " unless asked"),
        *("`make a`", "`git add -A`", "`a/b`", "`x --help`", "`", "Never force-push", "*", '"', "\\", "\x1b", "&amp;"),
        *(". ", ": ", " or ", "\n", "\n\n", "\n- ", "\n## Forbidden\n", "\n```\n", "[a](b)", "("),
    )
)
def test_every_draft_passes_its_examples_and_quotes_its_file(text):
    for draft in drafts(text):
        parsed = parse_guard(draft.name, draft.guard.encode())
        assert faults(parsed) == []
        assert line_of(parsed.source.partition("::")[2], text)


@pytest.mark.parametrize("filler", ["never ", "-", "提", "a", "`a` ", "never push "])
def test_noise_is_little_work(filler):
    of_mirror("Never force-push", DEPLOY)  # so that no import is counted
    text = filler * (2**16 // len(filler))
    with within_steps(20 * len(text)):
        assert mirror_drafts(entry(name=text, description=text, body=text), Rules()) == []


def test_the_work_for_each_rule_does_not_grow_with_their_number():
    drafts(DEPLOY)
    for count in (20, 200):
        with within_steps(15_000 * count):
            assert len(drafts("".join(f"- Never run `make t{number}`.\n" for number in range(count)))) == count
