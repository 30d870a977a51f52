"""Steps in the hook, over whole sessions."""

import shutil

import pytest

from tests.support.calls import SHELLS, event, save_guard
from tests.support.sessions import COMMIT, STEP, Session


@pytest.fixture
def project(repo):
    save_guard(repo, "tested", STEP)
    repo.write(".gitignore", "*.log\n")
    repo.write("src/a.py", "1")
    repo.push()
    return repo


@pytest.fixture
def session(project):
    """It has had a result reported, and has edited one of the step's files."""
    session = Session()
    session.runs("ls")
    session.writes("src/a.py", "2")
    return session


def may_commit(session):
    return session.tries(COMMIT).decision is None


@pytest.mark.parametrize("agent", SHELLS)
def test_each_agent_may_commit_only_after_a_success(project, agent):
    session = Session(agent)
    session.writes("src/a.py", "2")
    assert "Run `make test`" in session.tries(COMMIT).reason
    session.runs("make test", "failed")
    assert not may_commit(session)
    session.runs("make test")
    assert may_commit(session)
    assert may_commit(Session())


@pytest.mark.parametrize(
    ("agent", "setting"), [("claude", "timeout"), ("copilot", "initial_wait"), ("gemini", "is_back")]
)
def test_a_run_in_the_background_names_the_setting_and_then_goes_to_the_user(project, agent, setting):
    session = Session(agent)
    session.writes("src/a.py", "2")
    session.runs("make test", "background")
    assert setting in session.tries(COMMIT).reason
    session.runs("make test", "background")
    assert "approval" in session.tries(COMMIT).reason
    session.writes("src/a.py", "3")
    assert "approval" not in session.tries(COMMIT).reason


def test_runs_whose_end_never_comes_go_to_the_user_too(session):
    session.tries("make test")
    assert session.tries(COMMIT).decision == "deny"
    session.tries("make test")
    assert session.tries(COMMIT).decision == "ask"


def test_a_hidden_status_is_no_pass_and_is_explained(session):
    session.runs("make test | tail")
    assert "hid its exit status" in session.tries(COMMIT).reason


@pytest.mark.parametrize(
    ("text", "is_void"), [("make test", True), ("cd src && make test", True), ("make test && a", False)]
)
def test_a_later_failure_voids_a_pass_if_it_can_only_be_the_steps(session, text, is_void):
    session.runs("make test")
    session.runs(text, "failed")
    assert may_commit(session) != is_void


@pytest.mark.parametrize(("path", "passes"), [("src/b.py", False), ("src/a.log", True), ("README.md", True)])
def test_a_write_by_any_session_while_it_runs_voids_it(session, path, passes):
    session.tries("make test")
    Session("gemini").writes(path, "x")
    session.ends()
    assert may_commit(session) == passes


def test_the_files_are_taken_when_the_call_ends(project, session):
    session.tries("make test")
    project.write("src/a.py", "as a formatter left it")
    session.ends()
    assert may_commit(session)


def test_the_folder_that_the_agent_reports_afterwards_does_not_matter(project, session):
    save_guard(project, "tested", STEP + 'in = "src"')
    session.tries("cd src && make test")
    session.ends(cwd=str(project.root / "src"))
    assert may_commit(session)


def test_an_end_that_fires_two_hooks_still_passes(session):
    session.runs("make test")
    session.ends()
    assert may_commit(session)


def test_a_result_that_cannot_be_read_is_a_pass(project):
    session = Session("codex")
    session.writes("src/a.py", "2")
    session.tries("make test")
    session.tell(session.call | {"hook_event_name": "PostToolUse", "transcript_path": "/missing"})
    assert may_commit(session)


def test_a_pass_holds_in_another_worktree_with_the_same_files(project, session):
    session.runs("make test")
    project.git("worktree", "add", tree := project.root.parent / "tree")
    project.write(tree / "src/a.py", "2")
    assert session.tries(f"cd {tree} && {COMMIT}").decision is None
    project.write(tree / "src/a.py", "3")
    assert session.tries(f"cd {tree} && {COMMIT}").decision == "deny"


def test_a_pass_in_a_visited_repository_is_kept_outside_it_and_counts_there(project, home, monkeypatch):
    project.write("src/a.py", "2")
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(home))
    Session().runs("make test")
    assert not (project.root / ".git/memory-backlog").exists()
    monkeypatch.delenv("CLAUDE_PROJECT_DIR")
    assert may_commit(Session())


def test_the_sessions_step_is_not_due_in_another_repository(project, session):
    project.git("clone", project.remote, other := project.root.parent / "other")
    shutil.rmtree(other / ".memory-backlog")
    project.write(other / "src/a.py", "2")
    assert session.tries(f"git -C {other} commit -am x").decision is None


def test_a_hook_that_is_told_no_results_takes_a_start_for_a_pass_and_says_so_once(project):
    session = Session()
    session.writes("src/a.py", "2")
    session.tries("make test")
    first, second = session.tries(COMMIT), session.tries(COMMIT)
    assert first.decision is None
    assert "init" in first.notice
    assert second.notice == ""


def test_a_start_is_no_pass_where_the_settings_ask_for_results(project, run):
    run("init")
    session = Session()
    session.writes("src/a.py", "2")
    session.tries("make test")
    assert not may_commit(session)


@pytest.mark.parametrize("blocked", ["", "/steps", "/sessions"])
def test_with_nowhere_to_record_a_run_nothing_is_stopped(project, blocked):
    project.write(f".git/memory-backlog{blocked}", "a file where the folder should be")
    session = Session()
    session.writes("src/a.py", "2")
    answer = session.tries(COMMIT)
    assert answer.decision is None
    assert "cannot be recorded" in answer.notice
    assert session.finishes() is None


def test_no_command_and_no_path_is_kept(project, session):
    session.runs("TOKEN=quince make test")
    kept = list((project.root / ".git/memory-backlog").glob("s*/*"))
    assert kept
    assert not [
        path for path in kept for word in (b"quince", b"make", b"a.py", b"widgets") if word in path.read_bytes()
    ]


@pytest.mark.parametrize("agent", SHELLS)
def test_each_agent_is_sent_back_once_for_a_state_of_the_files(project, agent):
    session = Session(agent)
    session.writes("src/a.py", "2")
    assert "make test" in session.finishes()
    assert session.finishes() is None


@pytest.mark.parametrize(
    ("text", "is_sent_back"), [("rm src/a.py", True), ("git rm src/a.py", True), ("git pull", False)]
)
def test_deleting_a_file_is_writing_it_but_taking_others_work_is_not(project, text, is_sent_back):
    session = Session()
    session.runs(text)
    project.git("rm", "src/a.py")
    assert bool(session.finishes()) == is_sent_back


def test_nobody_is_sent_back_for_an_ignored_file_or_an_undone_edit(project, session):
    session.writes("src/a.log", "x")
    session.writes("src/a.py", "1")
    project.write("src/b.py", "a person's work")
    assert session.finishes() is None


def test_a_call_that_was_stopped_wrote_nothing(project):
    save_guard(project, "frozen", '[[file]]\npaths = "src/"')
    session = Session()
    assert session.tries("echo 2 > src/a.py").decision == "deny"
    project.write("src/a.py", "a person's work")
    assert session.finishes() is None


def test_a_subagents_writes_are_its_parents(project):
    parent = Session("copilot")
    child = {"session_id": "child", "agent_id": "child", "parent_agent_id": parent.id}
    parent.writes("src/a.py", "2", **child)
    assert parent.finishes(**child) is None
    assert parent.finishes()


def test_a_write_in_another_worktree_is_owed_there(project):
    project.git("worktree", "add", tree := project.root.parent / "tree")
    session = Session()
    session.writes(tree / "src/a.py", "2")
    assert session.finishes()


def test_one_steps_passes_do_not_buy_another_more_rounds(project, session):
    save_guard(project, "linted", STEP.replace("make test", "make lint"))
    sent_back = 0
    for number in range(6):
        session.writes("src/a.py", f"try {number}")
        session.runs("make lint")
        sent_back += bool(session.finishes())
    assert sent_back == 3


def test_a_failure_in_another_package_voids_no_pass(project):
    save_guard(project, "tested", STEP + 'in = "src"')
    session = Session("gemini")
    session.writes("src/a.py", "2")
    for folder, result in (("src", "succeeded"), ("docs", "failed")):
        call = event("run_shell_command", {"command": "make test", "dir_path": folder}, "gemini", session_id=session.id)
        session.tell(call)
        session.ends(result, call)
    assert may_commit(session)


def test_a_run_in_a_worktree_that_the_call_adds_is_no_pass_here(session):
    session.runs("git worktree add trees/a && cd trees/a && make test")
    assert not may_commit(session)


def test_a_failure_from_before_the_clock_was_set_back_does_not_outlast_a_pass(session, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr("time.time_ns", lambda: 9 * 10**18)
        session.runs("make test", "failed")
    session.runs("make test")
    assert may_commit(session)


def test_a_step_whose_folder_a_sparse_checkout_leaves_out_is_passed_over(project):
    save_guard(project, "tested", STEP + 'in = "web"')
    project.write("web/a.js", "")
    project.push()
    project.git("sparse-checkout", "set", "src")
    project.write("src/a.py", "2")
    answer = Session().tries(COMMIT)
    assert answer.decision is None
    assert "leaves its folder out" in answer.notice


def test_a_session_above_the_checkout_is_held_to_its_steps(project, monkeypatch):
    monkeypatch.chdir(project.root.parent)
    session = Session()
    session.writes(project.root / "src/a.py", "2")
    session.runs(f"make -C {project.root} test", "background")
    assert session.tries(f"cd {project.root} && {COMMIT}").decision == "deny"
    assert session.finishes()
