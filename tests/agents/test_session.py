import os

from memory_backlog.agents.session import Session


def test_a_new_session_clears_away_those_that_are_long_over(tmp_path):
    Session(str(tmp_path), {"session_id": "old"}).is_first("a")
    [old] = (tmp_path / "sessions").iterdir()
    os.utime(old, (0, 0))
    Session(str(tmp_path), {"session_id": "new"}).is_first("a")
    assert not old.exists()


def test_asking_again_does_not_make_the_file_grow(tmp_path):
    Session(str(tmp_path), {}).is_first("a")
    [file] = (tmp_path / "sessions").iterdir()
    before = file.read_bytes()
    assert not Session(str(tmp_path), {}).is_first("a")
    assert file.read_bytes() == before


def test_a_write_that_was_cut_short_harms_no_later_one(tmp_path):
    Session(str(tmp_path), {}).is_first("a")
    [file] = (tmp_path / "sessions").iterdir()
    file.write_bytes(b"\xff half a li")
    assert Session(str(tmp_path), {}).is_first("b")
    assert not Session(str(tmp_path), {}).is_first("b")
