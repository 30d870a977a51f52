from memory_backlog.guards.guard import guard_path

RULE = {"name": "Deploying", "description": "Never run `make deploy`"}


def written(repo, name):
    return (repo.root / guard_path(name)).read_text()


def test_a_mirrors_guard_is_the_draft_that_status_shows(repo, run):
    repo.draft("deploying", **RULE)
    [entry] = run("status", "--offline", "--json").json["entries"]
    assert "Never run `make deploy`" in run("guard", "new", "deploying").out
    assert written(repo, "deploying") == entry["draft"]
    run("promote", "deploying", "--guard")
    assert "0 errors, 0 warnings" in run("check").out


def test_a_mirror_whose_kind_asks_for_a_test_gets_a_skeleton(repo, run):
    repo.draft("deploying", kind="test", **RULE)
    assert "fill it in" in run("guard", "new", "deploying").out


def test_a_recipe_that_is_named_wins_over_the_draft(repo, run):
    repo.draft("deploying", **RULE)
    run("guard", "new", "deploying", "--recipe", "no-force-push")
    assert "git push" in written(repo, "deploying")


def test_a_personal_guard_is_the_mirrors_draft_for_where_it_applies(repo, run):
    repo.draft("tools", name="Tools", description="Always use uv")
    run("guard", "new", "tools", "--personal")
    run("guard", "try", "pip install rich")
    (repo.root / "uv.lock").touch()
    assert "personal guard tools" in run("guard", "try", "pip install rich", code=1).out


def test_a_mirrors_other_drafts_are_pointed_out(repo, run):
    repo.draft("deploying", body="Never run `git stash`.\n", **RULE)
    assert "/deploying.md --write" in run("guard", "new", "deploying").out
