"""`redact`"""

import sys
from pathlib import Path

import click

from memory_backlog import redaction
from memory_backlog.config.personal import load_personal
from memory_backlog.config.project import load_project
from memory_backlog.errors import Failure, FileError
from memory_backlog.files import decode
from memory_backlog.git.locate import find_checkout


@click.command()
def redact() -> int:
    if sys.__stdin__ is None:  # `sys.stdin` is the null device by now, which would pass for an empty text
        raise Failure("standard input is closed, so there is nothing to redact; try `memory-backlog redact < FILE`")
    location = find_checkout(Path())
    rules = load_personal().added_to(load_project(location.root).redaction if location else redaction.Rules())
    try:
        text = decode(sys.stdin.buffer.read())  # in UTF-16 every secret would pass unseen
    except FileError as error:
        raise Failure(error.at("standard input")) from None
    sys.stdout.buffer.write(redaction.redact(text, rules).encode())
    return 0
