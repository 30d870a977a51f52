"""Which files are the project's, and which text only moves."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from memory_backlog.guards.disk import Disk
from memory_backlog.guards.judge import Judge
from memory_backlog.guards.shell.walk import read_call
from tests.support.guards import guard


def is_stopped(repo, keys, text):
    disk = Disk()
    return bool(
        Judge([guard(f"[[file]]\n{keys}")], str(repo.root), disk=disk).breaches(read_call(text, str(repo.root), disk))
    )


@pytest.fixture
def project(repo):
    repo.write(".gitignore", "node_modules/\n/dist\n.env\n*.pyc\n")
    for path in ("node_modules/a/db/1.sql", "dist/a.js", ".env", "db/a.pyc", "old/kept.pyc", ".venv/db/1.sql", "a.py"):
        repo.write(path, "print\n")
    repo.write(".venv/.gitignore", "*\n")
    repo.git("add", "--force", "old/kept.pyc")
    return repo


@pytest.mark.parametrize(
    ("keys", "text", "stopped"),
    [
        ('paths = "db/"', "rm -rf node_modules .venv", False),
        ('paths = "db/"', "rm -rf db; rm db/*", False),
        ('paths = "db/"', "rm db/a.pyc", True),
        ('paths = "old/"', "rm -rf old", True),
        ('paths = "dist/"', "rm -rf dist", True),
        ('paths = "dist/*.js"', "rm -rf ./*", True),
        ('paths = "*.js"', "rm -rf dist", False),
        ('paths = ".venv/"', "rm -rf .venv", True),
        ('paths = ".env"', "rm .e*", True),
        ('paths = "db/"', "cp -r node_modules vendor", True),
        ('paths = "*.py"', "cp -r a.py node_modules", False),
        ('adds = "print"', "echo print print > dist/b.js", False),
        ('adds = "print"\npaths = "*.js"', "echo print print > dist/b.js", True),
        ('adds = "print"', "cp a.py b.py", False),
        ('adds = "print"\npaths = "src/"', "cp a.py src/a.py", True),
        ('adds = "print"\npaths = "src/"', "mv a.py src/a.py", False),
        ('adds = "print"', "cp dist/a.js b.js", True),
        ('adds = "print"', "echo print print > ../b && mv ../b b.py", True),
    ],
)
def test_an_ignored_file_counts_only_where_the_call_or_the_pattern_names_it(project, keys, text, stopped):
    assert is_stopped(project, keys, text) == stopped


def test_a_large_ignored_folder_is_not_listed_but_is_still_guarded(project):
    for number in range(600):
        project.write(f"node_modules/{number // 20}/{number}", "")
    assert len(read_call("rm -rf node_modules", str(project.root), Disk()).writes) < 300
    assert is_stopped(project, 'paths = "node_modules/29/"', "rm -rf node_modules")


ROUTES = ["mv {} {}", "cp {} {}", "cat {} > {}", "cat < {} | tee {}", "git mv {} {}"]


@settings(max_examples=settings().max_examples // 3, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text("ab \n"), st.lists(st.tuples(st.sampled_from(ROUTES), st.sampled_from(["../t", "t", "x/"])), max_size=4))
def test_a_move_adds_no_line(repo, text, hops):
    repo.write("a", text)
    places = ["a", *(f"{place}{number}" for number, (_, place) in enumerate(hops)), "b"]
    routes = [*(route for route, _ in hops), "mv {} {}"]
    call = " && ".join(route.format(*places[number:]) for number, route in enumerate(routes))
    assert not is_stopped(repo, "adds = '^'", call)
    assert is_stopped(repo, "adds = '^'", f"{call} && echo new >> b")
