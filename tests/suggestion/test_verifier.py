import pytest

from memory_backlog.suggestion import Layout, Rule
from memory_backlog.suggestion.model import Candidate, Remedy
from memory_backlog.suggestion.verifier import place, verify

EMPTY = Layout.of([])
PYTHON_RULE = Rule("No stars", "No wildcard imports in Python", "One line.\nAnother line.")


@pytest.mark.parametrize("quotes", [(), ("",), ("no wildcard",), ("No stars", "invented"), ("line.\nAnother",)])
def test_quotes_that_are_missing_altered_or_not_one_line_are_rejected(quotes: tuple[str, ...]) -> None:
    assert verify(Candidate(Remedy.CODE_LINT, quotes), PYTHON_RULE, EMPTY) is None


@pytest.mark.parametrize("remedy", [Remedy.CODE_LINT, Remedy.TEST])
@pytest.mark.parametrize(
    ("paths", "fits"),
    [
        (["README.md"], True),
        (["main.go", "tools/release.py"], True),
        (["main.go"], False),
        (["main.go", "vendor/lib/setup.py", ".claude/hooks/guard.py"], False),
    ],
)
def test_a_check_on_code_fits_unless_all_the_code_is_in_other_languages(
    remedy: Remedy, paths: list[str], fits: bool
) -> None:
    verified = verify(Candidate(remedy, ("No stars",)), PYTHON_RULE, Layout.of(paths))
    assert (verified is not None) is fits


@pytest.mark.parametrize("remedy", [each for each in Remedy if each is not Remedy.TEST])
def test_no_file_is_named_that_the_repository_lacks(remedy: Remedy) -> None:
    assert place(remedy, PYTHON_RULE, EMPTY) is None


@pytest.mark.parametrize(
    ("remedy", "paths", "expected"),
    [
        (Remedy.CODE_LINT, "a.py pyproject.toml docs/ruff.toml", "pyproject.toml"),
        (Remedy.CODE_LINT, "a.py pyproject.toml .flake8", ".flake8"),
        (Remedy.CODE_LINT, "a.py ruff.toml web/a.ts web/b.ts web/biome.json", "web/biome.json"),
        (Remedy.CODE_LINT, "a.js node_modules/x/.eslintrc", None),
        (Remedy.CODE_LINT, "README.md", None),
        (Remedy.TEST, "web/a.js web/test/a.js web/test/deep/b.js", "web/test/whole_cents.test.js"),
        (Remedy.TEST, "src/main/java/App.java", "src/test/java/WholeCentsTest.java"),
        (Remedy.PIPELINE, ".github/workflows/build.yml .github/workflows/tests.yaml", ".github/workflows/tests.yaml"),
        (Remedy.PIPELINE, ".github/workflows/memory-backlog-check.yml", None),
        (Remedy.PIPELINE, ".gitlab-ci.yml", ".gitlab-ci.yml"),
    ],
)
def test_the_work_goes_where_the_repository_does_that_job(remedy: Remedy, paths: str, expected: str | None) -> None:
    rule = Rule("feedback_whole_cents", "", "")
    assert place(remedy, rule, Layout.of(paths.split())) == expected
    assert place(remedy, rule, Layout.of(reversed(paths.split()))) == expected


def test_the_language_that_a_rule_names_beats_the_most_common_one() -> None:
    layout = Layout.of(["a.ts", "b.ts", "biome.json", "api/a.py", "api/pyproject.toml"])
    assert place(Remedy.CODE_LINT, PYTHON_RULE, layout) == "api/pyproject.toml"


@pytest.mark.parametrize(("name", "expected"), [("../../Up `there`", "test_up_there.py"), ("规则", "test_rule.py")])
def test_a_new_test_file_has_a_plain_name_whatever_the_rule_is_called(name: str, expected: str) -> None:
    assert place(Remedy.TEST, Rule(name, "", ""), Layout.of(["a.py"])) == f"tests/{expected}"
