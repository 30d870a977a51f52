"""Guards and rules at every level, for the tests of verdicts and of `status`."""

TRAILERS = {"name": "No trailers", "description": "Never add Co-Authored-By lines to commit messages"}
GUARD = """message = "Don't force-push."

[[command]]
run = "git push"
with = "-f"

[examples]
stops = ["git push -f"]
allows = ["git push"]
"""
FAILING_GUARD = GUARD.replace('with = "-f"', 'with = "--tags"')


def write_guard(repo, name, text=GUARD):
    return repo.write(f".memory-backlog/guards/{name}.toml", text)


def draft_each_level(repo, run):
    """Writes mirrors with every kind of proof. Each slug begins with the level that its entry should have."""
    repo.write("tests/test_a.py", "def test_a(): ...\n")
    repo.write("Makefile", "all:\n")
    repo.write("docs/decisions/0001-first.md", "# First\n\nStatus: Accepted\n")
    repo.write("docs/decisions/0002-second.md", "# Second\n\nStatus: Proposed\n")
    (repo.root / "linked.py").symlink_to("tests/test_a.py")
    for name in ("guarded", "guarded-whatever-it-cites", "open-with-a-guard", "declined"):
        write_guard(repo, name)
    write_guard(repo, "broken-guard", FAILING_GUARD)
    proofs = {
        "guarded": ".memory-backlog/guards/guarded.toml",
        "guarded-whatever-it-cites": "gone.py",
        "cited-test": "tests/test_a.py::test_a",
        "cited-link": "linked.py::test_a",
        "cited-file": "Makefile",
        "cited-folder": "tests",
        "instructed-record": "ADR-1",
        "claimed": "trust me",
        "broken-guard": ".memory-backlog/guards/broken-guard.toml",
        "broken-test": "tests/test_a.py::test_b",
        "broken-path": "tests/gone",
        "broken-record": "docs/decisions/0002-second.md",
        "broken-line": "AGENTS.md::broken-line",
    }
    for slug, proof in proofs.items():
        repo.draft(slug, status="promoted", promoted_in=proof)
    repo.draft("declined", status="wontfix", wontfix_reason="Obsolete")
    for slug in ("open", "open-with-a-guard", "instructed-line"):
        repo.draft(slug)
    run("promote", "instructed-line", "--instruction")
