from memory_backlog.mirror.folder import read_folder
from tests.support.repository import mirror


def test_readmes_dot_files_links_and_folders_are_not_entries(tmp_path):
    (tmp_path / "m/folder.md").mkdir(parents=True)
    for name in ("b.md", "a-b.md", "a.md", "Readme.md", ".draft.md", "notes.txt"):
        (tmp_path / "m" / name).write_text(mirror())
    (tmp_path / "m/link.md").symlink_to("a.md")
    assert [found.entry.slug for found in read_folder(tmp_path, "m")] == ["a", "a-b", "b"]
    assert list(read_folder(tmp_path, "absent")) == []


def test_a_file_that_cannot_be_read_stops_no_other(home):
    (home / "m").mkdir()
    (home / "m/huge.md").write_text(mirror(body="x" * 2**20))
    (home / "m/latin.md").write_bytes(mirror(body="na\xefve").encode("latin-1"))
    (home / "m/sound.md").write_text(mirror())
    huge, latin, sound = read_folder(home, "m")
    assert huge.error.at(huge.path).startswith("m/huge.md: the file is larger than 1 MiB")
    assert latin.error.at(latin.path).startswith("m/latin.md:12: the text is not UTF-8")
    assert sound.entry.slug == "sound"
