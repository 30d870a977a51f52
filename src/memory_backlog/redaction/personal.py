"""What points to a person without being a secret: email addresses, home folders and conversations with an agent."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from memory_backlog.redaction.model import EMAIL, HOME_FOLDER, SESSION_ID, SESSION_URL, Redaction, personal
from memory_backlog.redaction.scanning import line_before, regex, word_set

# Accented and Cyrillic letters belong to an address. CJK text merely touches one.
_LETTER = r"a-zA-Z\dÀ-ӿ"
_DOMAIN = rf"(?:@|%40)(?!v?\d+\.[\dx])((?:[{_LETTER}-]{{1,63}}+\.){{1,8}}([a-zA-Z]{{2,24}}+|рф))(?![a-zA-Z\d])"
_LOCAL_PART_REVERSED = rf"(?:[{_LETTER}_.+-]|'(?=[a-zA-Z])|\]tob\[)++"
_FILE_TYPES = word_set("""
    avif css gif html ico jpeg jpg js json jsx lock md mjs patch pdf png py service socket svg tgz timer toml ts tsx txt
    webp yaml yml
""")
_LOGIN_CONTEXT = r"(?:://[^\s/?]*|://\w*:(?!\d+/)\S*|\b(?:ssh|scp|sftp|mosh|ssh-copy-id)(?: +-\w+(?: +[^\s-]\S*)?)* +)$"

# Unlike the other patterns, those of home folders are not in ASCII mode: a name can be in any script.
_NAME = r"\w[\w.@'+~-]{0,63}"
_ASCII_NAME = r"[a-zA-Z\d_À-ɏ](?:[a-zA-Z\d_À-ɏ.-]{0,62}[a-zA-Z\dÀ-ɏ])?"
_WINDOWS = (
    r"(?:(?:\\\\\?\\)?(?<![a-z])[a-z](?::|%3a)|file:///[a-z]:|%(?:system|home)drive%|(?:/mnt|/cygdrive|(?<![\w/]))/[a-z])"
    r"[\\/]{1,4}(?:users|documents and settings)[\\/]{1,4}"
)
_WSL = r"[\\/]{2,4}wsl(?:\$|\.localhost)[\\/]{1,2}[\w.-]{1,40}[\\/]{1,2}home[\\/]{1,2}"
_MOUNT = r"(?:/(?:var|usr|export|data|nfs|mnt|net|gpfs|scratch|private|System/Volumes/Data|Volumes/[\w ]{1,30}))?"
# Not `src/pages/home/…`, `${BASE}/home/…` or `example.com/home/…`, but `-I/home/…` and `\n/home/…`.
_PATH_START = r"(?:(?<![a-zA-Z0-9_.~})\]@/-])|(?<=://)|(?<=\\[nrt])|(?<=\s-[a-zA-Z])|(?<=\s_)|(?<=://file))"
_UNIX = rf"{_PATH_START}{_MOUNT}\\?/(?:Users|home)\\?/"
_WORK_FOLDERS = "code|work|workspace|src|dev|repos|git|projects|Projects|Documents|Desktop|Developer|Downloads"
# A dot or a space in the name became a dash too. Only a well-known folder after it shows where such a name ends.
_DASH_ENCODED = (
    r"(?<![a-zA-Z0-9-])(?:[A-Za-z]--[Uu]sers|(?:-mnt-[a-z])?-Users|-home(?=-\w+-|-\w+/)|(?<=/)-home)-([a-zA-Z0-9]{1,64})"
    rf"(?:(?!-(?:{_WORK_FOLDERS})\b)-[a-zA-Z]{{1,30}}(?=-(?:{_WORK_FOLDERS})\b))?"
)
# The accounts of containers, CI and cloud images; shared folders; and the routes of web applications.
_NOT_PEOPLE = word_set("""
    admin administrator airflow app appuser azureuser builder bun circleci coder codespace containeradministrator debian
    deno deploy docker ec2 ec2-user git gitlab-runner gitpod jenkins jovyan linuxbrew nextjs nobody node nonroot pi
    postgres pptruser pwuser root runner runneradmin site travis ubuntu vagrant vcap vscode vsts www www-data
    all default public shared
    about dashboard feed index page profile settings
""")
_HTTP_METHODS = ("GET ", "POST ", "PUT ", "PATCH ", "DELETE ")
_FILE_ENDINGS = (".html", ".js", ".jsx", ".json", ".md", ".php", ".png", ".py", ".ts", ".tsx", ".vue")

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


def find_emails(text: str, allow: tuple[str, ...]) -> Iterator[Redaction]:
    if "@" not in text and "%40" not in text:
        return
    for domain in regex(_DOMAIN).finditer(text):
        local_part = _local_part(line_before(text, domain.start(), 64))
        start = domain.start() - len(local_part)
        if not local_part or not _is_address(text, start, local_part, domain):
            continue
        address = f"{local_part}@{domain[1]}".lower()
        if not any(fnmatchcase(address, glob.lower()) for glob in allow):
            yield personal(start, domain.end(), EMAIL)


def _local_part(before: str) -> str:
    match = regex(_LOCAL_PART_REVERSED).match(before[::-1])
    return match[0][::-1].lstrip("_.+-") if match else ""


def _is_address(text: str, start: int, local_part: str, domain: re.Match[str]) -> bool:
    if local_part == "git" or domain[2].lower() in _FILE_TYPES:
        return False
    if regex(r":[\w~.-]*/|\(\)").match(text[domain.end() : domain.end() + 60]):
        return False  # deploy@host.io:path/, or a call
    return not regex(_LOGIN_CONTEXT).search(line_before(text, start, 60))


def find_home_folders(text: str, lowered: str) -> Iterator[Redaction]:
    """On any system. Each becomes `~`, so that the rest of the path stays useful."""
    spans: list[tuple[int, int]] = []
    if any(map(lowered.__contains__, ("\\users", "/users/", "documents and settings"))):
        spans += _with_names(text, re.finditer(_WINDOWS, lowered), is_windows=True)
    if "wsl$" in lowered or "wsl.localhost" in lowered:
        spans += _with_names(text, re.finditer(_WSL, lowered), is_windows=False)
    if "/Users" in text or "/home" in text:
        spans += _with_names(text, re.finditer(_UNIX, text), is_windows=False)
    if "-users-" in lowered or "-home-" in lowered:
        spans += (folder.span() for folder in re.finditer(_DASH_ENCODED, text) if folder[1].lower() not in _NOT_PEOPLE)
    return (Redaction(start, end, HOME_FOLDER, "~", False) for start, end in spans)


def _with_names(text: str, parents: Iterator[re.Match[str]], *, is_windows: bool) -> Iterator[tuple[int, int]]:
    for parent in parents:
        name = _name(text[parent.end() : parent.end() + 100], is_windows)
        is_route = name.isdigit() or line_before(text, parent.start(), 7).endswith(_HTTP_METHODS)
        if name and not is_route and name.lower() not in _NOT_PEOPLE and not name.endswith(_FILE_ENDINGS):
            start = parent.start() + len("file://") * parent[0].startswith("file:")
            yield start, parent.end() + len(name)


def _name(rest: str, is_windows: bool) -> str:
    """The user's name at the start of the rest of a path."""
    if enclosed := re.match(rf"{_NAME}(?:(?: |\\ |%20){_NAME}){{0,3}}(?=/|\\(?! ))", rest):
        _, *others = enclosed[0].replace("\\ ", "_").split(" ")
        # In `/home/dana and src/x` the words after the name are prose.
        if not others or others[-1][0].isupper() or (is_windows and len(others) == 1):
            return enclosed[0]
    if not (last := re.match(_ASCII_NAME, rest) or re.match(r"\w{1,32}", rest)):
        return ""
    surname = re.match(r" (\w[\w-]{1,30})(?![\w:])", rest[last.end() :]) if last[0].istitle() else None
    return last[0] + surname[0] if surname and surname[1].istitle() else last[0]


def find_sessions(text: str, lowered: str) -> Iterator[Redaction]:
    """The ids and addresses of conversations. Other UUIDs stay."""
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
