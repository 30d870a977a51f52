"""A call that is too large is judged as far as the limits go, and the user is told."""

import pkgutil
import time

import pytest

from memory_backlog.guards.shell.budget import MAX_COMMANDS
from tests.support.calls import event, save_guard


def test_the_user_is_told_each_time_that_a_call_is_too_large(repo, send):
    save_guard(repo, "no-force")
    answers = [send("a;" * MAX_COMMANDS + "git push -f") for _ in range(2)]
    assert all("the rest of it was not judged" in answer.notice for answer in answers)


def never_ends(*_):
    while True:
        pass


def fills_the_memory(*_):
    raise MemoryError


@pytest.mark.parametrize("trouble", [never_ends, fills_the_memory])
@pytest.mark.parametrize("stage", ["shell.output.echo", "kinds.file.FileMatcher.breaches"])
def test_what_was_found_before_time_or_memory_ran_out_counts(repo, send, monkeypatch, stage, trouble):
    save_guard(repo, "a-slow-one", '[[file]]\nadds = "a"')
    save_guard(repo, "no-force")
    send("git push -f; echo a > a")  # so that no time goes to imports
    monkeypatch.setattr("memory_backlog.hook.judging.SECONDS", 0.4)
    monkeypatch.setattr(f"memory_backlog.guards.{stage}", trouble)
    answer = send("git push -f; echo a > a")
    assert "no-force" in answer.reason
    assert "not judged" in answer.notice


@pytest.mark.parametrize("work", ["guards.parsing.guard_data", "hook.contents.Contents"])
def test_a_large_checkout_does_not_use_up_the_calls_time(repo, send, monkeypatch, work):
    real = pkgutil.resolve_name(f"memory_backlog.{work}")

    def slowly(*arguments):
        end = time.process_time() + 0.5
        while time.process_time() < end:
            pass
        return real(*arguments)

    save_guard(repo, "planned", '[[step]]\nrun = "plan"\nbefore = "deploy"')
    monkeypatch.setattr("memory_backlog.hook.judging.SECONDS", 0.3)
    monkeypatch.setattr(f"memory_backlog.{work}", slowly)
    assert send("deploy").decision == "deny"


def test_an_edit_that_cannot_be_read_in_time_is_named(repo, send, monkeypatch):
    save_guard(repo, "no-force")
    monkeypatch.setattr("memory_backlog.agents.edited_file.EditedFile.overwrite", fills_the_memory)
    assert "not judged" in send(event("Write", {"file_path": "a", "content": "b"})).notice


def test_patterns_that_run_out_of_time_leave_time_for_the_other_guards(repo, send, monkeypatch):
    for name in "abc":
        save_guard(repo, name, "[[command]]\nrun = 'git'\ntext = '(a+)+$'")
    save_guard(repo, "no-force")
    send("git push -f a")
    monkeypatch.setattr("memory_backlog.hook.judging.SECONDS", 0.5)
    monkeypatch.setattr("memory_backlog.guards.kinds.matcher.PATTERN_SECONDS", 0.2)
    assert send(f"git push -f {'a' * 50}b").decision == "deny"


@pytest.mark.parametrize(
    "text",
    [
        "nice " * 50 + "a",
        "(" * 50 + "a",
        "a " + "{a,b}{a,b}{a,b}{a,b}{a,b}{a,b} " * 2000,
        "echo a>a;" + "cat a a>a;" * 30,
    ],
    ids=["wrappers", "brackets", "braces", "copies"],
)
def test_no_limit_is_passed_in_silence(repo, send, text):
    save_guard(repo, "no-force")
    assert "not judged" in send(text).notice


def test_copying_large_files_passes_no_limit(repo, send):
    save_guard(repo, "no-force")
    repo.write("large", "a" * 1_000_000)
    assert send("".join(f"cp large {number};" for number in range(20))).notice == ""


@pytest.mark.parametrize("text", ["git mv src lib", "cp -r src lib"])
def test_moving_many_files_with_the_same_lines_passes_no_limit(repo, send, text):
    save_guard(repo, "no-print", "[[file]]\nadds = 'print'")
    for number in range(600):
        repo.write(f"src/{number}.py", "print()\n\n" * 20)
    assert send(text) == (None, "", "")
