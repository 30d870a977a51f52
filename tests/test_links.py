import pytest

from memory_backlog.errors import FileError
from memory_backlog.links import follow


def link(repo, path, target):
    (repo.root / path).parent.mkdir(parents=True, exist_ok=True)
    (repo.root / path).symlink_to(target)


@pytest.mark.parametrize("target", ["../home", "/dev", ".git", ".git/hooks", "docs/../../home"])
def test_a_committed_link_never_leads_out_of_the_working_tree(repo, target):
    link(repo, "out", target)
    repo.push()
    with pytest.raises(FileError, match="out is a committed link"):
        follow(repo.root, "out/new/file")


def test_a_committed_link_cannot_leave_by_way_of_another(repo):
    link(repo, "first", "docs/second")
    repo.push()
    link(repo, "docs/second", "../../home")
    with pytest.raises(FileError, match="first is a committed link"):
        follow(repo.root, "first")


def test_an_untracked_link_may_lead_anywhere(repo, home):
    link(repo, ".claude", home)
    assert follow(repo.root, ".claude/settings.json") == str(home / "settings.json")


def test_a_committed_link_may_lead_to_another_place_inside(repo):
    link(repo, "pages/wiki", "../docs/wiki")
    repo.push()
    assert follow(repo.root, "pages/wiki/a.md") == str(repo.root / "docs/wiki/a.md")


def test_a_circle_of_links_is_an_error(repo):
    link(repo, "a", "b")
    link(repo, "b", "a")
    with pytest.raises(FileError, match="circle"):
        follow(repo.root, "a")
