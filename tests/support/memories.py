"""A project's memory folder, and the events that Claude Code sends about it."""

import json
import re
from pathlib import Path


def memory(body="Fold fixup commits in.\n", name="Squash fixups", kind="feedback"):
    return f"---\nname: {name}\ndescription: Reviewers read commit by commit\ntype: {kind}\n---\n{body}"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def usual_folder(root):
    return Path.home() / ".claude/projects" / re.sub("[^A-Za-z0-9]", "-", str(root)) / "memory"


def remember(file="feedback_squash.md", text=None, folder=None, **parts):
    """Saves a memory of the project in the current folder, unless `folder` says otherwise."""
    return write((folder or usual_folder(Path.cwd())) / file, memory(**parts) if text is None else text)


def set_personal(text):
    return write(Path.home() / ".config/memory-backlog/config.toml", text)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def write_event(path, cwd=None, tool="Write", **more):
    event = {"hook_event_name": "PostToolUse", "cwd": str(cwd or Path.cwd()), "tool_name": tool}
    return json.dumps(event | {"tool_input": {"file_path": str(path), **more}})
