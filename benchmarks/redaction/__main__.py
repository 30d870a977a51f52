"""The command: `python -m benchmarks.redaction`."""

import shutil
from pathlib import Path

import click

from . import report
from .cases import code_cases, credential_cases, harmless_cases
from .scanners import SCANNERS, ScannerFailed
from .scoring import Corpus, Score, score_redactor, score_scanner


@click.command()
@click.option("--seed", default=1, show_default=True, help="Chooses the secrets, and the note that each is put in.")
@click.option(
    "--memories",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Also count the .md files under this folder that raise a credential alarm.",
)
@click.option("--misses", is_flag=True, help="List the failing cases by category.")
def main(seed: int, memories: Path | None, misses: bool) -> None:
    """Compare memory-backlog's redaction with the secret scanners on PATH."""
    credentials = {"prose": credential_cases(seed), "code": code_cases(seed)}
    corpus = Corpus(credentials, harmless_cases(seed), _read_memories(memories) if memories else [])
    scores: dict[str, Score | None] = {"memory-backlog": score_redactor(corpus)}
    try:
        for name, scanner in SCANNERS.items():
            scores[name] = score_scanner(corpus, scanner) if shutil.which(name) else None
    except ScannerFailed as error:
        raise click.ClickException(str(error)) from error

    sections = [report.table(corpus, scores), report.LEGEND]
    if misses:
        sections.extend(report.misses(scores))
    click.echo("\n\n".join(sections))


def _read_memories(folder: Path) -> list[str]:
    files = [file for file in folder.rglob("*.md") if file.is_file()]
    if not files:
        raise click.BadParameter(f"no .md files under {folder}", param_hint="--memories")
    return [file.read_text(encoding="utf-8", errors="replace") for file in files]


if __name__ == "__main__":
    main()
