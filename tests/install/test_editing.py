"""A settings file keeps every byte that is not ours, however it is laid out."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory_backlog.agents.hooks_file import Hook, hooks_in, parse_settings
from memory_backlog.install.editing import with_command, with_hook, without_hooks

OURS = [Hook("PreToolUse", "Bash", "ours"), Hook("Stop", None, "ours"), Hook("Stop", None, "ours too")]

texts = st.text('a"\\/*,:{}[] é\n\ud800', max_size=5)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=3,
)
entries = st.fixed_dictionaries({"command": texts})
groups = st.fixed_dictionaries({"hooks": st.lists(entries, max_size=2)}, optional={"matcher": texts})
events = st.dictionaries(st.sampled_from(["PreToolUse", "Stop", "Other"]), st.lists(groups | values, max_size=2))
settings = st.fixed_dictionaries({}, optional={"first": values, "hooks": events, "last": values})
SPACES = ["", "", " ", "\n", "\n  ", "\r\n\t", " \n\n"]
COMMENTS = [' // a "quote, ]\n', "//  \r\n", '/* "hooks": {}, */', "/*\n // */ "]


@st.composite
def settings_files(draw):
    """A value, and one of its spellings."""
    gaps = st.sampled_from(draw(st.sampled_from([[""], [" "], SPACES, SPACES + COMMENTS])))

    def spell(value):
        if isinstance(value, dict):
            inner = "{" + (",".join(f"{spell(key)}:{spell(item)}" for key, item in value.items()) or draw(gaps)) + "}"
        elif isinstance(value, list):
            inner = "[" + (",".join(map(spell, value)) or draw(gaps)) + "]"
        else:
            inner = json.dumps(value, ensure_ascii=draw(st.booleans()))
        return draw(gaps) + inner + draw(gaps)

    value = draw(settings)
    return value, draw(st.sampled_from(["", "\ufeff"])) + spell(value)


def installed(text, empties):
    for hook in OURS:
        text = with_hook(text, hook, 30, empties)
    return text


def uninstalled(text, empties):
    return without_hooks(text, lambda hook, _: hook in OURS, empties)


def theirs(text):
    return [hook for hook in hooks_in(parse_settings(text)) if hook not in OURS]


@given(settings_files())
def test_the_hooks_go_in_and_all_else_means_what_it_did(file):
    value, text = file
    changed = installed(text, {})
    assert [hook for hook in OURS if hook not in hooks_in(parse_settings(changed))] == []
    assert theirs(changed) == list(hooks_in(value))
    assert parse_settings(changed) | {"hooks": None} == value | {"hooks": None}


@given(settings_files())
def test_taking_them_out_gives_back_every_byte(file):
    _, text = file
    empties = {}
    assert uninstalled(installed(text, empties), empties) == text


@given(settings_files(), st.data())
def test_any_hook_can_be_taken_out_of_any_layout(file, data):
    value, text = file
    hooks = list(hooks_in(value))
    unwanted = data.draw(st.sets(st.sampled_from(hooks))) if hooks else set()
    left = without_hooks(text, lambda hook, _: hook in unwanted, {})
    assert list(hooks_in(parse_settings(left or ""))) == [hook for hook in hooks if hook not in unwanted]


@pytest.mark.parametrize("text", [None, "", "\n", "\ufeff", '{"hooks": {"Stop": [1]}, "hooks": {}}'])
def test_a_missing_file_a_blank_one_and_a_repeated_key_come_back(text):
    empties = {}
    changed = installed(text, empties)
    assert list(hooks_in(parse_settings(changed))) == OURS
    assert uninstalled(changed, empties) == text


@pytest.mark.parametrize(("indent", "newline"), [(2, "\n"), (4, "\r\n"), ("\t", "\n"), (None, "\n")])
@pytest.mark.parametrize("value", [{"model": "x"}, {"hooks": {}}, {"hooks": {"Stop": [], "PreToolUse": [{}]}}])
def test_new_text_is_laid_out_like_the_file(value, indent, newline):
    def laid_out(value):
        return f"{json.dumps(value, indent=indent)}\n".replace("\n", newline)

    changed = installed(laid_out(value), {})
    assert changed == laid_out(json.loads(changed))


def test_a_comment_stays_on_the_line_that_it_is_about():
    assert installed('{\n  "model": "x" // cheap\n}', {}).startswith('{\n  "model": "x", // cheap\n  "hooks": {')


def test_what_a_person_added_since_stays():
    text = installed(None, {}).replace('"Stop": [', '"Stop": [ // mine').replace("{", '{"model": "x",', 1)
    left = uninstalled(text, {})
    assert "// mine" in left
    assert parse_settings(left) == {"model": "x", "hooks": {"Stop": []}}


def test_a_command_is_changed_where_it_stands():
    text = '{"hooks": {"Stop": [{"hooks": [{"timeout":5,"command":"ours" }]}]}}'
    assert with_command(text, OURS[1], "moved") == text.replace("ours", "moved")
