import json


def test_sigterm_lets_the_write_finish_and_commits_it(repo, github_on_a_socket, start):
    repo.merge("a", "b")
    github_on_a_socket.fail(r"POST .*/issues$", then=lambda: daemon.terminate())
    daemon = start("daemon", "--json")
    out, log = daemon.communicate(timeout=30)
    assert daemon.returncode == 0
    assert json.loads(out)["status"] == "disabled"
    assert [json.loads(line)["event"] for line in log.splitlines()][-1] == "stop"
    assert repo.state("a") == ("issue-open", 1)
    assert repo.state("b") == ("pending", None)
    assert repo.is_clean


def test_an_environment_that_no_tick_could_work_in_is_refused_at_once(repo, run):
    assert "not on GitHub" in run("daemon", code=2).err
    assert "MEMORY_BACKLOG_REPO" in run("daemon", "--clone", code=2).err
