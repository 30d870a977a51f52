"""Warnings about what no pattern can safely remove."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory_backlog.redaction.cautions import find_cautions
from memory_backlog.redaction.names import People
from tests.redaction.made_up import HEX, noise, uuid

NAMES = "Dana Müller", "Mark Fields", "J. Li", "田中", "Review Queue", "Build Server"
LOGINS = "583231+sam-codes@users.noreply.github.com", "dmueller+work@example.com", "fields@example.com", "4711"
PEOPLE = People([*((name, "") for name in NAMES), *(("", login) for login in LOGINS)])
NUMBER = noise(16, "123456789")
CARD = " ".join(NUMBER[start : start + 4] for start in range(0, 16, 4))


def pointed_out(text, allow=()):
    return [text[caution.start : caution.end] for caution in find_cautions(text, PEOPLE, allow)]


@pytest.mark.parametrize(
    ("frame", "word"),
    [
        ("§ prefers small commits.", "Dana"),
        ("It is §'s rule.", "Dana"),
        ("source: feedback_§_reviews.md", "dana"),
        ("Ask §.", "Muller"),
        ("Push to github.com/§/notes.", "sam-codes"),
        ("§さんが言った", "田中"),
        ("§さんが言った", "Dana"),
        ("Ask § first.", "Mark"),
        ("§ prefers tabs.", "Mark"),
        ("§ reviews every migration.", "Dana"),
        ("Never push to §/wip.", "dana"),
        ("then § said no", "dana"),
        ("Leave it to **§**.", "Fields"),
        ("§ said so.", "Fields"),
        ("cc @§", "fields"),
        ("The account is §.", "dmueller"),
        ("Use the live app, id §.", NUMBER),
        ("Bill act_§.", NUMBER),
        ("arn:aws:iam::§:role/deploy", NUMBER[:12]),
        ("The card is §.", CARD),
        ("Pay to §.", f"DE12 {CARD} 00"),
        ('They said "this is §".', "bullshit"),
        ("§ is this?", "WTF"),
    ],
)
def test_it_is_pointed_out(frame, word):
    assert pointed_out(frame.replace("§", word)) == [word]


@pytest.mark.parametrize(
    "text",
    [
        "Mark the test as slow with pytest.mark.slow.",
        "Sort the fields. Fields with no default go first, as in FIELDS and model_fields.",
        "Review the diff, and wait for a review.\n\n- Queue depth matters.\n\n## Server errors",
        "A bandana, an <li> element, port 4711, and the same codes.",
        "Scunthorpe has a class of shitake assets, scrapped.",
        f"Revert a{NUMBER}b, {noise(40, HEX)} and {uuid()[:24]}{NUMBER[:12]}.",
        "At 1734567890, or 1734567890123, run 20240115103000_add_users.",
        "Up to 2147483647 or 10000000000, about 3.14159265358979.",
        f"See actions/runs/{NUMBER[:11]} and #issuecomment-{NUMBER[:10]}.",
    ],
)
def test_a_look_alike_is_not(text):
    assert pointed_out(text) == []


def test_a_word_is_pointed_out_once():
    assert pointed_out("Dana asked, and DANA is right.") == ["Dana"]


@pytest.mark.parametrize("item", ["Dana", "dana", "^Dana$", "^D.+"])
def test_an_allowed_word_is_not_pointed_out(item):
    assert pointed_out("Dana Müller", (item,)) == ["Müller"]


def test_allowing_a_whole_name_allows_its_words():
    assert pointed_out("Dana Müller", ("Dana Müller",)) == []


def test_the_message_says_how_to_allow_the_word():
    (caution,) = find_cautions("Ask Dana.", PEOPLE)
    assert "add '^Dana$' to redaction.allow" in caution.message


def test_the_message_does_not_repeat_an_account_number():
    (caution,) = find_cautions(NUMBER, PEOPLE)
    assert NUMBER[-5:] not in caution.message


@pytest.mark.parametrize(
    "identity",
    [
        ("github-actions[bot]", "41898282+github-actions[bot]@users.noreply.github.com"),
        ("Widgets Release Bot", "releases@example.com"),
        ("memory-backlog", "noreply@memory-backlog.invalid"),
        ("Claude", "noreply@example.com"),
        ("Your Name", "you@example.com"),
        ("root", "hello@example.com"),
    ],
)
def test_bots_default_accounts_and_shared_mailboxes_are_nobody(identity):
    name, address = identity
    assert find_cautions(f"Ask {name}, or ask {address.partition('@')[0]}.", People([identity])) == []


def test_a_person_who_hides_their_address_is_still_a_person():
    assert len(find_cautions("Ask Sam.", People([("Sam", "noreply@example.com")]))) == 1


@given(st.text(), st.sets(st.tuples(st.text(max_size=4), st.text(max_size=4))).map(People))
def test_any_names_give_spans_inside_the_text(text, people):
    assert all(0 <= caution.start < caution.end <= len(text) for caution in find_cautions(text, people))
