"""Reads the commands of a shell text into a tree: lists, pipelines, groups, loops and conditions.

Nothing is a syntax error here. A token that is out of place is passed over, so the commands around it are still found.
"""

from memory_backlog.guards.shell.budget import Limits
from memory_backlog.guards.shell.scanner import Scanner
from memory_backlog.guards.shell.syntax import (
    MAX_DEPTH,
    Chain,
    Compound,
    Pipeline,
    Redirect,
    Script,
    Simple,
    Stage,
    Word,
)

_CLOSERS = {"{": "}", "if": "fi", "while": "done", "until": "done", "for": "done", "select": "done"}
_CLOSING_KEYWORDS = {*_CLOSERS.values(), "esac"}
_LEADING_KEYWORDS = {"!", "then", "elif", "else", "do", "coproc"}
_REDIRECTS = ("<<<", "<<-", "<<", "<&", "<>", "<", "&>>", "&>", ">>", ">&", ">|", ">")
_ENDS_A_COMMAND = {"", "\n", ";", "&", "|", "(", ")"}


def parse(text: str, depth: int, limits: Limits) -> Script:
    """`depth` is how deeply the text is nested already, for one that `eval` or `sh -c` is given."""
    readable = text[: limits.characters.left]
    limits.characters.spend(len(text))
    return _script(Scanner(readable, depth, limits, _script), "")


def is_assignment(word: str) -> bool:
    name, equals, _ = word.partition("=")
    return bool(equals) and name.removesuffix("+").partition("[")[0].isidentifier()


def _script(scanner: Scanner, closer: str) -> Script:
    """Reads commands up to and including the closer: `)`, a keyword, or `;;` for an arm of a `case`."""
    script: Script = []
    if scanner.depth >= MAX_DEPTH:
        scanner.limits.is_too_deep = True
        return script
    scanner.depth += 1
    scanner.open_parentheses += closer == ")"
    while character := scanner.skip_lines():
        keyword = scanner.keyword()
        if character == ")" and scanner.open_parentheses:
            scanner.position += closer == ")"  # if not, it is left for the group that it closes
            break
        if closer == ";;" and (keyword == "esac" or scanner.take(";;&", ";;", ";&")):
            break
        if keyword in _CLOSING_KEYWORDS:
            if scanner.take(keyword) == closer:
                break
            scanner.spend(scanner.limits.pieces)
        elif character in ";&|)" and not scanner.at("&>"):
            scanner.position += 1
            scanner.spend(scanner.limits.pieces)
        else:
            script.append(_chain(scanner))
    scanner.open_parentheses -= closer == ")"
    scanner.depth -= 1
    return script


def _chain(scanner: Scanner) -> Chain:
    """Pipelines joined by `&&` and `||`. A closing `&` runs them all in the background."""
    chain = Chain(_pipeline(scanner))
    while operator := scanner.take("&&", "||"):
        chain.operators.append(operator)
        chain.pipelines.append(_pipeline(scanner))
    return _alone(Compound([chain], "background")) if scanner.take("&") else chain


def _alone(stage: Stage) -> Chain:
    return Chain(Pipeline([stage]))


def _pipeline(scanner: Scanner) -> Pipeline:
    keywords = set()
    while scanner.skip_lines() and (keyword := scanner.keyword()) in _LEADING_KEYWORDS:
        keywords.add(scanner.take(keyword))
        scanner.spend(scanner.limits.pieces)
    stages = [_stage(scanner)]
    while not scanner.at("||") and scanner.take("|&", "|"):
        stages.append(_stage(scanner))
    return Pipeline(stages, frozenset(keywords))


def _stage(scanner: Scanner) -> Stage:
    scanner.spend(scanner.limits.stages)
    scanner.skip_lines()
    keyword = scanner.keyword()
    stage = Simple([]) if keyword in _CLOSING_KEYWORDS else _compound(scanner, keyword) or _simple(scanner)
    while scanner.skip_blanks() and (redirect := _redirect(scanner)):
        stage.redirects.append(redirect)
    return stage


def _compound(scanner: Scanner, keyword: str) -> Stage | None:
    if arithmetic := scanner.arithmetic():
        return Simple([arithmetic])
    if scanner.take("("):
        return Compound(_script(scanner, ")"), "subshell")
    if keyword == "{":
        scanner.take(keyword)
        return Compound(_script(scanner, "}"), "group")
    if keyword in _CLOSERS:
        scanner.take(keyword)
        header = _loop_header(scanner) if keyword in ("for", "select") else []
        variable = str(header[0].parts[0]) if header and header[0].parts else ""
        return Compound([_alone(Simple(header)), *_script(scanner, _CLOSERS[keyword])], "branch", variable)
    if keyword == "[[":
        return Simple(_words_through(scanner, "]]"))
    if keyword == "case":
        return _case(scanner)
    if keyword == "function":
        scanner.take(keyword)
        scanner.skip_blanks()
        scanner.word()
        _take_empty_parentheses(scanner)
        return _body(scanner, "function")
    return None


def _simple(scanner: Scanner) -> Stage:
    command = Simple([])
    while scanner.skip_blanks() not in _ENDS_A_COMMAND or scanner.at("&>"):
        if redirect := _redirect(scanner):
            command.redirects.append(redirect)
            continue
        start = scanner.position
        word = scanner.word()
        typed = scanner.text[start : scanner.position]
        if not command.words and is_assignment(typed):
            command.assignments.append(word)
        elif not command.words and _take_empty_parentheses(scanner):
            return _body(scanner, "function")
        elif not command.words and typed == "time" and _times_a_compound(scanner):
            return _body(scanner, "group")
        else:
            command.words.append(word)
    return command


def _redirect(scanner: Scanner) -> Redirect | None:
    start = scanner.position
    while scanner.peek().isdigit():
        scanner.position += 1
    descriptor = scanner.text[start : scanner.position]
    is_substitution = scanner.depth < MAX_DEPTH and scanner.at("<(", ">(")
    if is_substitution or (descriptor and scanner.at("&")) or not (operator := scanner.take(*_REDIRECTS)):
        scanner.position = start
        return None
    scanner.skip_blanks()
    start = scanner.position
    redirect = Redirect(descriptor or ("0" if operator[0] == "<" else "1"), operator, scanner.word())
    if operator in ("<<", "<<-"):
        scanner.heredocs.append((redirect, scanner.text[start : scanner.position]))
    return redirect


def _loop_header(scanner: Scanner) -> list[Word]:
    """Reads `name in a b c` or `((i = 0; i < 3; i++))`."""
    scanner.skip_blanks()
    if arithmetic := scanner.arithmetic():
        return [arithmetic]
    words = [scanner.word()]
    scanner.skip_lines()
    if scanner.keyword() == "in":
        while scanner.skip_blanks() not in _ENDS_A_COMMAND and not scanner.at("<", ">"):
            words.append(scanner.word())
    return words


def _case(scanner: Scanner) -> Compound:
    body = [_alone(Simple(_words_through(scanner, "in")))]
    while scanner.skip_lines() not in ("", ")") and scanner.keyword() != "esac":
        body += [_alone(Simple(_words_through(scanner, ")"))), *_script(scanner, ";;")]
    scanner.take("esac")
    return Compound(body, "branch")


def _words_through(scanner: Scanner, closer: str) -> list[Word]:
    """Reads words that are no command, such as those of `[[ a < b ]]`, and passes over the operators among them."""
    words = []
    while character := scanner.skip_lines():
        start = scanner.position
        words.append(scanner.word())
        if scanner.position == start:
            scanner.take(character)
        if scanner.text[start : scanner.position] == closer:
            break
    return words


def _body(scanner: Scanner, kind: str) -> Compound:
    """The one command that follows a function's name, or `time`."""
    scanner.depth += 1
    body = [Chain(_pipeline(scanner))] if scanner.depth < MAX_DEPTH else []
    scanner.depth -= 1
    return Compound(body, kind)


def _take_empty_parentheses(scanner: Scanner) -> bool:
    return scanner.skip_blanks() == "(" and bool(scanner.take("()", "( )"))


def _times_a_compound(scanner: Scanner) -> bool:
    """Before a group or a loop `time` is a keyword. Before a program it is read as a wrapper, like `nice`."""
    if scanner.keyword() == "-p":
        scanner.take("-p")
    return scanner.skip_blanks() == "(" or scanner.keyword() in {*_CLOSERS, "case", "!", "[["}
