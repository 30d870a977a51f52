"""Measures literal drafts against the labelled rules beside this program, and prints each wrong answer.

`rules.toml` has passages of instruction files, with what their drafts must stop and let through. `recipes.tsv` has
memories, with the recipes that they ask for, or `-`.
"""

import csv
import json
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from memory_backlog.drafts.literal import literal_drafts, mirror_drafts
from memory_backlog.guards.examples import stops
from memory_backlog.guards.parsing import parse_guard
from memory_backlog.guards.writing import keys
from memory_backlog.mirror.reading import read_entry
from memory_backlog.redaction import Rules

HERE = Path(__file__).parent


class Result(NamedTuple):
    rule: str
    asks: bool
    """Whether the rule should get a draft."""
    is_held: bool
    drafts: int
    wrong: int


def passages() -> list[dict[str, Any]]:
    labels = tomllib.loads((HERE / "rules.toml").read_text(encoding="utf-8"))
    return labels["case"] + [{"rule": rule} for rule in labels["no_draft"]]


def memories() -> list[dict[str, str]]:
    with (HERE / "recipes.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


def score_passage(case: dict[str, Any]) -> Result:
    drafts = literal_drafts("AGENTS.md", case["rule"], Rules())
    if "stops" not in case:
        return Result(case["rule"], False, False, len(drafts), len(drafts))
    examples = "[examples]\n" + keys({key: case[key] for key in ("stops", "allows")})
    guards = [parse_guard(one.name, (one.guard.partition("[examples]")[0] + examples).encode()) for one in drafts]
    is_held = bool(guards) and all(any(stops(guard, example) for guard in guards) for example in guards[0].stops)
    wrong = sum(any(stops(guard, example) for example in guard.allows) for guard in guards)
    return Result(case["rule"], True, is_held, len(drafts), wrong)


def score_memory(row: dict[str, str]) -> Result:
    front = "".join(f"{key}: {json.dumps(row[key], ensure_ascii=False)}\n" for key in ("name", "description"))
    entry = read_entry("rule.md", f"---\n{front}---\n" + row["body"].replace(r"\n", "\n"))
    given = {draft.recipe for draft in mirror_drafts(entry, Rules()) if draft.recipe}
    asked = set(row["recipes"].split(",")) - {"-"}
    return Result(row["description"], bool(asked), bool(asked) and asked <= given, len(given), len(given - asked))


def main() -> None:
    scored = {"passages": list(map(score_passage, passages())), "memories": list(map(score_memory, memories()))}
    for kind, results in scored.items():
        for one in results:
            if one.wrong or one.asks != one.is_held:
                print(f"{'wrong' if one.wrong else 'missed'}: {one.rule!r}")
        asks, held, drafts, wrong = map(sum, zip(*(one[1:] for one in results), strict=True))
        print(f"{len(results)} {kind}: {held} of {asks} rules drafted, {wrong} of {drafts} drafts wrong")


if __name__ == "__main__":
    main()
