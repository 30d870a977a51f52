from memory_backlog.guards import hits

DAY = 24 * 60 * 60
NOW = 20_000 * DAY + 600


def test_matches_of_the_last_30_days_are_counted_for_each_guard(tmp_path):
    hits.record(tmp_path, {"a": "deny"}, NOW - 30 * DAY - 1)
    hits.record(tmp_path, {"a": "deny", "b\né": "ask"}, NOW - 30 * DAY)
    hits.record(tmp_path, {"a": "remind"}, NOW)
    assert hits.recent(tmp_path, NOW) == {"a": 2, "b\né": 1}


def test_old_days_are_deleted(tmp_path):
    for days in range(40):
        hits.record(tmp_path, {"a": "deny"}, NOW + days * DAY)
    assert len(list((tmp_path / "hits").iterdir())) == 31


def test_a_clone_with_no_matches_has_no_counts(tmp_path):
    assert hits.recent(tmp_path / "missing") == {}


def test_damaged_lines_are_passed_over(tmp_path):
    hits.record(tmp_path, {"a": "deny"}, NOW)
    (tmp_path / "hits/2999-01-01.tsv").write_bytes(b"99999999999\tde\n\xff\nsoon\tdeny\ta\n")
    assert hits.recent(tmp_path, NOW) == {"a": 1}
