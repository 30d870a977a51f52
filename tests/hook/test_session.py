import os

from memory_backlog.hook.session import Session


def first_file(folder):
    Session(str(folder), {"session_id": "one"}).takes_reminder("a")
    [file] = (folder / "sessions").iterdir()
    return file


def test_a_new_session_clears_away_those_that_are_long_over(tmp_path):
    old = first_file(tmp_path)
    os.utime(old, (0, 0))
    Session(str(tmp_path), {"session_id": "two"}).takes_reminder("a")
    assert not old.exists()


def test_asking_again_does_not_make_the_file_grow(tmp_path):
    before = first_file(tmp_path).read_bytes()
    assert first_file(tmp_path).read_bytes() == before


def test_a_write_that_was_cut_short_harms_no_later_one(tmp_path):
    first_file(tmp_path).write_bytes(b"\xff half a li")
    assert Session(str(tmp_path), {"session_id": "one"}).takes_reminder("b")
    assert not Session(str(tmp_path), {"session_id": "one"}).takes_reminder("b")
