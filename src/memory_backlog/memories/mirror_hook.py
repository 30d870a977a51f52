"""What Claude Code calls. It runs on every edit, so an ordinary one is turned away before even `json` is imported."""

import sys

_HEAD = 1 << 16


def run(arguments: list[str]) -> int:
    """Always 0: any other status would disturb the agent's write."""
    try:
        raw = sys.stdin.buffer.read()
        if _may_concern_us(raw):
            from memory_backlog.memories.events import answer

            sys.stdout.write(answer(raw, is_global="--global" in arguments))
    except Exception as error:  # its text could quote the memory, so only its type is told
        message = f"memory-backlog: the hook failed ({type(error).__name__}); run `memory-backlog mirror`"
        sys.stdout.write(f'{{"systemMessage": "{message}"}}\n')
    return 0


def _may_concern_us(raw: bytes) -> bool:
    """Never wrongly says no. Quotes inside JSON strings are escaped, so a file's content cannot pass for a key."""
    if b'"SessionStart"' in raw:
        return True
    start = raw.find(b'"', raw.find(b'"file_path"') + len(b'"file_path"')) + 1
    path = raw[start : raw.find(b'"', start)]
    if b'"file_path"' not in raw or not path.endswith((b".md", b"\\")):
        return False
    if b"\\" in path or path.rpartition(b"/")[2].lower().startswith(b"feedback"):
        return True
    try:
        with open(path, "rb") as file:
            head = file.read(_HEAD)
    except FileNotFoundError:
        return not path.startswith(b"/")  # a relative path starts from the event's folder, not from ours
    except (OSError, ValueError):
        return True
    head = head.replace(b"\0", b"")  # a memory in UTF-16 cannot be mirrored, and the user should hear of that
    return head.lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith(b"---") and b"feedback" in head.lower()
