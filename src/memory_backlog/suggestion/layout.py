"""What suggestions need to know about a repository, read from its tracked paths."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from memory_backlog.instruction_files import PLACES
from memory_backlog.suggestion.languages import LANGUAGES, Language

_FOREIGN_FOLDERS = frozenset({"node_modules", "vendor", "third_party", "fixtures", "testdata"})
_TEST_FOLDERS = frozenset({"test", "tests", "__tests__", "spec"})
_WORKFLOW_FOLDERS = frozenset({".github/workflows", ".forgejo/workflows", ".gitea/workflows"})
# A workflow is a place for a check only if it checks changes; a release or a nightly job does not.
_CHECKING_WORKFLOWS = ("ci", "check", "test", "lint", "quality", "pr", "pull", "build", "main")
_CHECKS_FOR_ANY_LANGUAGE = """.pre-commit-config.yaml lefthook.yml .husky .githooks .vale.ini .markdownlint.json
    .markdownlint.yaml commitlint.config.js commitlint.config.mjs .commitlintrc.json .gitlint"""


@dataclass(frozen=True)
class Layout:
    settings: frozenset[str]
    """The files at the root and in its dot folders, where tools and agents keep their configuration."""
    workflow: str | None
    """The workflow that checks changes."""
    extensions: frozenset[str]
    languages: tuple[Language, ...]
    """The languages of the repository's own code, most files first."""
    linters: Mapping[Language, str]
    test_folders: Mapping[Language, str]

    @classmethod
    def of(cls, paths: Iterable[str]) -> Self:
        """Read all tracked paths, relative and with forward slashes. Their order makes no difference."""
        folders: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            folder, _, name = path.rpartition("/")
            folders[folder].append(name)
        settings = frozenset(
            _join(folder, name) for folder, names in folders.items() if folder[:1] in ("", ".") for name in names
        )
        # Shallow folders first, so that the first find is the one that governs the most.
        own = {folder: folders[folder] for folder in sorted(filter(_is_own, folders), key=_by_depth)}
        counts = Counter(_extension(name) for names in own.values() for name in names)
        sizes = {language: sum(counts[each] for each in language.extensions.split()) for language in LANGUAGES}
        languages = tuple(sorted(filter(sizes.__getitem__, sizes), key=sizes.__getitem__, reverse=True))
        return cls(
            settings=settings,
            workflow=_workflow(settings),
            extensions=frozenset(counts),
            languages=languages,
            linters=_linters(own),
            test_folders=_test_folders(own),
        )

    @property
    def instruction_files(self) -> list[str]:
        """The files and folders from which agents load their instructions."""
        return self._existing(PLACES)

    @property
    def tool_settings(self) -> list[str]:
        """The files and folders that configure linters and git hooks."""
        return [*self.linters.values(), *self._existing(_CHECKS_FOR_ANY_LANGUAGE.split())]

    def _existing(self, paths: Iterable[str]) -> list[str]:
        return [path for path in paths if any(f"{file}/".startswith(f"{path}/") for file in self.settings)]


def _is_own(folder: str) -> bool:
    return "/." not in f"/{folder}" and _FOREIGN_FOLDERS.isdisjoint(folder.split("/"))


def _workflow(settings: frozenset[str]) -> str | None:
    names = {
        path: path.rpartition("/")[2].partition(".")[0].lower().replace("_", "-").split("-")[0].removesuffix("s")
        for path in sorted(settings, key=lambda path: (len(path), path))
        if path.rpartition("/")[0] in _WORKFLOW_FOLDERS and path.endswith((".yml", ".yaml"))
    }
    return next((path for wanted in _CHECKING_WORKFLOWS for path, name in names.items() if name == wanted), None)


def _linters(folders: Mapping[str, list[str]]) -> dict[Language, str]:
    language_of = {name: language for language in LANGUAGES for name in language.linters.split()}
    best_first = list(language_of)
    linters: dict[Language, str] = {}
    for folder, names in folders.items():
        for name in sorted(filter(language_of.__contains__, names), key=best_first.index):
            linters.setdefault(language_of[name], _join(folder, name))
    return linters


def _test_folders(folders: Mapping[str, list[str]]) -> dict[Language, str]:
    language_of = {extension: language for language in LANGUAGES for extension in language.extensions.split()}
    test_folders: dict[Language, str] = {}
    for folder, names in folders.items():
        if not _TEST_FOLDERS.isdisjoint(folder.lower().split("/")):
            for extension in language_of.keys() & map(_extension, names):
                test_folders.setdefault(language_of[extension], folder)
    return test_folders


def _by_depth(folder: str) -> tuple[int, str]:
    return folder.count("/"), folder


def _extension(name: str) -> str:
    return name.rpartition(".")[2] if "." in name else ""


def _join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name
