"""Measures recipe suggestions against labelled rules.

    python benchmarks/recipes [RULES.tsv]

The file has the columns `recipes`, `name`, `description` and `body`. `recipes` lists the right answers, separated by
commas, with `-` for no recipe. A rule counts as asking for a recipe unless `-` is among them. The default is the
project's own set, beside this program. It prints each wrong answer, and the totals.
"""

import argparse
import csv
from pathlib import Path

from memory_backlog.mirror.entry import Entry
from memory_backlog.suggestion.recipes import recipe_for

NO_RECIPE = "-"


def read_rules(path: Path) -> list[tuple[Entry, list[str]]]:
    with path.open(encoding="utf-8", newline="") as file:
        return [
            (
                Entry("rule", "", row["name"], row["description"], row["body"].replace(r"\n", "\n")),
                row["recipes"].split(","),
            )
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rules", type=Path, nargs="?", default=Path(__file__).with_name("rules.tsv"))
    answers = [(entry, right, recipe_for(entry) or NO_RECIPE) for entry, right in read_rules(parser.parse_args().rules)]
    for entry, right, given in answers:
        if given not in right:
            print(f"gave {given}, not {' or '.join(right)}: {entry.name}: {entry.description}")
    suggestions = [given in right for _, right, given in answers if given != NO_RECIPE]
    asked = [given in right for _, right, given in answers if NO_RECIPE not in right]
    print(f"rules              {len(answers)}")
    print(f"suggestions right  {sum(suggestions)} of {len(suggestions)}")
    print(f"asked, and given   {sum(asked)} of {len(asked)}")


if __name__ == "__main__":
    main()
