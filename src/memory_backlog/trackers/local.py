"""Issues as Markdown files in the repository, for use with no account. People close one by editing its `state`."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from memory_backlog import files, links
from memory_backlog.errors import FileError
from memory_backlog.git.checkout import commit_of
from memory_backlog.git.command import Git
from memory_backlog.mirror.entry import IssueId, issue_number
from memory_backlog.mirror.header import Header, read_header
from memory_backlog.mirror.reading import shown, tidy
from memory_backlog.planning import markers
from memory_backlog.planning.issue import PAUSE_LABEL, Close, Fate, Issue, Labels, NewIssue, Reason, Thread
from memory_backlog.planning.tracker import Denied, Site

ISSUES_DIR = ".memory-backlog/issues"

_NAME = re.compile("local-[1-9][0-9]*")
_CLOSE_KEYS = ("closed_at", "state_reason", "fixed_in")
_REASONS = {reason.replace("_", ""): reason for reason in Reason} | {"wontfix": Reason.NOT_PLANNED}


def issues_folder(root: Path) -> Path:
    """The real folder, which a link may put elsewhere."""
    try:
        return Path(links.follow(root, ISSUES_DIR))
    except FileError as error:
        raise Denied(error.at(ISSUES_DIR)) from None


def issue_files(folder: Path) -> list[Path]:
    return [path for path in folder.glob("local-*.md") if _NAME.fullmatch(path.stem)]


class LocalTracker:
    def __init__(self, root: Path, labels: Labels, clock: Callable[[], datetime], read_only: bool = False) -> None:
        self._root = root
        self._labels = labels
        self._clock = clock
        self._read_only = read_only
        self._highest_named = 0
        """A deleted issue's number must not be used again while a mirror names it."""

    def site(self) -> Site:
        return Site(self._root.name)

    def pauses(self) -> list[IssueId]:
        suspects = [issue for issue in self._ids() if PAUSE_LABEL.encode() in self._bytes(issue).lower()]
        return [issue.id for issue in map(self._read, suspects) if issue.is_open and PAUSE_LABEL in issue.labels]

    def labelled(self) -> list[Issue]:
        issues = [self._read(issue) for issue in self._ids()]  # all are read before any is stamped
        for issue in issues if not self._read_only else ():
            if stamps := self._stamps(self._header(issue.id)):
                self._edit(issue.id, stamps)
        return [issue for issue in issues if issue.labels & {self._labels.backlog.lower(), self._labels.stuck.lower()}]

    def newest(self) -> list[IssueId]:
        return self._ids()[-20:]

    def authored(self) -> list[IssueId]:
        return [issue for issue in self._ids() if markers.has_marker(tidy(self._header(issue).body))]

    def look_up(self, ids: Collection[IssueId], *, open_only: bool = False) -> list[Issue]:
        local = [issue for issue in ids if isinstance(issue, str)]
        self._highest_named = max([self._highest_named, *map(issue_number, local)])
        return [self._read(issue) for issue in local if self._path(issue).exists()]

    def fate(self, issue: IssueId) -> Fate:
        return Fate.DELETED if isinstance(issue, str) else Fate.UNKNOWN

    def mentions(self, ids: Collection[IssueId]) -> dict[IssueId, list[str]]:
        return {}

    def thread(self, issue: IssueId) -> Thread:
        header, found = self._header(issue), self._read(issue)
        comment = header.get("comment")
        return Thread(tidy(header.body), found.is_open, found.reopened_at is not None, (comment,) if comment else ())

    def missing_labels(self, names: Collection[str]) -> list[str]:
        return []

    def create_label(self, name: str, colour: str, description: str) -> None:
        """A local label is only a word in a file."""

    def create(self, new: NewIssue) -> Issue:
        import frontmatter  # not at the top, where every tick on GitHub would pay for it

        issue = f"local-{max([self._highest_named, *map(issue_number, self._ids())]) + 1}"
        post = frontmatter.Post(new.body, title=new.title, state="open", state_reason=None, fixed_in=None)
        post.metadata |= {"labels": list(new.labels), "created_at": self._now(), "closed_at": None}
        files.write_text(self._path(issue), frontmatter.dumps(post, sort_keys=False, width=10_000) + "\n")
        return self._read(issue)

    def comment(self, issue: IssueId, text: str) -> None:
        self._edit(issue, {"comment": text})

    def update(self, issue: IssueId, body: str, close_as: Reason | None = None) -> None:
        closing = {"state": "closed", "state_reason": close_as.value, "closed_at": self._now()} if close_as else {}
        header = self._header(issue)
        rest = f"\n{body}\n".replace("\n", header.newline)
        files.write_text(
            self._path(issue), header._replace(text=header.text[: header.body_start] + rest).with_values(closing)
        )

    def remove_label(self, issue: IssueId, name: str) -> None:
        header = self._header(issue)
        field = header.fields["labels"]
        kept = ", ".join(label for label in _labels(header) if label.lower() != name.lower())
        files.write_text(self._path(issue), f"{header.text[: field.colon_end]} [{kept}]{header.text[field.end :]}")

    def _ids(self) -> list[IssueId]:
        return sorted((path.stem for path in issue_files(self._folder)), key=issue_number)

    @cached_property
    def _folder(self) -> Path:
        return issues_folder(self._root)

    def _path(self, issue: IssueId) -> Path:
        """An issue is never a link: the tick would edit and commit whatever file that leads to."""
        if (path := self._folder / f"{issue}.md").is_symlink():
            raise Denied(f"{ISSUES_DIR}/{issue}.md is a link; replace it with a file, or remove it")
        return path

    def _bytes(self, issue: IssueId) -> bytes:
        try:
            return files.read_bytes(self._path(issue))
        except FileError as error:
            raise Denied(error.at(f"{ISSUES_DIR}/{issue}.md")) from None

    def _now(self) -> str:
        return self._clock().isoformat(timespec="seconds").replace("+00:00", "Z")

    def _edit(self, issue: IssueId, values: Mapping[str, str | None]) -> None:
        files.write_text(self._path(issue), self._header(issue).with_values(values))

    def _header(self, issue: IssueId) -> Header:
        try:
            if header := read_header(files.decode(self._bytes(issue))):
                return header
            raise FileError("no frontmatter (restore the file from git)", 1)
        except FileError as error:
            raise Denied(error.at(f"{ISSUES_DIR}/{issue}.md")) from None

    def _stamps(self, header: Header) -> dict[str, str | None]:
        """The time that an edit of `state` left out. A reopening also puts the close aside, so it is used once."""
        if not _is_open(header):
            return {} if header.get("closed_at") else {"closed_at": self._now()}
        if not header.get("closed_at"):
            return {}
        put_aside = {f"last_{key}": header.get(key) for key in _CLOSE_KEYS}
        return dict.fromkeys(_CLOSE_KEYS) | put_aside | {"reopened_at": self._now()}

    def _read(self, issue: IssueId) -> Issue:
        header, path = self._header(issue), f"{ISSUES_DIR}/{issue}.md"
        try:
            if stamps := self._stamps(header):
                header = read_header(header.with_values(stamps)) or header
            is_open, labels = _is_open(header), frozenset(map(str.lower, _labels(header)))
            reopened = _time(header, "reopened_at")
            title, number = header.get("title") or "", issue_number(issue)
            return Issue(
                id=issue,
                url=path,
                created_at=_time(header, "created_at") or datetime.fromtimestamp(0, UTC),
                is_open=is_open,
                marks=markers.recognise(number, title, tidy(header.body), labels, True, self._labels),
                labels=labels,
                close=_close(header, "last_" if is_open else ""),
                breaks=((_time(header, "last_closed_at") or reopened, reopened),) if reopened else (),
            )
        except FileError as error:
            raise Denied(error.at(path)) from None


def _is_open(header: Header) -> bool:
    state = header.get("state") or ""
    if state.lower() not in ("open", "closed"):
        raise FileError(f"unknown state{shown(state)} (use open or closed)", header.line("state"))
    return state.lower() == "open"


def _close(header: Header, prefix: str) -> Close | None:
    if not (at := _time(header, f"{prefix}closed_at")):
        return None
    written = header.get(f"{prefix}state_reason") or Reason.COMPLETED
    if not (reason := _REASONS.get(re.sub("[-_ ']", "", written.lower()))):
        cause = f"unknown state_reason{shown(written)} (use completed, not_planned or duplicate)"
        raise FileError(cause, header.line(f"{prefix}state_reason"))
    return Close(at, reason, by="hand", fixed_in=header.get(f"{prefix}fixed_in"))


def _time(header: Header, key: str) -> datetime | None:
    if not (written := header.get(key)):
        return None
    try:
        time = datetime.fromisoformat(written)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise FileError(f"{key} is not a time (write one like 2026-01-31T09:00:00Z)", header.line(key)) from None


def _labels(header: Header) -> list[str]:
    """From a list of either YAML style. No label holds a comma."""
    field = header.fields.get("labels")
    written = header.text[field.start : field.end].strip("[]") if field else ""
    items = (item.strip().removeprefix("- ").strip("'\" ") for item in re.split("[,\n]", written))
    return [item for item in items if item]


@dataclass(frozen=True, slots=True)
class LocalHost:
    """The Host port with no server: git alone answers, and there are no pull requests or permissions."""

    git: Git

    def merged(self, numbers: Collection[int]) -> None:
        return None

    def commits_on(self, branch: str, shas: Collection[str]) -> set[str]:
        if not (head := commit_of(self.git, f"refs/heads/{branch}")):
            return set()
        asked = "".join(f"{sha}^{{commit}}\n" for sha in shas).encode()
        answers = self.git("cat-file", "--batch-check=%(objectname)", stdin=asked).splitlines()
        commits = {sha: commit for sha, commit in zip(shas, answers, strict=True) if " " not in commit}
        elsewhere = set(
            self.git("rev-list", "--stdin", stdin="\n".join([f"^{head}", *commits.values()]).encode()).split()
        )
        return {sha for sha, commit in commits.items() if commit not in elsewhere}

    def may_label(self) -> bool:
        return True

    def is_protected(self, branch: str) -> bool:
        return False
