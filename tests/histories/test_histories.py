import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from memory_backlog.planning import decisions, history, markers
from memory_backlog.trackers.github import GitHubTracker
from tests.histories.machine import Histories

QUICK = settings(max_examples=100, stateful_step_count=30)


def test_the_promises_hold_through_random_histories():
    run_state_machine_as_test(Histories, settings=QUICK)


TRUE_STRIKES = history.History.strikes.fget
SABOTAGE = {
    "open issues are overlooked": (history.History, "open_issues", []),
    "a strike too many is counted": (history.History, "strikes", property(lambda self: TRUE_STRIKES(self) + 1)),
    "a strike too few is counted": (history.History, "strikes", property(lambda self: TRUE_STRIKES(self) - 1)),
    "a round never ends": (history, "_ends_round", lambda outcome: False),
    "refile is ignored": (history.History, "has_standing_close", lambda self, issue: False),
    "the cooldown never ends": (history.History, "cooldown_ends", lambda self, cooldown, now: now),
    "the loop's closes are not marked": (markers, "with_close_mark", lambda body, number, motive: body),
    "any reopening takes a verdict back": (history.Outcome, "gives", lambda self, values: True),
    "a linked fix is overlooked": (history, "_linked_fix", lambda issue: None),
    "a rival tick is overlooked": (GitHubTracker, "newest", lambda self: []),
    "a rule is refreshed for ever": (decisions, "digest", lambda entry: "never the same"),
}


@pytest.mark.parametrize("fault", SABOTAGE)
def test_the_histories_notice_a_loop_that_is_broken_on_purpose(fault, monkeypatch):
    monkeypatch.setattr(*SABOTAGE[fault])
    first_failure = settings(QUICK, max_examples=2000, phases=[Phase.generate], report_multiple_bugs=False)
    with pytest.raises(AssertionError):
        run_state_machine_as_test(Histories, settings=first_failure)
