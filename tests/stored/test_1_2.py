"""Users have what release 1.2 stored, so every later release must open it.

That release wrote `1.2/answers/`, when `answered.md` was its `AGENTS.md`. Never edit them.
"""

import shutil
from pathlib import Path

STORED = Path(__file__).with_name("1.2")


def test_an_agents_kept_answer_gives_its_draft(repo, run):
    shutil.copy(STORED / "answered.md", repo.root / "AGENTS.md")
    shutil.copytree(STORED / "answers", repo.root / ".git/memory-backlog/answers")
    assert [draft["name"] for draft in run("audit", "--json").json["drafts"]] == ["no-publish"]
