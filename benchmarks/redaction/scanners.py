"""Runs other people's secret scanners, offline and with their default rules."""

import json
import os
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

# Takes a folder, and returns the files in it that have a finding.
Scanner = Callable[[Path], list[str]]


class ScannerFailed(Exception):
    """A scanner gave no report, which must not pass for a report of nothing."""


def flagged(scanner: Scanner, texts: Sequence[str]) -> list[bool]:
    """Scan each text as a Markdown file of its own, so that no text lends context to another."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "notes")
        folder.mkdir()
        names = [f"{index}.md" for index in range(len(texts))]
        for name, text in zip(names, texts, strict=True):
            (folder / name).write_text(text + "\n", encoding="utf-8")
        found = {Path(file).name for file in scanner(folder)}
    return [name in found for name in names]


def _gitleaks(folder: Path) -> list[str]:
    report = folder.parent / "report.json"
    _run(folder, "gitleaks", "detect", "--no-git", "--exit-code=0", f"--report-path={report}")
    return [finding["File"] for finding in json.loads(report.read_bytes())]


def _detect_secrets(folder: Path) -> list[str]:
    report = _run(folder, "detect-secrets", "scan", "--all-files", "--no-verify")
    return list(json.loads(report)["results"])


def _run(folder: Path, *command: str) -> str:
    # GITLEAKS_CONFIG would replace the default rules. Outside UTF-8 mode, detect-secrets may skip non-English files.
    env = {name: value for name, value in os.environ.items() if not name.startswith("GITLEAKS_")} | {"PYTHONUTF8": "1"}
    result = subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8", check=False)
    if result.returncode:
        raise ScannerFailed(f"{command[0]} exited with {result.returncode}: {result.stderr.strip()}")
    return result.stdout


SCANNERS: dict[str, Scanner] = {"gitleaks": _gitleaks, "detect-secrets": _detect_secrets}
