"""What `tee`, `touch`, `rm`, `cp`, `mv`, `sed -i`, `git rm` and `git mv` do to files."""

from __future__ import annotations

import os

from memory_backlog.guards.shell.arguments import Arguments
from memory_backlog.guards.shell.scratch import Scratch
from memory_backlog.guards.shell.syntax import UNKNOWN

_NOWHERE = os.path.join(os.path.abspath(os.sep), UNKNOWN, "")  # stands in for an unknown folder, outside the repository


def apply(arguments: Arguments, folder: str | None, stdin: str, scratch: Scratch) -> None:
    """Makes the command's changes in `scratch`."""
    program, names = arguments.family, [operand.word for operand in arguments.operands]
    if program == "git":
        if arguments.find("--dry-run"):
            return
        program, *names = names
    if program in ("cp", "mv"):
        _transfer(program, arguments, names, folder, scratch)
    elif program == "sed":
        _sed(arguments, names, folder, scratch)
    else:
        _write(program, arguments, [path for name in names for path in scratch.expand(folder, name)], stdin, scratch)


def _write(program: str, arguments: Arguments, paths: list[str], stdin: str, scratch: Scratch) -> None:
    is_recursive, appends = bool(arguments.find("-r")), bool(arguments.find("--append"))
    for path in paths:
        if program == "mkdir":
            scratch.make_folder(path)
        elif program in ("rm", "unlink"):
            for file in scratch.files_in(path) if is_recursive else [path]:
                scratch.delete(file)
            if is_recursive and not scratch.disk.is_real:  # with no disk to look at, it may be a folder
                scratch.delete(os.path.join(path, UNKNOWN))
        elif program == "tee":
            scratch.write(path, scratch.afford(stdin), append=appends)
        elif program == "touch" and not scratch.is_folder(path):
            scratch.write(path, "", append=True)


def _transfer(program: str, arguments: Arguments, names: list[str], folder: str | None, scratch: Scratch) -> None:
    """`cp` and `mv`. A source goes into the target if that is a folder, and otherwise takes its name."""
    into = arguments.values("--target-directory")
    if len(names + into) < 2:
        return
    *source_names, target_name = names + into
    target = scratch.resolve(folder, target_name)
    sources = [(name, path) for name in source_names for path in scratch.expand(folder, name) or [_NOWHERE + name]]
    is_folder = bool(into) or len(sources) > 1 or (target is not None and scratch.is_folder(target))
    merges, overwrites = arguments.find("--no-target-directory"), not arguments.find("--no-clobber")
    for name, source in sources:
        goes_into = is_folder or (target_name.endswith("/") and not scratch.is_folder(source))
        destination = target or _NOWHERE + target_name
        if goes_into and not merges and os.path.basename(name) != ".":
            destination = os.path.join(destination, os.path.basename(source))
        for file in scratch.files_in(source):
            copy = destination + file[len(source) :]
            if copy == file or (not overwrites and scratch.is_file(copy)):
                continue
            scratch.write(copy, scratch.read(file), follows_link=program == "cp")
            if program == "mv":
                scratch.delete(file)


def _sed(arguments: Arguments, names: list[str], folder: str | None, scratch: Scratch) -> None:
    if not arguments.find("--in-place"):
        return
    if names[:1] in ([""], [".bak"], [".orig"]):  # on macOS, the suffix after `-i` is a word of its own
        names = names[1:]
    scripts = arguments.values("--expression")
    if not arguments.find("--expression", "--file"):
        scripts, names = names[:1], names[1:]
    from memory_backlog.guards.shell.sed import inserted_by

    inserted = inserted_by("\n".join(scripts))
    for name in names:
        for path in scratch.expand(folder, name):
            scratch.edit(path, inserted)
