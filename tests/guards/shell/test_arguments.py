"""An option is one option however it is spelled, and `--help` runs nothing."""

import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory_backlog.guards.disk import NoDisk
from memory_backlog.guards.shell.arguments import Arguments
from memory_backlog.guards.shell.full_rows import FULL_ROWS
from memory_backlog.guards.shell.options import ROWS, definitions
from memory_backlog.guards.shell.walk import read_call
from tests.support.guards import ROOT, guard, is_stopped

OPTIONS = [(row, *one) for row in ROWS for one in sorted(set(definitions(row).values()))]

# The keys of a [[command]] matcher, the commands that it stops, and those that it allows.
COMMANDS = {
    'run = "gh pr *"\nwith = "--label size:*"': (
        ["gh pr create -l size:M", "gh pr new -dlsize:M", "gh pr list --label=size:M"],
        ["gh pr create -l bug", "gh pr create --lab size:M"],
    ),
    'run = "git push"\nwith = "--force"': (
        ["git push -uf", "git $options push -f", "git push --no-force -f"],
        ["git push --force-w", "git push --forc", "git push -f --no-force"],
    ),
    'run = "git push"\nwith = "--force-with-lease"': (["git push origin --force-w=a"], ["git push --force"]),
    'run = "git commit"\nwith = "-n"': (
        ["git commit --no-veri", "git commit --verify --no-verify"],
        ["git commit --no-ver", "git commit -n --verif", "git commit --mess --no-verify"],
    ),
    'run = "git commit"\nwith = "--no-edit"': (["git commit --no-ed"], ["git commit --ed"]),
    'run = "git branch"\nwith = "-D"': (["git branch -fd a", "git branch --del --force a"], ["git branch -d a"]),
    'run = "git branch"\nwith = "--merged"': (["git branch --merged a --no-merged b"], ["git branch --no-merged b"]),
    'run = "git log"\nwith = "--patch"': (["git log -p"], ["git -p log", "git log --pat"]),
    'run = "git push"\nwithout = "--dry-run"': (["git push -n --no-dry-run"], ["git push -n", "git push --dry"]),
    'run = "rm"\nwith = "-*r*"': (["rm -fr a"], ["rm -f a"]),
    'run = "rm"\nwith = "--rec*"': (["rm -R a"], ["rm -f a"]),
    'run = "terraform apply"\nwith = "-auto-approve"': (
        ["terraform --var a apply --auto-approve"],
        ["terraform apply"],
    ),
    'run = "docker compose *"\nwith = "--force"': (["docker compose rm -f"], ["docker compose -f a.yml logs -f"]),
    'run = "uv run"\nwith = "--python"': (["uv run -p 3.12 pytest"], ["uv run pytest -p xdist"]),
    'run = "uv run pytest"\nwith = "--exitfirst"': (["uv run pytest -x"], ["uv run pytest -kx"]),
    'run = "make lint test"': (["make test docs lint"], ["make test", "make -C lint test"]),
    'run = "make test"\nwithout = "--dry-run"': (["make lint test"], ["make -n test", "make --recon test"]),
    # Help
    'run = ["git", "gh", "docker", "psql", "python", "find", "tool"]': (
        [
            "git commit -m --help",
            "git rm -- --help",
            "git grep -h a",
            "git bisect run ./try -h",
            "gh auth login -h example.com",
            "docker run -h box image",
            "docker exec box ls --help",
            "psql -h box",
            "python deploy.py --help",
            "python -m tool -h box",
            "find . -exec ls --help ';'",
            "tool --help",
        ],
        ["git push -h", "git --help push", "git lfs -h", "gh pr create -h", "docker run --help", "python -m pip -h"],
    ),
    'run = ["sudo", "npm run", "yarn"]': (
        ["sudo git push --help", "npm run deploy -- --help", "yarn deploy --help"],
        ["sudo --help", "npm run --help", "yarn add -h"],
    ),
    'run = "uv run pytest"': (["uv run pytest"], ["uv run pytest --help", "uv run --help pytest"]),
    'run = "git"\nwith = ["--help", "-f"]': (["git push --help", "git push -h"], ["git push"]),
    'run = "git"\ntext = "--help"': (["git push --help"], ["git push"]),
}


@pytest.mark.parametrize("keys", COMMANDS)
def test_a_guard_means_the_option_and_not_its_spelling(keys):
    stops, allows = COMMANDS[keys]
    assert [one for one in stops + allows if is_stopped(guard(f"[[command]]\n{keys}"), one)] == stops


@st.composite
def spelled(draw):
    """An option of the table, and the words of a command that gives it in one of the ways that its program takes."""
    row, spellings, mark = draw(st.sampled_from(OPTIONS))
    name = draw(st.sampled_from([one for one in spellings if definitions(row)[one][0] == spellings]))
    if row in FULL_ROWS and name.startswith("--") and name != "--help":
        others = [one for one in definitions(row) if one not in spellings and one.startswith("--")]
        others += [f"--no-{one[2:]}".replace("no-no-", "") for one in (*others, *spellings)]
        starts = [name[:end] for end in range(3, len(name))]
        name = draw(st.sampled_from([name, *(one for one in starts if not any(x.startswith(one) for x in others))]))
    joined = f"{name}=value" if len(name) > 2 or row in ("find", "go") else f"{name}value"
    ways = {"": [[name]], "?": [[joined]], "=": [[joined], [name, "value"]]}[mark]
    return row, spellings, mark, draw(st.sampled_from(ways))


@given(spelled())
def test_the_spellings_of_an_option_agree(case):
    row, spellings, mark, words = case
    program, *subcommands = row.split()
    arguments = Arguments(program, [*subcommands, *words])
    taken = arguments.positions_of(subcommands)
    assert [operand.word for operand in arguments.operands] == subcommands
    for name in spellings:
        assert arguments.has(f"{name} value" if mark else name, taken)
        assert arguments.values(name) == (["value"] if mark else [])


@pytest.mark.parametrize("row", ROWS)
def test_a_row_gives_a_spelling_to_one_option(row):
    names = [name for entry in ROWS[row].split() for name in entry.rstrip("=?").split(",")]
    assert all(name.startswith("-") for name in names)
    assert len(names) == len(set(names))


@pytest.mark.parametrize("subcommand", ["add", "branch", "checkout", "clean", "commit", "push", "reset", "restore"])
def test_a_full_row_agrees_with_git_on_which_options_take_a_value(subcommand, tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    listed = subprocess.check_output(["git", subcommand, "--git-completion-helper"], cwd=tmp_path, text=True).split()
    known = definitions(f"git {subcommand}")
    valued = [name[:-1] for name in listed if name.endswith("=") and name[:-1] in known]
    assert [name for name in valued if not known[name][1]] == []
    assert len([name for name in listed if name.rstrip("=") in known]) > 2


@pytest.mark.parametrize("command", ["rm --help a", "echo a | tee --help b", "git rm -h a", "git commit -m a --help"])
def test_help_writes_no_file_and_no_message(command):
    activity = read_call(command, ROOT, NoDisk())
    assert not activity.writes
    assert not activity.messages
