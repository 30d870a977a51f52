"""The ids and addresses of conversations with an agent. Other UUIDs stay."""

from collections.abc import Iterator

from memory_backlog.redaction.model import SESSION_ID, SESSION_URL, Redaction, personal
from memory_backlog.redaction.scanning import line_before, regex

_UUID = r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?![\da-z])"
_BEFORE_UUID = (
    *("session", "conversation", "transcript", "resume", "claude -r"),
    *("sitzung", "sesión", "sessão", "сесси", "セッション", "会话", "會話", "세션"),
)
_TRANSCRIPT_FOLDERS = (".claude/", ".claude\\", "/claude-", "/claude/", ".codex/")
_NAMED_ID = r"session[ _-]?id[\"'`*]{0,3} ?[:=]?[ \"'`*]{1,4}((?=[a-z_-]{0,40}\d)[\w-]{8,}+)"
_PREFIXED_ID = r"\bsession_(?=[a-z]{0,30}\d)[a-z\d]{20,}+"
_SITES = (
    *("claude.ai/code/", "claude.ai/chat/", "claude.ai/share/", "claude.com/code/", "chatgpt.com/c/"),
    *("chatgpt.com/share/", "chatgpt.com/codex/tasks/", "chat.openai.com/c/", "chat.openai.com/share/"),
    *("gemini.google.com/app/", "gemini.google.com/share/", "g.co/gemini/share/", "jules.google.com/session/"),
    *("app.devin.ai/sessions/", "ampcode.com/threads/", "cursor.com/agents/", "opencode.ai/s/"),
)


def find_sessions(text: str, lowered: str) -> Iterator[Redaction]:
    for site in _SITES:
        if site in lowered:
            pattern = rf"(?:https?://)?(?:www\.)?{site}(?=[a-z_-]{{0,40}}\d|session_\w{{12}})[\w-]{{8,}}+"
            yield from (personal(*url.span(), SESSION_URL) for url in regex(pattern).finditer(lowered))
    if "session_" in lowered:
        yield from (personal(*found.span(), SESSION_ID) for found in regex(_PREFIXED_ID).finditer(lowered))
    if "session" in lowered and any(f"session{gap}id" in lowered for gap in ("", " ", "_", "-")):
        yield from (personal(*found.span(1), SESSION_ID) for found in regex(_NAMED_ID).finditer(lowered))
    if any(map(lowered.__contains__, (*_BEFORE_UUID, *_TRANSCRIPT_FOLDERS, ".jsonl"))):
        for uuid in regex(_UUID).finditer(lowered):
            if _is_session(lowered, *uuid.span()):
                yield personal(*uuid.span(), SESSION_ID)


def _is_session(lowered: str, start: int, end: int) -> bool:
    before = line_before(lowered, start, 300)
    return (
        lowered.startswith(".jsonl", end)
        or any(map(before[-40:].rpartition(". ")[2].__contains__, _BEFORE_UUID))
        or any(map(before.rpartition(" ")[2].__contains__, _TRANSCRIPT_FOLDERS))
    )
