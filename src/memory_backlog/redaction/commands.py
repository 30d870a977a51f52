"""Passwords that only their place gives away: in a command, a statement or a call."""

import re
from collections.abc import Iterator

from memory_backlog.redaction.literals import read_literal
from memory_backlog.redaction.model import PASSWORD, Redaction, credential
from memory_backlog.redaction.scanning import line_before, regex
from memory_backlog.redaction.values import Grade, grade

_ARGUMENTS = r"(?: +(?:\\\r?\n *)?[^\s|;]{1,100}+){0,12}? +(?:\\\r?\n *)?"
_USER = r"[\"']?[\w.@+${}-]{0,60}+"
_LAST_OR_QUOTED = r"(?=[\"']|\S{1,80}(?:$|[`\r\n]| -))"
_FLAGS = r"(?: +(?:\\\r?\n *)?--?\w[\w-]{0,30}+(?:[ =][^\s|;-][^\s|;]{0,100}+)?){0,6}?(?: +\\\r?\n *)?"
_USER_FLAG = r"(?:-[uU]|--?[Uu]ser(?:name)?|--login)[ =][^\s|;:-][^\s|;:]{0,100}+"
_PASSWORD_FLAG = r"(?:-[pP]|--?[Pp](?:wd|ass|assword))[ =]"
# In these commands `-p` gives a priority, a property or a package, or prompts for the password.
_OTHER_P = ("mysql", "mariadb", "journalctl", "systemd-run", "git ", "diff ", "cargo ", "pip ", "mkdir ")
_NO_PORT = r"(?=[^\s`]{6})(?![\"']?[\d.:-]+(?:/\w+)?(?![^\s\"'`]))"
_LONGEST = 256

# Literals of which one must be in the text, and a pattern for what comes right before the password. Where
# something other than punctuation ends the password, the pattern has it in a group.
_Place = tuple[tuple[str, ...], str]

# Here any word is a password.
_CERTAIN: tuple[_Place, ...] = (
    (("mysql", "mariadb"), rf"\b(?:mysql|mariadb)[\w-]{{0,8}}{_ARGUMENTS}-p(?!3306)"),
    (("sshpass",), r"sshpass +-p *"),
    (("ssh-keygen",), rf"ssh-keygen{_ARGUMENTS}-[NP] +"),
    (("redis-cli", "valkey-cli"), rf"-cli{_ARGUMENTS}-a +"),
    ((" login ",), rf" login(?: [\w.:/-]{{1,80}})?{_FLAGS} -p[ =]{_NO_PORT}"),
    ((" -p", " --p"), rf" {_USER_FLAG}{_FLAGS} {_PASSWORD_FLAG}{_NO_PORT}"),
    ((" -p",), rf" -[pP] {_NO_PORT}(?=\S{{1,80}}+{_FLAGS} {_USER_FLAG})"),
    (("rabbitmqctl",), r"rabbitmqctl +(?:add_user|change_password) +\S{1,60} +"),
    (("env ",), r"\bENV \w{0,40}PASS(?:WORD)? +"),
    (("connect",), r"(?:getConnection|mysqli?_connect)\([^,\n]{1,200}, *[\"'][\w.@-]{1,60}[\"'], *(?=[\"'])"),
    (("sqlcmd", "mosquitto_", "ipmitool", "zip -"), rf"(?:sqlcmd|mosquitto_.ub|ipmitool|zip){_ARGUMENTS}-P +"),
    (("7z ", "7za ", "unrar "), rf"\b(?:7za?|unrar){_ARGUMENTS}-p"),
    (("ldap",), rf"\bldap[a-z]{{3,8}}{_ARGUMENTS}-w +"),
    (("htpasswd",), r"htpasswd +-\w{0,3}b\w{0,3} +(?:[\w.-]{0,40}[./][\w./-]{1,80} +)?[\w-]{1,40} +"),
    ((" pass:",), r"-pass(?:in|out|word)? +pass:"),
    (("-password ", "-passphrase "), rf"--(?:[a-z]{{1,12}}-)?pass(?:word|phrase) +{_LAST_OR_QUOTED}"),
    (("storepass ", "keypass "), r"-(?:src|dest)?(?:store|key)pass +"),
    (("curl ", "http -"), rf"\b(?:curl|http){_ARGUMENTS}(?:-[a-zA-Z]{{0,4}}u|--user|-a) ?{_USER}:"),
    (("smbclient",), r"-U +[\"']?[\w.\\/-]{1,60}%"),
    (("net use",), r"/user:\S{1,60} +(?!/)"),
    (("sqlplus", ":thin:"), r"(?:sqlplus +(?:-\w +)?|:thin:)\w{1,40}/(\S{1,80})@"),
    (
        ("sudo -s", "-stdin", "-with-token"),
        r"\b(?:echo|printf) +(?:-n +)?(?=\S{1,200}+ *\|[^\n|]{0,100}(?:sudo -S|-stdin|-with-token))",
    ),
    (("chpasswd",), rf"\becho +{_USER}:(?=\S{{1,80}} *\|[ a-z]{{0,8}}chpasswd)"),
    (("securestring",), r"ConvertTo-SecureString +(?:-String +)?(?=[\"'])"),
    (("identified by", "identified with"), r"(?i:identified +(?:with +\w{1,40} +)?by +)(?=[\"'])"),
    (("password '",), r"(?:PASSWORD|(?:with|login|encrypted) password) (?=')"),
    (("machine ",), r"\bmachine +\S{1,100}\s{1,20}login +\S{1,100}\s{1,20}password +"),  # .netrc
    ((":5432:",), r":5432:[\w*-]{1,60}:[\w*.-]{1,60}:"),  # .pgpass
    (("@tcp(",), r"\b\w{1,40}:([^\s:]{1,80})@tcp\("),  # Go's MySQL driver
    (
        ("auth(", "auth=(", "auth = (", "login(", "credential(", "credentials("),
        r"(?:[Aa]uth(?: ?= ?)?|login|Credentials?)\([\"'][^\"'\n]{1,80}[\"'], *(?=[\"'])",
    ),
)
# Here other things stand too, such as the group in `docker run -u app:staff`.
_LIKELY: tuple[_Place, ...] = (
    ((" -u ", "--user", "--proxy-user", "--auth"), rf" (?:-[uU]|--user|--proxy-user|--auth)[ =]{_USER}:(?!//)"),
    ((" -u ",), r" -u [\"']?([\w-]{16,200}):"),  # a key as the user name
    ((" -p",), rf"(?<!sudo) -u ?\w[^\s|;:]{{0,100}}+(?: [^\s|;&`]{{1,100}}+){{0,4}}? -p ?{_NO_PORT}"),
    (("mongo",), rf"\bmongo(?:sh|dump|restore|export|import)?{_ARGUMENTS}-p +"),
    (("gh secret set",), rf"gh secret set{_ARGUMENTS}(?:-b|--body)[ =]"),
    (("vault login", "wandb login"), r"(?:vault|wandb) login +"),
)
_HINTS = [
    (hint, (pattern, needed))
    for places, needed in ((_CERTAIN, Grade.NAME), (_LIKELY, Grade.MIXED))
    for hints, pattern in places
    for hint in hints
]


def find_in_commands(text: str, lowered: str) -> Iterator[Redaction]:
    for pattern, needed in dict.fromkeys([place for hint, place in _HINTS if hint in lowered]):
        for match in regex(pattern).finditer(text):
            start, end = _password_span(text, match)
            if grade(text[start:end]) >= needed and not _means_something_else(text, start):
                yield credential(start, end, PASSWORD)


def _means_something_else(text: str, start: int) -> bool:
    command = line_before(text, start, 200).rpartition("`")[2]
    return command.endswith((" -p ", " -P ")) and any(map(command.__contains__, _OTHER_P)) and "sshpass" not in command


def _password_span(text: str, match: re.Match[str]) -> tuple[int, int]:
    if match.lastindex:
        return match.span(1)
    start = match.end()
    value = read_literal(text[start : start + _LONGEST], 0)
    return (start + value.start, start + value.end) if value else (start, start)
