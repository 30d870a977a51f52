"""`functional_areas.yml` names every loop, port and module exactly once, and nothing that is gone."""

import pytest

from tests.support import source

DISCOVER = {"loops": source.loops, "ports": source.ports, "modules": source.modules}


def covers(claim, name):
    return name == claim or (claim.endswith(".*") and f"{name}.".startswith(claim[:-1]))


def faults(claims, names):
    counts = {name: sum(covers(claim, name) for claim in claims) for name in names}
    unclaimed = [f"{name} is in {count} areas" for name, count in counts.items() if count != 1]
    return unclaimed + [f"{claim} is gone" for claim in claims if not any(covers(claim, name) for name in names)]


@pytest.mark.parametrize("kind", DISCOVER)
def test_each_is_in_exactly_one_area(kind):
    names = DISCOVER[kind]()
    assert names
    assert faults([claim for area in source.areas().values() for claim in area[kind]], names) == []


def test_each_kind_of_fault_is_noticed():
    found = faults(["a.*", "a.b", "old"], ["a", "a.b", "ab"])
    assert found == ["a.b is in 2 areas", "ab is in 0 areas", "old is gone"]


def test_every_area_is_described_and_every_decision_record_belongs_to_one():
    areas = source.areas().values()
    assert {tuple(area) for area in areas} == {("label", "description", "loops", "ports", "modules", "related_adrs")}
    records = {f"ADR-{path.name[:4]}" for path in (source.ROOT / "docs/adr").glob("[0-9]*.md")}
    assert {adr for area in areas for adr in area["related_adrs"]} == records
