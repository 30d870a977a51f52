import pytest

from memory_backlog.suggestion import Rule
from memory_backlog.suggestion.classifier import classify
from memory_backlog.suggestion.model import Remedy


def remedies(description: str, body: str = "") -> list[Remedy]:
    return [candidate.remedy for candidate in classify(Rule("a-rule", description, body))]


@pytest.mark.parametrize(
    ("description", "remedy"),
    [
        ("Don't push to the release branch", Remedy.GUARD_HOOK),
        ("Install packages with pnpm, never with yarn", Remedy.GUARD_HOOK),
        ("Do not edit the generated client by hand", Remedy.GUARD_HOOK),
        ("Ask before deploying the billing service", Remedy.GUARD_HOOK),
        ("Rebuild the sprite sheet before each commit", Remedy.STEP_HOOK),
        ("Call `clock.now()` instead of `datetime.now()`", Remedy.CODE_LINT),
        ("Never hardcode a colour", Remedy.CODE_LINT),
        ("Column names are in snake case", Remedy.CODE_LINT),
        ("Help pages must not have curly quotes", Remedy.TEXT_LINT),
        ("A commit subject must name its ticket", Remedy.COMMIT_LINT),
        ("The refund endpoint must be idempotent", Remedy.TEST),
        ("A search with an empty query should return nothing", Remedy.TEST),
        ("Every pull request needs a changelog entry", Remedy.PIPELINE),
        ("Licences must be checked in CI", Remedy.PIPELINE),
        ("Be blunt about weak ideas", Remedy.INSTRUCTION),
        ("Find the root cause rather than guessing", Remedy.INSTRUCTION),
    ],
)
def test_a_plainly_stated_rule_gets_its_remedy(description: str, remedy: Remedy) -> None:
    assert remedies(description)[:1] == [remedy]


@pytest.mark.parametrize("description", ["", "Notes on the lighthouse project", "The user wants teal"])
def test_a_rule_with_little_evidence_has_no_candidate(description: str) -> None:
    assert remedies(description) == []


def test_a_hint_of_a_preference_is_enough_only_when_it_is_unopposed() -> None:
    assert remedies("Explain each chart") == [Remedy.INSTRUCTION]
    assert remedies("Explain each chart; never use `eval()`") == [Remedy.CODE_LINT]


def test_a_tie_between_two_kinds_gives_no_candidate() -> None:
    assert remedies("Be blunt; never deploy on Fridays") == []


def test_a_permission_is_not_taken_for_a_ban() -> None:
    assert Remedy.GUARD_HOOK not in remedies("Don't ask before committing")


def test_a_runner_up_that_is_confident_too_comes_second() -> None:
    assert remedies("Never use `eval()`; it is a hack") == [Remedy.CODE_LINT, Remedy.INSTRUCTION]


def test_the_story_behind_a_rule_does_not_count() -> None:
    assert remedies("Be blunt", "Say what is wrong.\n\n**Why:** I was told never to force push.") == [
        Remedy.INSTRUCTION
    ]


def test_the_first_sentence_is_enough_when_there_is_no_description() -> None:
    assert remedies("", "# Packages\n\nAlways use pnpm. Thanks.") == [Remedy.GUARD_HOOK]


def test_english_words_in_another_language_do_not_count() -> None:
    assert remedies("Le scope est simple pour les tests") == []


@pytest.mark.parametrize("description", ["Nunca ejecutes `git clean` en la carpeta", "请不要运行 `git clean`"])
def test_a_banned_command_is_plain_in_any_language(description: str) -> None:
    assert remedies(description) == [Remedy.GUARD_HOOK]


def test_a_candidate_quotes_the_clause_that_it_relies_on() -> None:
    (candidate,) = classify(Rule("history", "Others build on it; never rebase the trunk. Thanks", ""))
    assert candidate.quotes == ("never rebase the trunk",)
