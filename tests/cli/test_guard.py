"""`guard new`, `test`, `list` and `try`"""

import pytest

from memory_backlog.guards.guard import guard_path
from memory_backlog.guards.recipes import recipe_text


def edit(repo, name, old, new):
    file = repo.root / guard_path(name)
    file.write_text(file.read_text().replace(old, new))


def test_a_guard_from_a_recipe_passes(repo, run):
    assert guard_path("a") in run("guard", "new", "a", "--recipe", "no-force-push").out
    assert run("guard", "test").out == "1 guard passed.\n"


def test_a_skeleton_does_not_pass_until_it_is_filled_in(repo, run):
    run("guard", "new", "a")
    assert f"{guard_path('a')}: the guard has no message" in run("guard", "test", code=1).out


def test_a_guard_is_never_overwritten(repo, run):
    run("guard", "new", "a", "--recipe", "uv-only")
    assert "exists already" in run("guard", "new", "a", code=1).err
    assert (repo.root / guard_path("a")).read_text() == recipe_text("uv-only")


@pytest.mark.parametrize("name", ["../a", "a/b", "a\\b", ".a", "", "a\nb"])
def test_a_name_stays_in_the_folder_of_guards(repo, run, name):
    assert "cannot name a guard" in run("guard", "new", name, code=2).err
    assert not (repo.root / ".memory-backlog").exists()


def test_an_unknown_recipe_lists_the_recipes(repo, run):
    assert "no-emoji, no-force-push" in run("guard", "new", "a", "--recipe", "../skeleton", code=2).err


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"+*", ', "", 'it does not stop "git push origin +main", which is in stops'),
        ('"--force"', '"--force*"', 'it stops "git push --force-with-lease", which is in allows'),
        ("allows =", "# allows =", "it has no example in allows"),
        ("stops = [", "stops = [{ path = 'a' }, ", 'it does not stop { path = "a" }'),
        ("[examples]", '[[command]]\nrun = "gti"\n[examples]', "[[command]] number 2 matches no example in stops"),
    ],
)
def test_each_wrong_example_is_named(repo, run, old, new, fault):
    run("guard", "new", "a", "--recipe", "no-force-push")
    edit(repo, "a", old, new)
    assert f"{guard_path('a')}: {fault}" in run("guard", "test", code=1).out


def test_only_the_named_guards_are_tested(repo, run):
    run("guard", "new", "draft")
    run("guard", "new", "pushing", "--recipe", "no-force-push")
    assert run("guard", "test", "pushing").out == "1 guard passed.\n"
    assert "did you mean pushing?" in run("guard", "test", "pushng", code=2).err


def test_with_no_guards_it_says_how_to_make_one(repo, run):
    assert "guard new" in run("guard", "test").out


@pytest.mark.parametrize(
    ("typed", "part"),
    [
        ("npm test", "npm test -- a.js"),
        ("python -m pytest", "python -m pytest -k a"),
        ('uv run pytest -m "not slow"', "uv run pytest"),
        ("npm test -- --run", "npm test -- a.js"),
        ("pnpm --filter web test", "pnpm --filter api test"),
        ("tox -e py", "tox -e lint"),
        ("uv run --frozen pytest", "pytest"),
        ("go test ./...", "go test ./a"),
        ("./scripts/check", "./scripts/check a"),
    ],
)
def test_a_steps_recipe_takes_the_projects_command(repo, run, typed, part):
    assert "Upgrade it to 1.2" in run("guard", "new", "a", "--recipe", "test-first", "--run", typed).out
    repo.write("a.py", "")
    run("guard", "try", f"{typed} && git commit")
    run("guard", "try", f"{part} && git commit", code=1)


@pytest.mark.parametrize("flags", [["--recipe=test-first"], ["--recipe=test-first", "--run=a && b"], ["--run=a"]])
def test_a_step_with_no_one_command_is_not_written(repo, run, flags):
    run("guard", "new", "a", *flags, code=2)
    assert not (repo.root / ".memory-backlog").exists()


def test_a_guard_that_1_1_can_read_needs_no_upgrade(repo, run):
    assert "Upgrade" not in run("guard", "new", "a", "--recipe", "no-co-author").out


def test_a_personal_guard_needs_no_checkout_and_leaves_no_file_in_one(repo, home, run, monkeypatch):
    assert "init --global" in run("guard", "new", "a", "--personal", "--recipe", "uv-only").out
    assert repo.is_clean
    assert "off here, as there is no uv.lock" in run("guard", "list").out
    monkeypatch.chdir(home)
    assert run("guard", "test").out == "1 guard passed.\n"


def test_the_list_has_each_guards_state_and_hits(repo, run, send):
    run("guard", "new", "good", "--recipe", "no-force-push")
    run("guard", "new", "unfinished")
    send("git push -f")
    assert run("guard", "list", "--json").json["guards"] == [
        {"name": "good", "path": guard_path("good"), "personal": False, "action": "deny", "passes": True, "hits": 1},
        {
            "name": "unfinished",
            "path": guard_path("unfinished"),
            "personal": False,
            "action": None,
            "passes": False,
            "hits": 0,
        },
    ]


def test_a_trial_says_why_and_records_nothing(repo, home, run):
    run("guard", "new", "a", "--recipe", "test-first", "--run", "make test")
    run("guard", "new", "b", "--recipe", "no-force-push", "--personal")
    repo.write("a.py", "")
    said = run("guard", "try", "git push -f", code=1).out
    assert "`make test` has not passed" in said
    assert "personal guard b" in said
    assert not (repo.root / ".git/memory-backlog").exists()
    assert not (home / ".local").exists()
