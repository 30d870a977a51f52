"""Random histories of people, faults and ticks, and the promises that must hold through them.

The loop's own observing, planning and applying run against the fake GitHub in memory. The mirrors are texts in a
dict, edited by the real code, and a tick's edits may be lost as a commit can be.
"""

import re
import sys
from dataclasses import dataclass, field
from datetime import timedelta

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from memory_backlog.mirror.editing import values_of, with_values
from memory_backlog.mirror.entry import Status, Values
from memory_backlog.planning.policy import Policy
from tests.histories.stage import Fault, Stage
from tests.support.fake_github import BOT
from tests.support.repository import mirror

PICK = st.integers(0, 11)
NO_VERDICT = ["by a bot", "by a fork's commit", "by an outsider's pull request", "with an unmerged link"]
VERDICTS = ["by a pull request", "by a commit", "with a merged link", "not_planned", "duplicate"]
CLOSES = ["completed"] * 3 + NO_VERDICT + VERDICTS
FAULTS = st.none() | st.builds(Fault, st.integers(0, 5), st.booleans(), st.sampled_from(["error", "kill"]))


@dataclass
class Rule:
    """What really happened to one entry, kept apart from the loop's own reckoning."""

    name: str
    slug: str
    issues: list = field(default_factory=list)
    events: list = field(default_factory=list)  # (issue, "strike" or "end" or "escalation"), in order of time
    decision: Values | None = None  # a verdict that a person wrote
    taken_back: set = field(default_factory=set)

    @property
    def open_issues(self):
        return [issue for issue in self.issues if issue.is_open]

    @property
    def strikes(self):
        struck, this_round = set(), 0
        for issue, event in self.events:
            attempt = re.search(r"attempt=\d+", issue.body)[0]
            this_round = this_round + (attempt not in struck) if event == "strike" else 0
            struck |= {attempt} if event == "strike" else set()
        return this_round


class Histories(RuleBasedStateMachine):
    @initialize(
        max_strikes=st.integers(1, 3), cap=st.integers(1, 3), count=st.integers(1, 2), as_a_person=st.booleans()
    )
    def start(self, max_strikes, cap, count, as_a_person):
        self.rules = [Rule(f"Rule {letter}", letter) for letter in "ab"[:count]]
        self.stage = Stage({one.slug: mirror(name=one.name) for one in self.rules}, on_write=self._after_write)
        self.stage.github.login = "maintainer" if as_a_person else BOT
        self.repo = self.stage.github.repo
        self.policy = Policy(max_issues=cap, max_strikes=max_strikes, cooldown=timedelta(hours=24))
        self.twins = set()
        self.overlap = None  # while two ticks run at once, the issues that they have created
        self.is_merged = True  # every issue's number is in its mirror
        self.tick(None, is_kept=True, hours=0)

    # The loop

    @rule(fault=FAULTS, is_kept=st.booleans(), hours=st.sampled_from([0, 48, 48]))
    def tick(self, fault, is_kept, hours):
        self.repo.pass_time(hours)
        before = dict(self.stage.mirrors)
        is_whole, deferred = self.stage.tick(self.policy, fault)
        self._check_what_was_recorded()
        if is_whole and not deferred:
            after, writes = dict(self.stage.mirrors), len(self.stage.github.writes)
            self.stage.tick(self.policy)
            assert self.stage.mirrors == after, "a tick after a tick wrote"
            assert len(self.stage.github.writes) == writes, "a tick after a tick wrote"
        if not is_kept:
            self.stage.mirrors = before
        self.is_merged = is_whole and is_kept

    @rule(turns=st.lists(st.integers(0, 1), min_size=1, max_size=12), strikes=st.lists(PICK, max_size=2))
    def two_ticks_overlap(self, turns, strikes):
        """Some issues are closed first, so that both ticks have something to file."""
        for pick in strikes:
            self.close(pick, "completed")
        self.repo.pass_time(48)
        self.overlap = []
        self.stage.two_ticks_at_once(self.policy, turns)
        assert sum(issue.number in self.twins for issue in self.overlap) <= 1, "two ticks fell into step"
        self.overlap, self.is_merged = None, False
        self._check_what_was_recorded()

    def _after_write(self, issue, what):
        one = next(one for one in self.rules if f"## {one.name}\n" in issue.body)
        if what == "closed" and issue.reason != "duplicate":
            one.events.append((issue, "end"))
        if what != "created":
            return
        if self.overlap is not None:
            self.overlap.append(issue)
            if any(other in self.overlap for other in one.issues):
                self.twins.add(issue.number)
                one.issues.append(issue)
                return
        assert not one.open_issues, "a second live issue"
        values = values_of(self.stage.mirrors[one.slug])
        named = self.repo.tickets.get(values.issue)
        was_asked_for = named and (named.gone or values.status is Status.PENDING)
        if issue.title.startswith("HITL"):
            assert one.strikes >= self.policy.max_strikes, "escalated early"
            assert issue.title.endswith(f" after {one.strikes}"), "an escalation miscounted the strikes"
            one.events.append((issue, "escalation"))
        else:
            assert one.strikes < self.policy.max_strikes or was_asked_for, "escalated late"
        one.issues.append(issue)

    def _check_what_was_recorded(self):
        for one in self.rules:
            values = values_of(self.stage.mirrors[one.slug])
            assert one.decision in (None, values), "a person's verdict was changed"
            assert "/" not in (values.promoted_in or ""), "a stranger gave a verdict"
            if values.has_verdict and not one.decision and (issue := self.repo.tickets[values.issue]) in one.issues:
                assert (values.issue, len(issue.events)) not in one.taken_back, "a verdict came back"

    # People

    def _pick(self, pick, is_open):
        choices = [(one, issue) for one in self.rules for issue in one.issues if issue.is_open is is_open]
        return choices[pick % len(choices)] if choices else (None, None)

    @rule(pick=PICK, how=st.sampled_from(CLOSES))
    def close(self, pick, how):
        one, issue = self._pick(pick, is_open=True)
        if not issue:
            return
        event = "end" if how in VERDICTS or issue.title.startswith("HITL") else "strike"
        if how == "duplicate" and len(one.open_issues) > 1:
            event = None
        match how:
            case "by a pull request" | "by an outsider's pull request":
                self.repo.close(issue, closer=self.repo.pull(home=None if how in VERDICTS else "outsider/widgets"))
            case "by a commit" | "by a fork's commit":
                self.repo.close(issue, closer=f"{'' if how in VERDICTS else 'outsider/widgets@'}{pick:040}")
            case "with a merged link" | "with an unmerged link":
                issue.linked.append(self.repo.pull(merged=how in VERDICTS))
                self.repo.close(issue)
            case "by a bot":
                self.repo.close(issue, "not_planned", "stale[bot]")
            case _:
                self.repo.close(issue, how)
        one.events += [(issue, event)] if event else []

    @rule(pick=PICK, fault=FAULTS, is_kept=st.booleans())
    def strike_and_tick(self, pick, fault, is_kept):
        """The commonest pair, so that short histories reach an escalation."""
        self.close(pick, "completed")
        self.tick(fault, is_kept, hours=48)

    @rule(pick=PICK)
    def reopen(self, pick):
        one, issue = self._pick(pick, is_open=False)
        if issue:
            self.repo.reopen(issue)
            one.events = [(other, event) for other, event in one.events if other is not issue or event == "escalation"]

    @rule(pick=PICK)
    def a_twin_appears(self, pick):
        one, issue = self._pick(pick, is_open=True)
        if issue and issue.reason is None and not issue.title.startswith("HITL"):
            one.issues.append(self.repo.add(issue.title, issue.body, issue.labels, issue.author))
            self.twins.add(one.issues[-1].number)
            self.is_merged = False

    @rule(pick=PICK, gone=st.just("deleted"))
    def delete(self, pick, gone):
        one, issue = self._pick(pick, is_open=True)
        # Two documented limits: it may be all that ties a renamed entry to its past, or shows a duplicate to be one.
        is_needed = issue and (
            f" slug={one.slug} " not in issue.body or any(o.reason == "duplicate" for o in one.issues)
        )
        if issue and issue.reason is None and not is_needed:
            issue.gone = gone
            one.issues.remove(issue)
            one.events = [(other, event) for other, event in one.events if other is not issue]
            self.is_merged = False

    @precondition(lambda self: self.is_merged)
    @rule(pick=PICK)
    def move_out_of_sight_and_refile(self, pick):
        one, issue = self._pick(pick, is_open=True)
        if not issue or values_of(self.stage.mirrors[one.slug])[:2] != (Status.ISSUE_OPEN, issue.number):
            return
        self.delete(pick, gone="out of sight")
        if issue.gone:
            self.repo.pull()
            count = len(one.issues)
            self.tick(None, is_kept=True, hours=48)
            assert len(one.issues) == count, "an issue out of sight was filed again"
            self.stage.mirrors[one.slug] = with_values(
                self.stage.mirrors[one.slug], Values(Status.PENDING, issue.number)
            )
            self.is_merged = False

    @rule(pick=PICK)
    def meddle(self, pick):
        """None of this may matter."""
        if issue := self._pick(pick, is_open=True)[1]:
            issue.labels = [label for label in issue.labels if label != "find"]
            issue.body = f"Triage note.\n\n{issue.body}\n\nAnother."

    @rule(pick=PICK, status=st.sampled_from([Status.PROMOTED, Status.WONTFIX]))
    def give_a_verdict(self, pick, status):
        one = self.rules[pick % len(self.rules)]
        one.decision = Values(status, values_of(self.stage.mirrors[one.slug]).issue, "by hand", "by hand")
        self.stage.mirrors[one.slug] = with_values(self.stage.mirrors[one.slug], one.decision)

    @rule(pick=PICK)
    def refile(self, pick):
        one = self.rules[pick % len(self.rules)]
        values = values_of(self.stage.mirrors[one.slug])
        if values.has_verdict:
            if not one.decision and not (issue := self.repo.tickets[values.issue]).is_open:
                one.taken_back.add((values.issue, len(issue.events)))
            one.decision = None
            self.stage.mirrors[one.slug] = with_values(
                self.stage.mirrors[one.slug], Values(Status.PENDING, values.issue)
            )

    @rule(pick=PICK, how=st.sampled_from(VERDICTS))
    def settle_and_refile(self, pick, how):
        """Left to chance, these three would seldom come in this order."""
        self.close(pick, how)
        self.tick(None, is_kept=True, hours=0)
        self.refile(pick)

    @rule(pick=PICK)
    def sharpen(self, pick):
        self.stage.mirrors[self.rules[pick % len(self.rules)].slug] += "Sharper.\n"

    @precondition(lambda self: self.is_merged)
    @rule(pick=PICK)
    def rename(self, pick):
        one = self.rules[pick % len(self.rules)]
        named = self.repo.tickets.get(values_of(self.stage.mirrors[one.slug]).issue)
        if named in one.issues or not one.issues:  # the documented limit: the mirror must name one of its issues
            self.stage.mirrors[f"{one.slug}x"] = self.stage.mirrors.pop(one.slug)
            one.slug += "x"
            self.is_merged = False

    # Promises

    @invariant()
    def no_entry_has_two_open_issues_of_the_loops_making(self):
        for one in self.rules:
            own = [issue for issue in one.open_issues if issue.reason is None and issue.number not in self.twins]
            assert len(own) <= 1, "a second live issue"

    def teardown(self):
        """Once faults stop, every entry has a verdict or an open issue, and its twins are gone."""
        if sys.exception() or not hasattr(self, "rules"):  # the history has already failed, or never began
            return
        for _ in self.rules:
            self.tick(None, is_kept=True, hours=48)
        for one in self.rules:
            values = values_of(self.stage.mirrors[one.slug])
            assert values.has_verdict or one.open_issues, "an entry was dropped"
            assert (
                sum(issue.reason is None for issue in one.open_issues) <= (not values.has_verdict)
                or values.status is Status.PENDING
            ), "an issue was left open"
