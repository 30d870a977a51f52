"""Which files a shell call changes, and which lines it adds."""

import os

import pytest

from memory_backlog.guards.disk import NoDisk
from memory_backlog.guards.shell.syntax import UNKNOWN
from memory_backlog.guards.shell.walk import read_call
from tests.support.guards import ROOT, on_disk


@pytest.fixture
def root(home):
    for path in ("db/1.sql", "db/old/2.sql", "db/.keep", "a.txt", "app/[id].js", ".git/HEAD"):
        (home / path).parent.mkdir(parents=True, exist_ok=True)
        (home / path).write_text("one\ntwo\n")
    (home / "link").symlink_to("db")
    return home


def changes(activity, root):
    paths = [(write.on, write.path_from(str(root))) for write in activity.writes]
    return ", ".join(dict.fromkeys(f"{on} {path}".replace(UNKNOWN, "?") for on, path in paths if path))


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("make > a.txt 2>> log", "create log, change a.txt"),
        ("make &> log; : >| a.txt", "create log, change a.txt"),
        ("make > /dev/null 2>&1 < a.txt >&-", ""),
        ("echo 'a > b' | grep '>' a.txt; [[ a > b ]]; (( a > 1 ))", ""),
        ("for a in b; do :; done > log", "create log"),
        ("echo x | sudo tee -a a.txt log", "change a.txt, create log"),
        ("touch -d today db/{3,4}.sql db", "create db/3.sql, create db/4.sql"),
        ("echo a > new; echo b >> new; sed -i s/a/b/ new; rm new", "create new"),
        ("sed -n -e 1p a.txt; sed s/a/-i/ a.txt", ""),
        ("sed -Ei.bak -e s/a/b/ a.txt", "change a.txt"),
        ("sed -i '' s/a/b/ db/*.sql", "change db/1.sql"),
        ("generate && sed -i s/a/b/ db/3.sql db/*.none", "create db/3.sql"),
        ('cd db; cd "$(git rev-parse --show-toplevel)"; rm a.txt', "delete a.txt"),
        ("unlink a.txt", "delete a.txt"),
        ("rm -f missing *.none db", ""),
        ("rm -r db/", "delete db/.keep, delete db/1.sql, delete db/old/2.sql"),
        ("rm -r d?/*", "delete db/1.sql, delete db/old/2.sql"),
        ("rm 'app/[id].js'", "delete app/[id].js"),
        ('rm "db/$name" "$other"', "delete db/?"),
        ("rm -rf link .git", "delete link"),
        ("rm link/1.sql", "delete db/1.sql"),
        ("rm ~/a.txt", "delete a.txt"),
        ("git -C db rm --cached 1.sql; git rm -n a.txt", "delete db/1.sql"),
        ("cp a.txt db", "create db/a.txt"),
        ("cp -t db a.txt; cp -n a.txt db/1.sql", "create db/a.txt"),
        ('cp "$source" db/1.sql; cp a.txt "$target"', "change db/1.sql"),
        ("cp -r db/old new", "create new/2.sql"),
        ("cp -r db/old/. app", "create app/2.sql"),
        ("mkdir new && cp a.txt new", "create new/a.txt"),
        ("git mv a.txt b.txt", "create b.txt, delete a.txt"),
        ("mv db/old app/", "create app/old/2.sql, delete db/old/2.sql"),
        ('mv a.txt "$target"', "delete a.txt"),
        ("cd db/old; rm ../1.sql; cd -; rm a.txt", "delete db/1.sql, delete a.txt"),
        ("(cd db); cd app | cat; cd db & bash -c 'cd db'; f() { cd db; }; rm a.txt", "delete a.txt"),
        ("pushd db; rm 1.sql; popd; rm a.txt", "delete db/1.sql, delete a.txt"),
        ("env -C db rm 1.sql; rm a.txt", "delete db/1.sql, delete a.txt"),
        ("cd db > log", "create log"),
        ("mkdir -p b/c && cd b/c && touch d", "create b/c/d"),
        ('cd "$folder" && rm a.txt', ""),
        ("touch ../outside .git/config", ""),
    ],
)
def test_the_files_that_change(root, command, expected):
    assert changes(on_disk(command, root), root) == expected


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("printf 'two\\nthree\\none\\n' > a.txt", ["three"]),
        ("echo two >> a.txt", ["two"]),
        ("cat > b <<EOF\nname = $name\nEOF", ["name = ?"]),
        ("{ echo a; date; echo b; } > b", ["a", "b"]),
        ("echo a 2> b", []),
        ("echo a | grep a > b", []),
        ("cat a.txt > b", []),
        ("cp a.txt b", []),
        ("cat a.txt >> a.txt", ["one", "two"]),
        ("{ echo zero; cat a.txt; } > /tmp/t; mv /tmp/t a.txt", ["zero"]),
        ('t=$(mktemp); echo three | cat a.txt - > "$t" && mv "$t" a.txt', ["three"]),
        ("cp a.txt ../saved; echo x > a.txt; cp ../saved a.txt", ["x"]),
        ("echo three > ../t && mv ../t b", ["three"]),
        ("cp a.txt db/1.sql", []),
        ("mv a.txt b", []),
        ("sed -i 's|one|1\\|&|g; /two/d; 2s/a/b/' a.txt", ["?1|??", "?b?"]),
        ("sed -i '/one/a three' a.txt", ["three"]),
        ("sed -i 's/^one$/1/; /two/{s/.*o/2/}' a.txt", ["1", "2?"]),
        ("sed -i .bak -e '1,+1a\\' -e three -e /four/d a.txt", ["three"]),
        ("sed -i 's/one//' a.txt", []),
    ],
)
def test_the_lines_that_are_added(root, command, expected):
    added = [
        line
        for write in on_disk(command, root).writes
        if write.path_from(str(root))
        for _, line in write.added
        if not any(write.origins(line))
    ]
    assert [line.replace(UNKNOWN, "?") for line in added] == expected


def test_a_pipe_or_a_large_file_is_unknown_text(root):
    os.mkfifo(root / "pipe")
    (root / "large").write_text("a\n" * (1 << 20))
    [write] = on_disk("cat pipe large /dev/zero > b", root).writes
    assert write.added == []


def test_with_no_disk_a_command_is_taken_at_its_word():
    activity = read_call("echo > a; rm b; sed -i s/a/b/ c; mv d e/; rm -r f", ROOT, NoDisk())
    assert changes(activity, ROOT) == "create a, delete b, change c, create e/d, delete d, delete f, delete f/?"
