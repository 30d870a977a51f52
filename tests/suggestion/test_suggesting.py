"""`status`, `triage` and the issue show one suggestion."""

import pytest

from memory_backlog.drafts.literal import mirror_drafts
from memory_backlog.git.command import Git
from memory_backlog.planning.guidance import how_to_hold
from memory_backlog.redaction import Rules
from memory_backlog.suggestion.repository import profiler
from tests.support.terminal import open_triage


@pytest.mark.parametrize(
    ("kind", "in_status", "in_triage", "in_the_issue"),
    [
        ({}, "guard: no-force-push", "GUARD_READY", "a guard"),
        ({"kind": "agent-hook"}, "guard: no-force-push", "GUARD_READY", "a guard"),
        ({"kind": "test"}, "test", "REAL_WORK", "a test"),
        ({"kind": "preference"}, "instruction", "JUDGEMENT", "an instruction"),
    ],
)
def test_a_mirrors_kind_wins_over_a_recipe_everywhere(repo, run, kind, in_status, in_triage, in_the_issue):
    repo.draft("gentle", name="Never force-push", description="Never force-push", **kind)
    profiles = profiler(Git(repo.root))
    [question] = open_triage(repo).waiting
    assert run("status", "--offline").out.endswith(f"  {in_status}\n")
    assert question.category.name == in_triage
    assert f"#### Suggested: {in_the_issue}" in how_to_hold(
        question.entry, profiles, mirror_drafts(question.entry, Rules())
    )
