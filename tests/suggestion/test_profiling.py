from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory_backlog.suggestion import Layout, Route, Rule, profile, profiling
from memory_backlog.suggestion.classifier import classify
from memory_backlog.suggestion.model import Candidate, Remedy
from memory_backlog.suggestion.passages import QUOTE_LIMIT
from tests.support.steps import within_steps

EMPTY = Layout.of([])
GO = Layout.of(["main.go"])
NO_EVAL = Rule("No eval", "Never use `eval()` in Python", "")

CUES = ["never push", "No emoji", "be blunt", "must return", " --force", "`git clean`", "use `f()` instead of"]
NOISE = [" ", "\n", "\r\n", "\u2028", ". ", "; ", " — ", "**", "```", "- ", "İ", "word " * 25]
texts = st.lists(st.sampled_from(CUES + NOISE) | st.text(max_size=5), max_size=12).map(" ".join)


@given(st.builds(Rule, texts, texts, texts))
def test_quotes_are_always_short_single_lines_taken_verbatim(rule: Rule) -> None:
    # Asks the classifier, because the verifier would hide a bad quote by rejecting it.
    for candidate in classify(rule):
        assert candidate.quotes
        for quote in candidate.quotes:
            assert quote in rule.name or quote in rule.description or quote in rule.body
            assert quote.splitlines() == [quote]
            assert len(quote) <= QUOTE_LIMIT


def test_a_profile_has_a_kind_quotes_a_place_and_advice() -> None:
    found = profile(NO_EVAL, Layout.of(["app.py", "pyproject.toml"]))
    assert found is not None
    assert found.kind == "lint"
    assert found.quotes == (NO_EVAL.description,)
    assert found.place == "pyproject.toml"
    assert found.advice == Remedy.CODE_LINT.advice


def test_a_misfit_with_no_confident_runner_up_gives_no_profile() -> None:
    assert profile(NO_EVAL, GO) is None


def test_a_misfit_gives_way_to_a_confident_runner_up() -> None:
    found = profile(replace(NO_EVAL, description="Never use `eval()` in Python; it is a hack"), GO)
    assert found is not None
    assert found.kind == "preference"


@pytest.mark.parametrize(("rejections", "answered"), [(2, True), (3, False)])
def test_the_verifier_sends_the_classifier_back_twice_at_most(
    monkeypatch: pytest.MonkeyPatch, rejections: int, answered: bool
) -> None:
    candidates = [Candidate(Remedy.TEST, ("invented",))] * rejections + [Candidate(Remedy.TEST, ("No eval",))]
    monkeypatch.setattr(profiling, "classify", lambda _: iter(candidates))
    assert (profile(NO_EVAL, EMPTY) is not None) is answered


@pytest.mark.parametrize(
    ("written", "kind", "route"),
    [
        ("pipeline", "pipeline", Route.ISSUE),
        (" Agent_Hook ", "agent-hook", Route.GUARD),
        ("lint", "lint", Route.ISSUE),
        ("Design review", "Design review", None),
    ],
)
def test_a_kind_that_a_person_wrote_wins_even_as_a_misfit(written: str, kind: str, route: Route | None) -> None:
    found = profile(replace(NO_EVAL, kind=written), GO)
    assert found is not None
    assert found.kind == kind
    assert found.quotes == ()
    assert found.route is route


def test_a_kind_that_a_person_wrote_still_gets_the_remedy_that_suits_the_rule() -> None:
    found = profile(Rule("Tickets", "A commit subject must name its ticket", "", kind="lint"), EMPTY)
    assert found is not None
    assert found.advice == Remedy.COMMIT_LINT.advice


def test_a_blank_kind_is_no_kind() -> None:
    assert profile(replace(NO_EVAL, kind=" "), EMPTY) == profile(NO_EVAL, EMPTY)


@pytest.mark.parametrize("filler", ["`a ", " ", "\n", "a", "~~~"])
def test_a_megabyte_of_noise_gives_no_profile(filler: str) -> None:
    text = filler * (2**20 // len(filler))
    with within_steps(200_000):
        assert profile(Rule(text, text, text), EMPTY) is None
