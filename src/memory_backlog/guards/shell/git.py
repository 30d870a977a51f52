"""What git commands tell: the branch after them, the files that they rewrite, and a commit's message."""

from __future__ import annotations

from memory_backlog.guards.shell.arguments import Arguments
from memory_backlog.guards.shell.syntax import SIGN_OFF, UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

CHANGE_THE_CHECKOUT = {
    *("am", "apply", "branch", "checkout", "cherry-pick", "clean", "merge", "pull", "rebase", "reset", "restore"),
    *("revert", "stash", "switch"),
}

_NEW_BRANCH = ("-b", "-B", "-c", "-C", "--create", "--force-create", "--orphan")
_TAKES_FILES = ("-p", "--patch", "--ours", "--theirs", "--pathspec-from-file")


def after_subcommand(arguments: Arguments) -> range:
    """The positions of the subcommand's own arguments. In `git -C x commit -C y`, the two `-C` differ in meaning."""
    return range(len(arguments.before_operand(0)) + 1, len(arguments.words))


def with_dashes(arguments: Arguments, is_path: Callable[[str], bool]) -> list[str]:
    """The words of a `git checkout`, with `--` before its paths, as git reads them."""
    operands, words = arguments.operands[1:], arguments.words
    if words[-1:] == ["--"]:  # with no path after it, it changes nothing
        return words[:-1]
    if not operands or arguments.find("--", *_NEW_BRANCH, *_TAKES_FILES, among=after_subcommand(arguments)):
        return words
    paths = operands if is_path(operands[0].word) else [one for one in operands[1:] if one.word != UNKNOWN]
    return [*words[: paths[0].position], "--", *words[paths[0].position :]] if paths else words


def rewritten(arguments: Arguments, branch: Callable[[], str | None]) -> list[str]:
    """The paths whose files git replaces with others, which we do not know. "" stands for the whole checkout."""
    subcommand, names = arguments.operand(0), [operand.word for operand in arguments.operands[1:]]
    own = after_subcommand(arguments)
    if subcommand == "restore":
        return [] if arguments.find("-S", "--staged") and not arguments.find("-W", "--worktree") else names
    if subcommand == "checkout" and (dashes := arguments.find("--")):
        return arguments.words[dashes[0].position + 1 :]
    if subcommand in ("checkout", "switch"):
        stays = not names or names[0] in ("HEAD", "@", branch())
    elif subcommand == "reset":
        stays = not arguments.find("--hard", "--merge", "--keep")
    elif subcommand == "stash":
        stays = arguments.operand(1) in ("list", "show", "drop", "clear", "create", "store")
    else:
        stays = subcommand == "branch" or bool(arguments.find("--dry-run", "--check", "--cached", among=own))
    return [] if stays else [""]


def switched_to(arguments: Arguments) -> str | None:
    """The branch that the command checks out: `-` for the one before, UNKNOWN for none, or None if it stays."""
    subcommand, own = arguments.operand(0), after_subcommand(arguments)
    names = [operand.word for operand in arguments.operands[1:]]
    if subcommand == "stash":
        return names[1] if len(names) > 1 and names[0] == "branch" else None
    if subcommand == "rebase":  # git rebase main fix
        return names[1] if len(names) > 1 and names[1] != "HEAD" else None
    if subcommand == "branch":  # renaming the current branch
        return names[0] if len(names) == 1 and arguments.find("-m", "-M", "--move") else None
    if subcommand not in ("checkout", "switch"):
        return None
    if created := arguments.values(*_NEW_BRANCH, among=own):
        return created[-1]
    if arguments.find("-d", "--detach"):
        return UNKNOWN
    if len(names) != 1 or names[0] in ("HEAD", "@") or arguments.find(*_TAKES_FILES, among=own):
        return None
    if arguments.find("-t", "--track"):
        return names[0].partition("/")[2] or UNKNOWN
    if subcommand == "checkout" and arguments.find("--", among=arguments.before_operand(1)):
        return None
    return "-" if names[0] == "@{-1}" else names[0]


def added_worktree(arguments: Arguments) -> tuple[str, str] | None:
    """The folder and the branch that `git worktree add` makes."""
    folder = arguments.operand(2)
    if arguments.operand(1) != "add" or not folder:
        return None
    if arguments.find("-d", "--detach"):
        return folder, UNKNOWN
    named = arguments.values("-b", "-B") or [arguments.operand(3) or folder.rstrip("/").rpartition("/")[2]]
    return folder, named[-1]


def commit_message(arguments: Arguments, read: Callable[[str], str]) -> str | None:
    """The message of a `git commit`, or None if it makes none or its start is unknown. `read` reads a `-F` file."""
    if arguments.find("--dry-run"):
        return None
    own = after_subcommand(arguments)
    paragraphs = arguments.values("-m", "--message", among=own)
    paragraphs += [read(name) for name in arguments.values("-F", "--file", among=own)]
    body = "\n\n".join(paragraph.strip("\n") for paragraph in paragraphs).strip()
    trailers = [_trailer(value) for value in arguments.values("--trailer", among=own)]
    if arguments.find("-s", "--signoff", among=own):
        trailers.append(SIGN_OFF)
    if not paragraphs or arguments.find("--fixup", "--squash"):  # git or an editor writes the subject
        body = f"{UNKNOWN}\n\n{body}".strip()
    elif not body or body.startswith(UNKNOWN):
        return None
    message = "\n\n".join([body, "\n".join(trailers)]).strip()
    return None if message == UNKNOWN else message


def _trailer(value: str) -> str:
    """Git writes `Key=value` as `Key: value`."""
    key, equals, rest = value.partition("=")
    return f"{key}: {rest}" if equals and ":" not in key else value
