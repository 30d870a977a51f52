import pytest
from rich.cells import cell_len

from memory_backlog.cli.cards import Card, plain
from memory_backlog.cli.keyboard import split_keys
from tests.support.terminal import DOWN, END, ENTER, ESCAPE, press

LONG = "\n".join(f"줄 {number} 테스트를 먼저" for number in range(1, 501))


def card(body="Text", title="테스트를 먼저 작성한다"):
    return Card("heading", title, plain(body), {"q": "quit"})


def test_the_title_and_the_keys_stay_in_view_while_the_text_scrolls():
    screens = press(lambda terminal: terminal.ask(card(LONG)), f"{DOWN} {END} q")
    for screen in screens:
        assert "테스트를 먼저 작성한다" in screen.splitlines()[1]
        assert "q quit" in screen.splitlines()[-1]
    assert [screen.splitlines()[3].split()[1] for screen in screens] == ["1", "2", "21", "482", "482"]


@pytest.mark.parametrize("text", ["", "가" * 5000, "word " * 5000, "a\tb\n" * 50])
def test_any_text_fills_the_window_exactly(text):
    [screen] = press(lambda terminal: terminal.ask(card(text, title=text)), "q")
    assert [cell_len(line) for line in screen.splitlines()] == [80] * 24


def test_text_is_neither_markup_nor_a_command_to_the_terminal():
    [screen] = press(lambda terminal: terminal.ask(card("[red]x[/] :smile: \x1b[2J", title="\x1b]0;x")), "q")
    assert "[red]x[/] :smile: \\x1b[2J" in screen
    assert "\x1b" not in screen


@pytest.mark.parametrize(("typed", "line"), [(f"낡음 qx\x7f{ENTER}", "낡음 q"), (f"no{ESCAPE}", None), (ENTER, None)])
def test_a_line_can_be_typed_or_cancelled(typed, line):
    lines = []
    press(lambda terminal: lines.append(terminal.ask_line(card(), "Reason")), typed)
    assert lines == [line]


def test_keys_that_arrive_together_are_told_apart():
    assert split_keys("a\x1b[A\x1bOB\r\x1b[6~한\x1b") == ["a", "up", "down", "enter", "page down", "한", "escape"]
