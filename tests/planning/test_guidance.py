import pytest

from memory_backlog.drafts.literal import mirror_drafts
from memory_backlog.planning.guidance import how_to_hold, with_slug_renamed
from memory_backlog.redaction import Rules
from memory_backlog.suggestion import Profiler
from tests.support.values import entry

NO_EVAL = "Never use `eval()` in Python"


def advice(description, paths="", **fields):
    rule = entry(description=description, body="", **fields)
    return how_to_hold(rule, Profiler(paths.split), mirror_drafts(rule, Rules()))


def suggested(text):
    return text.partition("#### Suggested")[2].partition("#### If that does not fit")[0]


@pytest.mark.parametrize(
    ("description", "commands"),
    [
        (
            "Never force-push",
            "guard new a --recipe no-force-push\nmemory-backlog guard test a\nmemory-backlog promote a --guard",
        ),
        ("Never run `terraform destroy`", "guard new a\nmemory-backlog guard test a\nmemory-backlog promote a --guard"),
        ("Be blunt in your answers", "promote a --instruction"),
        (NO_EVAL, "promote a ruff.toml::NAME"),
    ],
)
def test_each_kind_of_rule_gets_its_commands(description, commands):
    assert f"\nmemory-backlog {commands}\n```" in suggested(advice(description, "app.py ruff.toml"))


@pytest.mark.parametrize("description", ["Never force-push", "Be blunt in your answers", NO_EVAL, "Ferns"])
@pytest.mark.parametrize("command", ["guard new a", "promote a --instruction", "::NAME"])
def test_the_other_ways_are_always_given_too(description, command):
    assert command in advice(description)


def test_a_rule_with_a_draft_is_offered_no_skeleton():
    assert "skeleton" not in advice("Never run `terraform destroy`")


def test_a_mirror_with_several_rules_points_to_the_drafts_of_the_others():
    assert "memory-backlog audit mirrors/a.md" in advice("Never force-push. Never run `make deploy`.")


def test_a_kind_that_a_person_wrote_beats_the_recipe():
    text = suggested(advice("Never force-push", kind="preference"))
    assert "`preference`, going by the mirror" in text
    assert "--instruction" in text


def test_a_kind_of_a_persons_own_is_shown_and_suggests_nothing():
    text = advice("Ferns", kind="ritual")
    assert "the kind `ritual`" in text
    assert "Suggested" not in text


def test_the_words_that_led_to_a_suggestion_are_quoted_as_code():
    assert "`Be blunt with @here`" in advice("Be blunt with @here")


def test_the_repositorys_own_instruction_files_and_linters_are_named():
    text = advice("Ferns", "GEMINI.md .cursor/rules/a.mdc docs/CLAUDE.md a.ts biome.json .husky/pre-commit")
    assert "already said in `GEMINI.md`, `.cursor/rules`." in text
    assert "set up in `biome.json`, `.husky`." in text


@pytest.mark.parametrize("name", ["CLAUDE.md", "ruff", "pre-commit"])
def test_files_that_the_repository_lacks_are_not_named(name):
    assert name not in advice(NO_EVAL, "app.py")


def test_a_rename_leaves_the_commands_of_a_longer_slug_alone():
    body = "`memory-backlog promote a REF`, `memory-backlog guard test a` and `memory-backlog promote a-b REF`"
    assert with_slug_renamed(body, "a", "x\\1 y") == body.replace(" a REF", " 'x\\1 y' REF").replace(
        " a`", " 'x\\1 y'`"
    )
