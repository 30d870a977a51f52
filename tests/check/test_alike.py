import random

import pytest

from memory_backlog.check.alike import look_alikes
from memory_backlog.mirror.entry import Entry, Status, Values


def rules(*descriptions):
    return [Entry(str(number), "", "Rule", description) for number, description in enumerate(descriptions)]


@pytest.mark.parametrize(
    "pair",
    [
        ("Always squash commits", "Never squash commits"),
        ("Run the tests before pushing", "Before you push, run tests"),
        ("커밋하기 전에 항상 테스트를 실행한다", "커밋하기 전에 반드시 테스트를 실행할 것"),
        ("提交之前必须先运行所有测试", "提交之前不要运行所有测试"),
        ("コミットする前に必ずテストを実行する", "コミット前にテストを実行すること"),
    ],
)
def test_twins_and_opposites_are_paired(pair):
    assert look_alikes(rules(*pair, "Use the logger")) == {"0": "1", "1": "0"}


def test_rules_that_only_share_a_subject_are_not():
    assert look_alikes(rules("Ask before you commit", "Ask before you push", "Commit in small steps", "🙂", "🙃")) == {}


def test_a_declined_rule_has_no_look_alike():
    one, other = rules("Squash commits", "Squash commits")
    assert look_alikes([one, other._replace(values=Values(Status.WONTFIX))]) == {}


def test_a_pair_is_found_among_thousands():
    chance = random.Random(1)
    words = ["".join(chance.choices("abcdefghij", k=6)) for _ in range(2000)]
    descriptions = [" ".join(chance.sample(words, 10)) for _ in range(2000)]
    assert look_alikes(rules(*descriptions, f"Please {descriptions[0]}")) == {"0": "2000", "2000": "0"}
