"""What `tee`, `touch`, `rm`, `cp`, `mv`, `sed -i`, `git rm` and `git mv` do to files."""

from __future__ import annotations

import os

from memory_backlog.guards.shell.arguments import Arguments
from memory_backlog.guards.shell.scratch import Scratch
from memory_backlog.guards.shell.syntax import UNKNOWN


def apply(arguments: Arguments, folder: str | None, stdin: str, scratch: Scratch) -> None:
    """Makes the command's changes in `scratch`."""
    program, names = arguments.family, [operand.word for operand in arguments.operands]
    if program == "git":
        if arguments.find("-n", "--dry-run"):
            return
        program, *names = names
    if program in ("cp", "mv"):
        _transfer(program, arguments, names, folder, scratch)
    elif program == "sed":
        _sed(arguments, names, folder, scratch)
    else:
        for name in names:
            for path in scratch.expand(folder, name):
                _apply_to_path(program, arguments, path, stdin, scratch)


def _apply_to_path(program: str, arguments: Arguments, path: str, stdin: str, scratch: Scratch) -> None:
    if program == "mkdir":
        scratch.folders.add(path)
    elif program == "rm":
        for file in _files(path, scratch) if arguments.find("-r", "-R", "--recursive") else [path]:
            scratch.delete(file)
    elif program == "tee":
        scratch.write(path, stdin, append=bool(arguments.find("-a", "--append")))
    elif not scratch.is_folder(path):
        scratch.write(path, "", append=True)  # touch


def _transfer(program: str, arguments: Arguments, names: list[str], folder: str | None, scratch: Scratch) -> None:
    """`cp` and `mv`. A source goes into the target if that is a folder, and otherwise takes its name."""
    into = arguments.values("-t", "--target-directory")
    if len(names + into) < 2:
        return
    *sources, target_name = names + into
    target = scratch.resolve(folder, target_name)
    pairs = [(name, path) for name in sources for path in scratch.expand(folder, name) or [os.path.basename(name)]]
    for name, source in pairs:
        if target is None:
            for file in _files(source, scratch) if program == "mv" and os.path.isabs(source) else []:
                scratch.delete(file)
            continue
        slash_means_folder = target_name.endswith("/") and not scratch.is_folder(source)
        is_into = bool(into) or len(pairs) > 1 or slash_means_folder or scratch.is_folder(target)
        keeps_name = is_into and os.path.basename(name) != "." and not arguments.find("-T", "--no-target-directory")
        destination = os.path.join(target, os.path.basename(source)) if keeps_name else target
        if not os.path.isabs(source):  # its folder is unknown, and so is its text
            scratch.write(destination, UNKNOWN)
            continue
        for file in _files(source, scratch):
            copy = destination + file[len(source) :]
            if arguments.find("-n", "--no-clobber") and scratch.is_file(copy):
                continue
            if program == "mv":
                scratch.move(file, copy)
            else:
                scratch.write(copy, scratch.text(file))


def _files(path: str, scratch: Scratch) -> list[str]:
    return scratch.files_in(path) if scratch.is_folder(path) and not scratch.disk.is_link(path) else [path]


def _sed(arguments: Arguments, names: list[str], folder: str | None, scratch: Scratch) -> None:
    if not arguments.find("-i", "--in-place"):
        return
    names = [name for name in names if name]  # macOS needs `-i ''`
    scripts = arguments.values("-e", "--expression")
    if not arguments.find("-e", "--expression", "-f", "--file"):
        scripts, names = names[:1], names[1:]
    inserted = "".join(_inserted_by(script) for script in scripts)
    for name in names:
        for path in scratch.expand(folder, name):
            scratch.edit(path, inserted)


def _inserted_by(script: str) -> str:
    """The text that a sed script plainly puts in: a replacement of `s/old/new/`, or the lines of `a`, `i` or `c`."""
    import re

    from memory_backlog.guards.shell.escapes import unescape

    address = r"(?:[\d$,!\s;]|/(?:\\.|[^\\/])*+/)*+"
    field = r"(?:\\.|(?!(?P=mark))[^\\])*+"
    substitute = rf"s(?P<mark>[^\w\s\\]){field}(?P=mark)(?P<new>{field})(?P=mark)\w*+"
    command = re.compile(rf"{address}(?:{substitute}|[aic]\\?\n?(?P<lines>.*)|[dp])", re.DOTALL)
    pieces, position = [], 0
    while found := command.match(script, position):
        position = found.end()
        if found["new"]:
            new = re.sub(r"\\.|&", lambda part: _in_replacement(part[0]), found["new"], flags=re.DOTALL)
            pieces.append(f"{UNKNOWN}{new}{UNKNOWN}\n")
        elif found["lines"]:
            pieces.append(unescape(found["lines"].replace("\\\n", "\n").lstrip(" ")) + "\n")
    return "".join(pieces)


def _in_replacement(special: str) -> str:
    """`&` and a numbered group stand for text of the file."""
    if special == "&" or special[1].isdigit():
        return UNKNOWN
    return {"n": "\n", "t": "\t"}.get(special[1], special[1])
