"""Guard files: their errors, their folder, and the cache."""

import os
import subprocess
import sys

import pytest

from memory_backlog.errors import FileError
from memory_backlog.guards.guard import GUARD_DIR, MAX_GUARDS
from memory_backlog.guards.loading import load_guards
from memory_backlog.guards.parsing import parse_guard
from memory_backlog.guards.recipes import recipe_names, recipe_text
from memory_backlog.guards.saving import save_guard

GOOD = 'message = "No."\n[[command]]\nrun = "npm"\n'


@pytest.fixture
def folder(home):
    (home / GUARD_DIR).mkdir(parents=True)
    return home / GUARD_DIR


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ('\nmessage = "No.', "not valid TOML"),
        ('\n\nmessage = "\\d"\n', "a.toml:3: not valid TOML: Unescaped '\\' in a string (put a pattern in 'single"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * 70_000, "larger than 64 KiB"),
        ('[[command]]\nrun = "a"', "no message"),
        ("message = 5", "no message"),
        ('message = "No."', "no matcher"),
        ('action = "allow"\n' + GOOD, "action must be deny, ask or remind, not 'allow'"),
        ("mesage = 1\n" + GOOD, "unknown key mesage (did you mean message?)"),
        (GOOD + 'action = "ask"', "unknown key action in [[command]] (move it to the top of the file)"),
        (GOOD + '[[command]]\nrun = "a"\nwhith = "b"', "whith in [[command]] number 2 (did you mean with?)"),
        (GOOD + "with = []", "with in [[command]] must be a string or a list of strings"),
        (GOOD + "with = [1]", "must be a string"),
        (GOOD + 'with = " "', "must not be blank"),
        (GOOD + "text = '('", "text in [[command]] is not a Python regular expression"),
        (GOOD + "text = '[[:alpha:]]'", "not a Python regular expression"),
        (GOOD + 'text = "\\bword"', "use 'single quotes'"),
        (GOOD.replace("[[command]]", "[command]"), "in double brackets"),
        (GOOD.replace("npm", "git push -f"), 'move it to with = "-f"'),
        (GOOD + 'env = "HUSKY"', 'write "HUSKY=*"'),
        (GOOD + 'where = "hook"', "move it to the top of the file"),
        ('where = "ci"\n' + GOOD, "where must be hook, commit or pull-request, not 'ci'"),
        ('if_exists = "../a"\n' + GOOD, "if_exists must be a plain path"),
        ('source = "AGENTS.md"\n' + GOOD, "source must name a file and some of its words"),
        (GOOD + '[[step]]\nrun = "a"', "[[step]] needs the key before"),
        (GOOD + "[examples]\nstops = [[]]", "must be a command, or a table"),
        (GOOD + "[examples]\nstops = [[['a']]]", "must be a command, or a table"),
        (GOOD + "[examples]\nstops = [{ finish = false }]", "finish must be true"),
        (GOOD + "[examples]\nstops = [{ command = 'a', exit = '1' }]", "exit must be a number"),
        (GOOD + '[[command]]\nwith = "a"', "needs the key run"),
        (GOOD + '[[file]]\non = "create"', "needs the key paths or adds"),
        (GOOD + '[[file]]\npaths = "a"\non = "edit"', "create, change or delete"),
        (GOOD + '[[file]]\npaths = "#a"', "not a gitignore pattern"),
        (GOOD + '[[file]]\npaths = "!"', "not a gitignore pattern"),
        (GOOD + '[[file]]\npaths = "./src"', "fits no file"),
        (GOOD + "[[commit]]", "needs the key text"),
        (GOOD + "[[examples]]", "in single brackets"),
        (GOOD + "[examples]\nstop = []", "did you mean stops?"),
        (GOOD + "[examples]\nstops = [1]", "must be a command, or a table"),
        (GOOD + "[examples]\nstops = [{ path = 1 }]", "must be strings"),
        (GOOD + '[examples]\nstops = [{ path = "a", branch = "b" }]', "unknown key branch in a path example"),
        (GOOD + '[examples]\nstops = [{ path = "a", on = "b" }]', "create, change or delete"),
    ],
    ids=lambda text: text[-40:],
)
def test_a_broken_guard_is_refused_with_its_cause(text, error):
    with pytest.raises(FileError) as raised:
        parse_guard("a", text.encode())
    assert error in raised.value.at("a.toml")


def test_a_guard_saved_on_windows_is_read():
    assert parse_guard("a", GOOD.replace("\n", "\r\n").encode("utf-8-sig")).message == "No."


def test_files_that_cannot_be_used_are_named_and_stop_no_other(home, folder):
    for name in ("good.toml", "notes.md", ".#good.toml"):
        (folder / name).write_text(GOOD)
    (folder / "wide.toml").write_text(GOOD, encoding="utf-16")
    (folder / "large.toml").write_text(GOOD + "#" * 70_000)
    (folder / "folder.toml").mkdir()
    (folder / "dangling.toml").symlink_to("nowhere")
    os.mkfifo(folder / "pipe.toml")
    loaded = load_guards(home)
    assert [guard.name for guard in loaded.guards] == ["good"]
    assert list(loaded.broken) == ["dangling", "folder", "large", "pipe", "wide"]


@pytest.mark.parametrize(("link", "target", "name"), [(f"{GUARD_DIR}/a.toml", "a.toml", "a"), (GUARD_DIR, ".", "*")])
def test_a_committed_link_never_leads_out(repo, home, link, target, name):
    (home / "a.toml").write_text(GOOD)
    (repo.root / link).parent.mkdir(parents=True)
    (repo.root / link).symlink_to(home / target)
    subprocess.run(["git", "add", link], check=True)
    loaded = load_guards(repo.root)
    assert loaded.guards == []
    assert "leads out" in loaded.broken[name].cause


def test_guards_over_the_limit_are_reported(home, folder):
    for number in range(MAX_GUARDS + 1):
        (folder / f"{number:04}.toml").write_text(GOOD)
    loaded = load_guards(home)
    assert len(loaded.guards) == MAX_GUARDS
    assert "at most 1,000 guards" in loaded.broken["1000"].cause


def test_the_cache_sees_a_change_that_keeps_the_size_and_the_time(home, folder):
    file, cache = folder / "a.toml", str(home / "git/cache")
    file.write_text(GOOD)
    before = file.stat()
    load_guards(home, cache)
    file.write_text(GOOD.replace("No.", "Ah."))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert load_guards(home, cache).guards[0].message == "Ah."


def test_a_broken_guard_stays_broken_in_the_cache(home, folder):
    (folder / "a.toml").write_text("\n=")
    load_guards(home, str(home / "cache"))
    assert load_guards(home, str(home / "cache")).broken["a"].line == 2


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"deny", b"nope"), lambda data: data[9:]],
)
def test_a_damaged_cache_is_made_anew(home, folder, damage):
    (folder / "a.toml").write_text(GOOD)
    cache = home / "cache"
    load_guards(home, str(cache))
    cache.write_bytes(damage(cache.read_bytes()))
    assert load_guards(home, str(cache)).guards[0].action == "deny"


def test_a_cache_that_cannot_be_written_stops_no_guard(home, folder):
    (folder / "a.toml").write_text(GOOD)
    assert load_guards(home, str(folder / "a.toml/cache")).guards


def test_with_a_warm_cache_an_ordinary_command_imports_nothing_costly(home):
    for recipe in recipe_names():
        save_guard(home, recipe, recipe_text(recipe))
    load_guards(home, str(home / "cache"))
    program = """if True:
        import sys
        before = set(sys.modules)
        from memory_backlog.guards import disk, judge, loading
        from memory_backlog.guards.shell.walk import read_call
        root = sys.argv[1]
        activity = read_call("cd src && git add a.py && git push origin fix | tail", root, disk.Disk())
        assert judge.Judge(loading.load_guards(root, root + "/cache").guards, root).breaches(activity)
        print(*set(sys.modules) - before)"""
    imported = subprocess.run([sys.executable, "-c", program, home], capture_output=True, text=True, check=True).stdout
    assert {"re", "typing", "tomllib", "pathlib", "collections", "subprocess"}.isdisjoint(imported.split())
