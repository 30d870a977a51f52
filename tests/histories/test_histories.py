import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from memory_backlog.mirror.entry import Status
from memory_backlog.planning import decisions, history, markers
from memory_backlog.trackers.github import GitHubTracker
from tests.histories.machine import Histories

QUICK = settings(max_examples=100, stateful_step_count=30)


def test_the_promises_hold_through_random_histories():
    run_state_machine_as_test(Histories, settings=QUICK)


TRUE_STRIKES = history.History.strikes.fget
History = history.History
# Each fault has what to replace, and the promise that must then fail.
SABOTAGE = {
    "open issues are overlooked": (History, "open_issues", [], "a second live issue"),
    "a strike too many": (History, "strikes", property(lambda it: TRUE_STRIKES(it) + 1), "escalated early|miscounted"),
    "a strike too few": (History, "strikes", property(lambda it: TRUE_STRIKES(it) - 1), "escalated late"),
    "a round never ends": (history, "_ends_round", lambda outcome: False, "escalated early|miscounted"),
    "refile is ignored": (History, "has_standing_close", lambda it, issue: False, "a verdict came back"),
    "the cooldown never ends": (History, "cooldown_ends", lambda it, cooldown, now: now, "an entry was dropped"),
    "any reopening takes a verdict back": (history.Outcome, "gives", lambda it, values: True, "verdict was changed"),
    "a linked fix is overlooked": (history, "_linked_fix", lambda issue: None, "escalated early|miscounted"),
    "a rival tick is overlooked": (GitHubTracker, "newest", lambda it: [], "two ticks fell into step"),
    "a rule is refreshed for ever": (decisions, "digest", lambda entry: "never the same", "a tick after a tick wrote"),
}


@pytest.mark.parametrize("fault", SABOTAGE)
def test_the_histories_notice_a_loop_that_is_broken_on_purpose(fault, monkeypatch):
    *replacement, promise = SABOTAGE[fault]
    monkeypatch.setattr(*replacement)
    first_failure = settings(QUICK, max_examples=2000, phases=[Phase.generate], report_multiple_bugs=False)
    with pytest.raises(AssertionError, match=promise):
        run_state_machine_as_test(Histories, settings=first_failure)


def promote_refile_and_strike_once():
    """The loop closes the first issue itself, which is no strike. Random histories seldom get this far."""
    machine = Histories()
    machine.start(max_strikes=2, cap=1, count=1, as_a_person=False)
    machine.give_a_verdict(0, Status.PROMOTED)
    machine.tick(None, is_kept=True, hours=0)
    machine.refile(0)
    machine.tick(None, is_kept=True, hours=0)
    machine.strike_and_tick(0, None, is_kept=True)


def test_the_histories_notice_that_the_loops_closes_are_not_marked(monkeypatch):
    promote_refile_and_strike_once()
    monkeypatch.setattr(markers, "with_close_mark", lambda body, number, motive: body)
    with pytest.raises(AssertionError, match="escalated early"):
        promote_refile_and_strike_once()
