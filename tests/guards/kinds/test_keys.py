"""Each key of each matcher."""

import re
from fnmatch import fnmatchcase

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from memory_backlog.errors import FileError
from memory_backlog.guards.activity import Activity, CommitMessage, FileWrite
from memory_backlog.guards.globs import fits
from tests.support.guards import breaches, guard, is_stopped

# The keys of a [[command]] matcher, the commands that it stops, and those that it allows.
COMMANDS = {
    'run = "git add"': (["/usr/bin/git -C . --no-pager add x"], ["git -C add status", "git log add", "Git add", "git"]),
    'run = ["pip3* install", "gh pr *"]': (["pip3.12 -q install x", "gh -R a/b pr list"], ["pip install", "gh pr"]),
    'run = "bin/release now"': (
        ["./bin/release now", "bash -ex bin/release now", "sudo sh ./bin/release -q now"],
        ["bash -n bin/release now", "bash lint.sh bin/release now", "bash -s bin/release now", "bash release now"],
    ),
    'run = "tool * deploy"': (["tool -v app deploy", "tool --env prod app deploy"], ["tool a b deploy"]),
    'run = "tool deploy"': (
        ["tool -v deploy", "tool -e prod deploy"],
        ["tool --env=prod a deploy", "tool -- a deploy"],
    ),
    'run = "kubectl delete"': (['kubectl "${flags[@]}" delete a'], ["kubectl $verb a", "kubectl get$a delete"]),
    'run = "docker buildx prune"\nwith = "-a"': (["docker -c prod buildx prune -fa"], ["docker buildx prune -f"]),
    'run = ["make test", "cargo test"]': (["make -j 4 CC=cc test", "cargo +nightly test"], ["make -C test all"]),
    'run = "git commit"\nwith = ["-n", "--force"]': (
        ["git commit -anm x", "git commit -m x -n", "git commit --force=yes"],
        ["git commit -m --force", "git commit -mn", "git commit -uno", "git commit -- -n", "git commit $flags"],
    ),
    'run = "git add"\nwith = [".", "-p", "add"]': (["git add -- .", "git add add"], ["git -p -C . add x"]),
    'run = "git checkout"\nwith = "--"': (["git checkout main -- a"], ["git checkout main"]),
    'run = "gh pr"\nwith = "--base main"': (
        ["gh pr create --base main", "gh pr create --base=main"],
        ["gh pr create --base next --head main", "gh pr create --title '--base main'", "gh pr create --base"],
    ),
    'run = "tool"\nwith = ["--env=prod*", "-n 5"]': (
        ["tool --env production", "tool --env=prod", "tool -n5", "tool -vn 5"],
        ["tool --env test prod", "tool -n 50"],
    ),
    'run = "git push"\nwith = "--force-with-lease=*"': (
        ["git push --force-with-lease=a"],
        ["git push --force-with-lease a"],
    ),
    'run = "tool"\nwith = ["-f", "-Werror"]': (["tool -rf", "tool -Werror"], ["tool --f", "tool -- -f", "tool -D=f"]),
    'run = ["go", "find", "terraform"]\nwith = ["-r", "-count"]': (
        ["go test -count=1"],
        ["go test -race", "find -print"],
    ),
    'run = "npm test"\nwith = "--watch"': (["npm test -- --watch"], ["npm test -- --watchAll"]),
    'run = "kubectl logs"\nwith = "web"': (["kubectl -n a logs -f web"], ["kubectl -n web logs a"]),
    'run = "gh pr create"\nwithout = ["--draft", "-d"]': (
        ["gh pr create", "gh pr create --title --draft", 'gh pr create -t "$title" --body="$(date)"'],
        ["gh pr create -fd", "gh pr create $FLAGS", "gh pr create --$flag", "ls | xargs gh pr create"],
    ),
    "run = \"psql\"\ntext = '(?i)^drop table'": (
        ["psql --command='DROP TABLE t'", "psql <<EOF\n$a;\ndrop table $t\nEOF", "echo drop table | sudo psql"],
        ["psql drop table", "psql; echo drop table", "echo drop table | sort | psql", 'psql -c "$sql"'],
    ),
    'run = "gh"\ntext = "secret"': (
        ["echo secret > b; gh pr create --body-file b", "echo secret > b; gh pr create -F b"],
        ["echo secret > b; gh pr create --body-file c"],
    ),
    'run = "pytest"\nunless = ["uv run", "python -m", "CI=*", "./bin/pytest", "--co"]': (
        ["pytest $flags", "uvx pytest", "CI=1 true; pytest", "uv run true && pytest", ".venv/bin/pytest"],
        ["sudo uv run --frozen sh -c pytest", "python3 -m pytest", "env CI=1 pytest", "bin/pytest", "pytest --co $a"],
    ),
    'run = "git add"\nunless = "[!-]*"': (["git add -A", "sudo git add -A $files"], ["git add -A src/$name"]),
    'run = "pip* install"\nunless = "pipx"': (["pip3 install a"], ["pipx install a"]),
    'run = "git"\nenv = ["HUSKY=0", "SKIP=*"]': (
        ["SKIP=$a git a", "export HUSKY=0; git a"],
        ["HUSKY=1 git a", "git SKIP=a"],
    ),
    'run = "./scripts/release"': (["scripts/release 1", "sudo ./scripts/release"], ["release", "a/scripts/release"]),
    "run = 'gh pr create'\nlacks = ['Closes #', 'Fixes #']": (
        ["gh pr create -b Hi", "echo Hi > b; gh pr create -F b"],
        ["gh pr create -b 'Fixes #1'", "gh pr create -b $text", "gh pr create -F b", "date | gh pr create -F -"],
    ),
    'run = "make"\npiped_to = ["tail", "*sh"]': (
        ["make | a | tail", "(a; make) |& sudo bash", "for a in b; do make; done | { tail; }", "sh -c make | tail"],
        ["tail | make", "make; a | tail", "make | grep tail", "a $(make) | tail", "a | (make; tail)", "make || tail"],
    ),
}


@pytest.mark.parametrize(("keys", "command"), [(keys, one) for keys, (stops, _) in COMMANDS.items() for one in stops])
def test_a_command_that_fits_every_key_is_stopped(keys, command):
    assert is_stopped(guard(f"[[command]]\n{keys}"), command)


@pytest.mark.parametrize(("keys", "command"), [(keys, one) for keys, (_, allows) in COMMANDS.items() for one in allows])
def test_a_near_miss_passes(keys, command):
    assert not is_stopped(guard(f"[[command]]\n{keys}"), command)


@pytest.mark.parametrize(("branch", "stopped"), [("release/1", True), ("main", True), ("main2", False), (None, False)])
def test_branch(branch, stopped):
    assert is_stopped(guard('[[command]]\nrun = "a"\nbranch = ["main", "release/*"]'), "a", branch) == stopped


@pytest.mark.parametrize(
    ("paths", "path", "stopped"),
    [
        (["*.py"], "src/deep/a.py", True),
        (["*.py"], "a.PY", False),
        (["/a.py"], "src/a.py", False),
        (["db/"], "app/db/old/1.sql", True),
        (["db/"], "db", False),
        (["src/**/*.py"], "src/a.py", True),
        (["[ab].p?"], "b.py", True),
        (["my notes/"], "my notes/a", True),
        (["src/", "!src/cli.py"], "src/cli.py", False),
        (["*.py", "!tests/", "tests/keep.py"], "tests/a.py", False),
        (["*.py", "!tests/", "tests/keep.py"], "tests/keep.py", True),
    ],
)
def test_paths(paths, path, stopped):
    found = breaches(guard(f"[[file]]\npaths = {paths}"), Activity(writes=[FileWrite(path, "change")]))
    assert bool(found) == stopped


@pytest.mark.parametrize(("on", "stopped"), [("create", False), ("change", True), ("delete", True)])
def test_on(on, stopped):
    frozen = guard('[[file]]\npaths = "*"\non = ["change", "delete"]')
    assert bool(breaches(frozen, Activity(writes=[FileWrite("a", on)]))) == stopped


def test_a_commit_matcher_gives_the_line_that_it_found():
    activity = Activity(messages=[CommitMessage("Fix it\r\n\r\nWIP\r\nMore\r\n")])
    assert [found.text for found in breaches(guard("[[commit]]\ntext = '^WIP$'"), activity)] == ["WIP"]


@pytest.mark.parametrize(
    ("message", "stopped"),
    [
        *((text, True) for text in ("Work", "Merge the two parsers", "Revert the parser")),
        *(
            (text, False)
            for text in ("Work\n\nABC-1", "Merge tag 'v1'", "Merge a into b", 'Revert "Work"', "amend! Work")
        ),
    ],
)
def test_a_message_that_lacks_something_is_stopped_unless_git_wrote_it(message, stopped):
    assert bool(breaches(guard("[[commit]]\nlacks = 'ABC-'"), Activity(messages=[CommitMessage(message)]))) == stopped


@pytest.mark.parametrize(
    ("pattern", "command", "stopped"),
    [
        ("ABC-", "git commit -s -m Work", True),
        ("ABC-", 'git commit -s -m "Work on $ticket"', False),
        ("^Signed-off-by: .+ <.+@example.com>", "git commit -s -m Work", False),
        ("^Signed-off-by: .+ <.+@example.com>", "git commit -m Work", True),
    ],
)
def test_a_sign_off_can_supply_only_a_sign_off(pattern, command, stopped):
    assert is_stopped(guard(f"[[commit]]\nlacks = '{pattern}'"), command) == stopped


@pytest.mark.parametrize(("changed", "stopped"), [({"api"}, True), ({"api", "docs/a.md"}, False), (None, False)])
def test_unless_changed_needs_a_whole_change(changed, stopped):
    together = guard('[[file]]\npaths = "api"\nunless_changed = "docs/"')
    assert bool(breaches(together, Activity(writes=[FileWrite("api", "change")], changed=changed))) == stopped


def test_a_subject_that_git_has_yet_to_write_is_not_judged():
    assert not is_stopped(guard("[[commit]]\ntext = '\\A(?!fix)'"), "git commit --amend --trailer A:b")


@given(st.text("ab*?[]!-", max_size=7), st.text("ab*!-", max_size=4))
def test_globs_agree_with_fnmatch(glob, word):
    assert fits(glob, word) == fnmatchcase(word, glob)


_PIECES = ["a", "B", " ", "\\.", "\\b", "\\s*", "\\w", "^", "$", "?", "*", "+", "{0}", "|", ".", "(a)", "[ab]", "(?!a)"]
_PIECES += ["é", "\\u00e9", "\\u0061", "[é-\\U0001F600]", "[^é]", "[a-é]"]


@given(st.sampled_from(["", "(?i)", "(?x)"]), st.lists(st.sampled_from(_PIECES), min_size=1), st.text("aAbB. é"))
def test_the_quick_look_for_a_clue_never_hides_a_match(flags, pieces, line):
    source = flags + "".join(pieces)
    try:
        one = guard(f"[[file]]\nadds = '{source}'")
    except FileError:
        assume(False)
    found = breaches(one, Activity(writes=[FileWrite("a", "change", [(1, line)])]))
    assert bool(found) == bool(re.search(source, line))
