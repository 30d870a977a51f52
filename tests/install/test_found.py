from memory_backlog.install.found import hook_status


def test_with_no_hook_it_names_the_command_that_installs_one(repo):
    status = hook_status(repo.root)
    assert status.installed == []
    assert status.needed == ["no hook is installed, so no agent meets a guard; run `memory-backlog init`"]
    assert "init --global" in hook_status(None).needed[0]


def test_personal_guards_need_a_global_hook(repo, run):
    run("init")
    assert hook_status(repo.root).needed == []
    assert "init --global" in hook_status(repo.root, personal=True).needed[0]


def test_a_global_hook_is_enough_for_a_repositorys_guards(repo, home, run):
    run("init", "--global")
    status = hook_status(repo.root)
    assert status.installed == [f"Claude Code, for you in every folder ({home}/.claude/settings.json)"]
    assert status.needed == []


def test_it_says_what_an_agent_still_needs(run):
    run("init", "--global", "--agent", "codex")
    [needed] = hook_status(None).needed
    assert needed.startswith("in Codex, trust the hook")
