"""Strategies for shell texts. `scripts` are valid bash; `noise` is made of the pieces that a scanner trips over."""

import shlex

from hypothesis import strategies as st

PROGRAMS = st.sampled_from(["one", "two", "three", "./four"])
_PLAIN = st.sampled_from(["a", "-f", "--b=c", "x/y.z", "a#b", "done", "fi", "in", "2", "*.py", "é", "a\\ b", "\\;"])
_PROSE = st.lists(st.sampled_from(["one", " ", ";", "&&", "|", "(", ")", "#", "<<E", ">", "\n", "}"]), max_size=5)
PROSE = _PROSE.map("".join)
_REDIRECTS = st.sampled_from([">out", "2>&1", ">> out", "<in", "&>out", "<<<a", "2> out"])


def _formatted(forms, *parts):
    return st.builds(lambda form, *values: form.format(*values), st.sampled_from(forms), *parts)


def _simple(words):
    arguments = st.lists(words | _REDIRECTS, max_size=3).map(" ".join)
    return _formatted(["{} {}", "A=1 {} {}", "{} \\\n {}", "2>&1 {} {}"], PROGRAMS, arguments)


_FLAT_WORDS = _PLAIN | _formatted(["'{}'", '"{}"', "$'{}\\''", '"it\'s $a {}"', "'\"{}'x", '"\\"${{a}}{}"'], PROSE)


def _compound(inner):
    # Each holds something unknown, since we know that `$(one >out)` is empty, and shfmt does not.
    nested_words = _formatted(
        ["$( {}\n)$a", '"a $( {}\n) $b"', "<( {}\n)", '"${{a:-$( {}\n)}}"', "$((1 << $( {}\n)))"], inner
    )
    forms = [
        *("{}; {}", "{} && {}", "{} ||\n{}", "{} | {}", "{} & {}", "{} # it's; one\n{}", "( {} ) | {}"),
        *("{{ {}; }} >out; {}", "if {}; then {}; fi", "if ! one; then {}; else {}; fi", "while {}; do {}; done"),
        *("for a in b $( {} ); do {}; done", "case a in b|c) {};; (*) {};; esac", "f() {{ {}; }}; {}"),
        *("[[ a < b && -n $( {} ) ]] && {}", "a=(b $( {} )); {}", "((a << 1)) && {}; {}"),
    ]
    heredocs = ["{{ one <<'E' | two\n{1}.'\nE\n{0}; }}", '{{ one <<-E >out\n\t{1}."`two`\n\tE\n{0}; }}']
    return _formatted(forms, inner, inner) | _simple(nested_words | _FLAT_WORDS) | _formatted(heredocs, inner, PROSE)


scripts = st.recursive(_simple(_FLAT_WORDS), _compound, max_leaves=8)

PIECES = [
    *"\"'`\\$(){}[]<>|&;#!=*~-%, \t\n\r\0\x1a\ud800",
    *("$(", "${", "$((", "((", "))", "$'", "<(", "<<", "<<-", "<<<", "E", "\nE\n", ";;", "&&", "[[ ", " ]]", "()"),
    *(f"{word} " for word in ("if", "then", "fi", "for", "in", "do", "done", "case", "esac", "function", "time")),
    *(f"{word} " for word in ("eval", "sh", "-c", "sudo", "xargs", "-I", "find", "-exec", "python", "-m", "--", "a")),
    *(f"{word} " for word in ("echo", "-e", "printf", "cat", "tee", "cd", "popd", "rm", "-r", "cp", "mv", "sed -i")),
    *(f"{word} " for word in ("git", "-C", "commit", "-F", "checkout", "-", "worktree add", "s/a/b/", "..", "/")),
]
noise = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


def _in_double_quotes(text):
    return '"' + "".join("\\" + character if character in '"$`\\' else character for character in text) + '"'


# Each takes a shell text, and gives one that still runs it.
RUNNING = [
    lambda text: f"one && {text}",
    lambda text: f"{text}\ntwo",
    lambda text: f"( {text}\n) | two",
    lambda text: f"if one; then {text}\nfi",
    lambda text: f'one "$( {text}\n)"',
    lambda text: f"bash -lc {shlex.quote(text)}",
    lambda text: f"sudo -u app timeout 5 sh -c {_in_double_quotes(text)}",
    lambda text: f"eval {shlex.quote(text)}",
    lambda text: f"bash <<'E{len(text)}'\n{text}\nE{len(text)}",
]
# Each takes a shell text, and gives one that only mentions it.
MENTIONING = [
    lambda text: f"echo {shlex.quote(text)}",
    lambda text: f"grep -rn {_in_double_quotes(text)} docs",
    lambda text: "\n".join(f"# {line}" for line in text.split("\n")),
    lambda text: f"cat > notes.md <<'END'\n{text}\nEND",
    lambda text: f"git commit -m \"$(cat <<'END'\n{text}\nEND\n)\"",
]
