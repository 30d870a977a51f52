"""Measures enforcement profiles against labelled memories.

    python benchmarks/kinds.py LABELS.tsv [--language en]

The file has the columns `file` (relative to it), `language`, `best` and `acceptable` (kinds, separated by commas).
Each rule is profiled as if in an empty repository, where every kind fits.
"""

import argparse
import csv
import timeit
from dataclasses import dataclass
from pathlib import Path

import frontmatter
import yaml
from frontmatter.default_handlers import YAMLHandler

from memory_backlog.suggestion import Layout, Rule, profile
from memory_backlog.suggestion.model import Kind


@dataclass(frozen=True)
class Sample:
    rule: Rule
    best: str
    acceptable: list[str]


def read_samples(labels: Path, language: str) -> list[Sample]:
    with labels.open(encoding="utf-8", newline="") as file:
        return [
            Sample(read_rule(labels.parent / row["file"]), row["best"], row["acceptable"].split(","))
            for row in csv.DictReader(file, delimiter="\t")
            if row["language"] == language
        ]


def read_rule(path: Path) -> Rule:
    text = path.read_text(encoding="utf-8-sig")
    try:
        fields, body = frontmatter.parse(text)
    except yaml.YAMLError:
        # Agents write flat frontmatter that strict YAML refuses, such as `description: Rule: test first`.
        header, body = YAMLHandler().split(text)
        fields = {key: value for key, _, value in (line.partition(": ") for line in header.splitlines())}
    return Rule(str(fields.get("name") or path.stem), str(fields.get("description") or ""), body)


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.0%})" if whole else "-"


def report(samples: list[Sample]) -> None:
    layout = Layout.of([])
    answers = [(found.kind, sample) for sample in samples if (found := profile(sample.rule, layout))]
    acceptable = [kind for kind, sample in answers if kind in sample.acceptable]
    baseline = sum(Kind.PREFERENCE in sample.acceptable for sample in samples)
    print(f"answered           {share(len(answers), len(samples))}")
    print(f"acceptable         {share(len(acceptable), len(answers))}")
    print(f"always preference  {share(baseline, len(samples))}")
    print(f"time               {milliseconds_a_rule(samples, layout):.2f} ms a rule")
    print(f"\n{'kind':<12}{'answered, where best':<24}acceptable, where given")
    for kind in Kind:
        answered = share(sum(sample.best == kind for _, sample in answers), sum(each.best == kind for each in samples))
        print(f"{kind:<12}{answered:<24}{share(acceptable.count(kind), sum(given == kind for given, _ in answers))}")


def milliseconds_a_rule(samples: list[Sample], layout: Layout) -> float:
    passes = timeit.repeat(lambda: [profile(sample.rule, layout) for sample in samples], number=1, repeat=10)
    return min(passes) * 1000 / len(samples)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--language", default="en")
    arguments = parser.parse_args()
    samples = read_samples(arguments.labels, arguments.language)
    if not samples:
        parser.error(f"{arguments.labels} has no memory in the language {arguments.language!r}")
    report(samples)


if __name__ == "__main__":
    main()
