"""People's home folders, on any system. Each becomes `~`, so that the rest of the path stays useful."""

import re
from collections.abc import Iterator

from memory_backlog.redaction.model import HOME_FOLDER, Redaction
from memory_backlog.redaction.scanning import line_before, word_set

# Unlike the other patterns, these are not in ASCII mode: a name can be in any script.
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


def find_home_folders(text: str, lowered: str) -> Iterator[Redaction]:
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
