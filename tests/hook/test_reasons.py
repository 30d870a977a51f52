"""What the model is told of a match."""

from tests.support.calls import event, save_guard

NO_PRINT = "[[file]]\nadds = 'print'\n[[commit]]\ntext = 'print'\n"


def test_the_simple_command_is_quoted(repo, send):
    save_guard(repo, "no-force")
    assert "\n  git push -f origin ...\n" in send('make lint && git push -f origin "$(git remote)"').reason


def test_the_first_few_lines_are_given_by_place(repo, send):
    save_guard(repo, "no-print", NO_PRINT)
    repo.write("a.py", "one\ntwo\n")
    reason = send("printf 'print(%s)\\n' >> a.py; echo '\n" + "  print(1)\n" * 4 + "' >> a.py").reason
    assert "\n  a.py:3\n  a.py:5: print(1)\n  a.py:6: print(1)\n  and 2 more\n" in reason


def test_a_quote_is_short(repo, send):
    save_guard(repo, "no-print", NO_PRINT)
    assert send(event("Write", {"file_path": "a.py", "content": f"print({'z' * 999})\n" * 2})).reason.count("z") < 200


def test_nothing_from_the_disk_is_quoted(repo, home, send):
    save_guard(repo, "no-print", NO_PRINT + '[[command]]\nrun = "git push"')
    (home / "private").write_text("print quince\n")
    reason = send("cat ~/private > a.py; git commit -F ~/private; git push $(cat ~/private)").reason
    assert "a.py:1" in reason
    assert "quince" not in reason


def test_a_codex_subagent_is_never_approved_by_a_new_turn(repo, send):
    save_guard(repo, "no-force", action="ask")
    assert [send("git push -f", "codex", agent_id="a", turn_id=turn).decision for turn in "ab"] == ["deny", "deny"]
