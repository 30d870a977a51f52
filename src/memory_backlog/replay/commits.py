"""Past commits as the guards see them. Only the files that a guard needs are read, or fetched in a partial clone."""

from collections.abc import Sequence

from memory_backlog.check.matches import ChangeJudge, Work
from memory_backlog.git.command import Git
from memory_backlog.git.diffs import Commit, FileDiff, commit_diffs, stored_blobs
from memory_backlog.git.partial import have_objects, promisor
from memory_backlog.guards.guard import Guard


def read_commits(git: Git, judge: ChangeJudge, commits: Sequence[Commit]) -> tuple[list[Work], list[Guard]]:
    """What each commit did, and the guards that cannot be applied, as the clone lacks what they need."""
    changes: dict[str, list[FileDiff]] = {}
    blind = judge.file_guards
    if blind and _have_trees(git, commits):
        changes = commit_diffs(git, commits)
        if commits and not changes and git("rev-parse", "--is-shallow-repository") == "true":
            return _works(commits, changes), blind
        # Only the texts tell a move from a new file.
        moving = [commit for commit in commits if _may_move(changes.get(commit.sha, []), judge)]
        needed = [diff for diffs in changes.values() for diff in diffs if judge.reads(diff)]
        needed += [diff for commit in moving for diff in changes[commit.sha] if diff.on != "change"]
        if have_objects(git, stored_blobs(needed)):
            changes, blind = changes | commit_diffs(git, moving, find_moves=True), []
        else:
            blind = [guard for guard in blind if guard.reads("lines")]
    return _works(commits, changes), blind


def _works(commits: Sequence[Commit], changes: dict[str, list[FileDiff]]) -> list[Work]:
    return [Work(one.parent, {one.sha: one.message}, changes.get(one.sha, [])) for one in commits]


def _may_move(diffs: Sequence[FileDiff], judge: ChangeJudge) -> bool:
    return any(diff.on == "delete" for diff in diffs) and any(one.on == "create" and judge.reads(one) for one in diffs)


def _have_trees(git: Git, commits: Sequence[Commit]) -> bool:
    if not commits or not promisor(git):
        return True
    ends = "".join(f"{commit.sha}\n{commit.sha}^@\n" for commit in commits)
    listing = git("log", "--no-walk", "--no-show-signature", "--format=%T", "--stdin", stdin=ends.encode())
    return have_objects(git, listing.split())
