"""Grades a value by how much it looks like a secret. Each context then asks for the grade that it needs."""

from enum import IntEnum
from functools import lru_cache

from memory_backlog.redaction.randomness import is_hex, oddness
from memory_backlog.redaction.scanning import MASK, regex, word_set


class Grade(IntEnum):
    HARMLESS = 0  # a placeholder, a call, a path, a version, a technical term
    NAME = 1  # shaped like a variable, so it is a password only where no variable can stand
    WORD = 2  # a word, a person's name, a small number
    PHRASE = 3  # several words, words and a number, a long number
    MIXED = 4  # letters mixed with digits or symbols, as people make passwords
    RANDOM = 5  # made by a generator


# What follows one of these words identifies something, and unlocks nothing.
PUBLIC_WORDS = word_set("""
    build challenge checksum commit commits digest etag fingerprint guid hash hashes id ids integrity jti keyid kid md
    merge nonce pr ref rev revert revision sha signature sum tag thumbprint trace ulid uuid version
""")
# The ids of API objects, as in `msg_…`, and digests, as in `sha512-…`.
ID_PREFIXES = word_set("""
    acct agent asst batch build cache call ch chatcmpl cmpl commit container cs cus dpl evt file fn g gen hash id img in
    job md5 msg msgbatch order org pi plan pm price prj prod proj req request resp run seti sess session sha sha1
    sha256 sha384 sha512 span srvtoolu sub task team thread tmp toolu trace tx txn user vs wf
""")
PUBLISHABLE = ("pk_live_", "pk_test_")  # keys that are made to stand in a web page

SHORTEST = 4
_SAMPLE = 128
_SYMBOLS = frozenset("!@#$%^&*+?~=")
_ELISIONS = ("...", "…", "***", "xxxx", "•", "___", "00000000", "example", "placeholder", "redacted", "changeme")
# One such word gives a made-up value away.
_STAND_INS = word_set("""
    your yours here dummy fake sample mock replace insert todo tbd xxx xx yyy zzz foo bar baz change invalid hidden
    masked removed omitted enter paste goes aqui cambia cambiar dein deine hier votre
""")
# These words describe a secret, or its absence. A value made only of them is none.
_DESCRIPTIONS = word_set("""
    a access account actual admin an and any api app auth base bearer blank bool boolean bytes client correct cred
    credential credentials current database db default demo dev development disabled empty enabled env environment
    expired false field file from guest hash hashed id in include input int is jwt key keychain keys local login long
    me missing my mysql n name needed new nil no none not null number of off ok old omit on optional or origin p pass
    passphrase passwd password passwords pat plain plaintext postgres private prod prompt pw pwd random real redis
    refresh required root same secret secrets secure see self service session set some something staging str string
    strong super test testing text the this to token tokens true undefined unknown unset user username val valid value
    var vault with wrong yes
    argument at bcrypt bitwarden characters chars confirm flag it keepass lastpass latest least min option options
    parameter scrypt v very
""")
# A name with one of these words refers to a secret, or says where to get one.
_REFERRING = word_set("""
    args auth be body cert chars config cred credential credentials creds ctx data env environ for form from generate
    hash hashed in input jwt key options opts params pass passwd password props pw pwd req secret secrets self set
    settings this tls to token user value var vars vault with
    argon array bcrypt buffer sha
""")
_REFERENCE = (
    r"<.*>$|&lt;|%3C[a-z]|.*<[a-z-]{3,}>|<[A-Za-z][A-Za-z_ -]*$|\[[^]\d]*\]?$"  # <name> [name]
    r"|/?\{[\w. $!:[\]-]*\}|.*\{[a-z_.]+\}|\{[{%]|[#%]\{|.*\$\{\w|\$\(|<%"  # {name} {{ name }} ${name} $(command)
    r"|\$(?:[A-Z_][A-Z\d_]*|[A-Za-z_:.]+|[a-z_]+\d?|\d)(?:$|[/:.[|\\-])"  # $NAME
    r"|\.[*+]|\\[1-9b]|.*(?:\(\?[:i=!<P]|\[\^.{1,9}\]|\[(?:a-[fz]|A-[FZ]|0-9|:[a-z]{5}))"  # a regex
    r"|.*(?:\\[dsSw][*+{]|\\[1-9]\W|\[\\+[dswxu]|\{\d+,\d*\})"
    r"|[a-z]{0,20}[/#|]\w{3,}=[^=]"  # the rest of a sed script
    r"|%\w+%$|%\(|%[sdvr]$|[:@!&*][A-Za-z_]+$|__\w+__$|--?[a-z][a-z-]*(?:$|=)"  # %NAME% :name __NAME__ --flag
    r"|[a-z][a-z\d+]*://|arn:|(?:env|vault|file|secret|ref|npm|catalog):|sha\d+[:-]|ENC[(\[]"  # an address
    r"|0x[\da-fA-F]{40}$"  # a blockchain's address
    r"|(?:~|\.\.?|[A-Z]:|/\.?[a-z][a-z_-]+|/Users)[/\\]|%2F[a-z]{3}|\.[a-z]+(?:[./][\w./-]*)?$"  # a path
    r"|[\w./-]+\.(?:json|ya?ml|toml|txt|env|pem|key|p12|md|py|[jt]sx?|sh|ini|conf|cfg|go|rs|rb|html|com|io)(?:$|:)"
    r"|[\w.+-]+@[a-z\d-]+\.[a-z.]{2,}$"  # an email, which has its own rule
    r"|(?:[\w/@.-]+(?:@|[=>~]=|:))?[v^~]?\d+\.\d[\da-z.+-]{0,16}$|[a-z@]+[/-][a-z/-]+@v?\d\d?$"  # a version
    r"|[a-z@][\w/.-]*(?:\[[a-z,]+\])?(?:(?:[=>~<]=|@[\^~])\d[\d.,<=*]*|@(?:latest|next|beta))$"  # a requirement
    r"|(?:(?:[A-Z]?[a-z]{2,}+\d{0,2})++(?::\d+)?(?:\||$)){2,}$"  # String|Uint8Array, required|min:8
    r"|\d{4}-\d\d-\d\d|20\d{6}T\d"  # a date
    r"|(?i:(?:my|your|the|test|some|new|db|secret)+(?:pass|(?:token|key|apikey)\d?))$"  # mytoken1
    r"|(?i:your[a-z]+|[a-z-]*(?:password|secret|token|keyhere))$"  # YOURKEYGOESHERE, fallback-password
)
_ESCAPES = r"^(?:[\\\"'`]+|\$)(?=\$)"  # as in \"\$NAME\" and $$NAME
_NUMBERED = (
    r"sha|md|aes|rsa|hs|rs|es|ps|ed|x|utf|base|b|argon|pbkdf|blake|chacha|poly|oauth|tls|ssl|ipv|http|fido|uuid|pkcs"
    r"|rfc|iso|cve|u?int|float|python|auth|ec|erc|s|k|v|ntlm|saml|aws|log|gpt|win"
)
_TERM = (
    rf"(?:(?:{_NUMBERED})v?[-_]?\d+[a-z]{{0,2}}"
    r"|\d+(?:[a-z]{1,2}|min|days?|bits?|bytes?|chars?)|1password|2fa|scram|hmac|gcm|cbc|url|token)"
)
# A term with a number, as one word of a longer name: `Uint8Array`, `b64encode`, `accessTokenV2`.
_TERM_IN_NAME = rf"(?:(?<![A-Za-z\d])|(?<=[a-z])(?=[A-Z]))(?i:(?:{_NUMBERED})\d{{1,5}})(?!\d)"
_NAME = (
    r"[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$|[a-z][a-z\d]*(?:_[a-z][a-z\d]*)+$"  # CONSTANT, variable_name
    r"|[$@!+]{0,2}[A-Za-z_]\w*(?:(?:\??\.#?|::|->)[A-Za-z_]\w*)+!?$"  # an.attribute
)
_CODE = (
    r"[A-Za-z\d]+(?:Token|Secret|Key|Password)\d?$|\.[a-z]\w+\("  # base64Token, .method(
    r"|[$!]\w*(?i:pass|pw|secret|token|key)\w*!?$"  # $dbPass1, !TOKEN2!
    r"|/.*/[gi]?$|/\{"  # the rest of a script for sed or awk
    r"|[\w.@-]+(?:/[a-zA-Z][\w.-]*)+/?$"  # a/relative/path
    r"|[A-Za-z_.-]+=(?:[A-Za-z_.-]*|\d+)$|[a-z_]{3,}="  # a=setting
    r"|[A-Za-z_-]+\*$|[A-Z]+-\d+$|.*\\[_#*]"  # prefix_*, TICKET-1, escaped\_Markdown
)
_CALL = r"[&*@!+]?([A-Za-z_](?:\.#|[\w.:?>-])*?)!?[(\[<](?:[\w${(\[*&+/)\]]|$)"
# A number in a package's name follows a word or stands for one, as in `odoo14`, `sql2csv` and `log4j`.
_PACKAGE_WORD = r"(?:\d{0,2}[A-Za-z]+(?:\d{1,3}(?:on)?|2[A-Za-z]+|4[a-z])?|i18n|l10n|a11y|k8s|\d\d?)"
_PACKAGE = rf"(?:@?{_PACKAGE_WORD}[-_./:]|lib(?=[a-z]+\d)){{1,12}}{_PACKAGE_WORD}$"
_REGISTRY_PATH = r"(?:@[a-z\d-]+/|[a-z\d.]+\.(?:com|org|io|net|dev)/|(?:com|org|io|net)\.[a-z\d.-]+:)[a-z\d_./:-]+$"
WORD = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])"


def grade(value: str) -> Grade:
    """Judges by the start of the value, so that a long one costs no more."""
    return _grade(value[:_SAMPLE])


def is_stand_in(value: str) -> bool:
    """Whether the value says itself that it is not the real one, or is no secret."""
    lowered = value.lower()
    if MASK in value or value.startswith(PUBLISHABLE) or any(map(lowered.__contains__, _ELISIONS)):
        return True
    return not _STAND_INS.isdisjoint(words(value)) and oddness(value) < 0.4


def is_package(value: str, is_setting: bool) -> bool:
    """Whether it is named as packages are. A setting may hold any words, so there it must name its registry too."""
    if len(value) > _SAMPLE or grade(value) is Grade.RANDOM:
        return False
    if regex(_REGISTRY_PATH).match(value):
        return True
    if is_setting or not regex(_PACKAGE).match(value):
        return False
    # People end a secret of their own making with a number, and give its words capitals.
    is_chosen = regex(r"(?<!\d)(?!32$|64$|86$)\d{2,}$").search(value) and not value.startswith("lib")
    return not is_chosen and (value.islower() or value.count(".") > 1)


def is_remark(value: str) -> bool:
    """Whether plain words are likelier to say something about a password than to be one."""
    return value.endswith(("ed", "ing", "ion", "able", "ly", "ory", "ive", "less", ".")) or value.count(" ") == 1


def words(name: str) -> list[str]:
    """The words of a name in snake, kebab or camel case."""
    return " ".join(regex(WORD).findall(name)).lower().split()


@lru_cache(maxsize=256)  # Several contexts often claim one value.
def _grade(value: str) -> Grade:
    if len(value) < SHORTEST or len(set(value)) < 3 or is_stand_in(value):
        return Grade.HARMLESS
    if regex(_REFERENCE).match(regex(_ESCAPES).sub("", value)):
        return Grade.HARMLESS
    if _is_call(value):
        return Grade.HARMLESS
    if _is_random(value):
        return Grade.RANDOM
    if regex(_CODE).match(value) or _is_term(value):
        return Grade.HARMLESS
    if regex(_NAME).match(value) or _is_technical_name(value):
        return Grade.NAME if _REFERRING.isdisjoint(words(value)) and _says_more(value) else Grade.HARMLESS
    if " " in value:
        return Grade.WORD if _DESCRIPTIONS.isdisjoint(words(value)) else Grade.HARMLESS
    if _is_mixed(value):
        return Grade.MIXED
    if value.isdigit():
        return Grade.PHRASE if len(value) >= 6 else Grade.WORD
    if not _says_more(value):
        return Grade.HARMLESS
    return Grade.PHRASE if regex(r"[^-]+-[^-]+-|.*[A-Za-z][-_.]\d\d").match(value) else Grade.WORD


def _says_more(value: str) -> bool:
    """Whether it holds more than words that describe a secret, as "my-test-password" does not."""
    return not value.isascii() or not _DESCRIPTIONS.issuperset(words(value))


def _is_random(value: str) -> bool:
    if len(value) < 12 or " " in value:
        return len(value) >= 32 and value.count(" ") <= 4 and oddness(value) >= 0.6  # as WordPress makes salts
    if is_hex(value.replace("-", "")):
        return len(value) >= 16 and not value.isdigit()
    if oddness(value) < (0.4 if len(value) >= 20 or regex(r"\d[A-Za-z]+\d").search(value) else 0.5):
        return False
    # Abbreviations are odd too, as in `k8s-s3-db-v2`, but come in short pieces.
    return regex(r"[A-Za-z\d]{12}|[a-z][A-Z\d].*[a-z][A-Z]|^[A-Z\d]{4,}(?:-[A-Z\d]{4,}){2}").search(value) is not None


def _is_call(value: str) -> bool:
    """Whether it starts as a call, an index or a generic type does. Its arguments may be cut off."""
    if not (call := regex(_CALL).match(value)) or len(call[1]) < 3:
        return False
    name = regex(_TERM_IN_NAME).sub("", call[1])
    if value[-1] in "([)]>=" or "." in value or "=" in value:
        return oddness(name) < 0.4 or (name.isalpha() and len(name) < 8 and value[-1] in ")]")
    return len(name) >= 6 and name.isalpha() and oddness(name) < 0.3


def _is_technical_name(value: str) -> bool:
    """Whether it is made of words, and has no number but that of a term."""
    rest = regex(_TERM_IN_NAME).sub("-", value)
    return rest != value and regex(r"[-_]*[A-Za-z]{4}[A-Za-z_-]*$").match(rest) is not None and oddness(rest) < 0.4


def _is_term(value: str) -> bool:
    return not regex(rf"{_TERM}(?:[-_/+]|$)").sub("", value.lower())


def _is_mixed(value: str) -> bool:
    if len(value) < 6 or not any(map(str.isalpha, value)):
        return False
    has_symbol = not _SYMBOLS.isdisjoint(value.removesuffix("\\n").strip("?!#*"))
    if has_symbol and regex(r"\d|[a-zA-Z][@$!#%^&*][a-zA-Z]|[A-Z].*[a-z]").search(value):
        return True
    if regex(r"[A-Z][a-z]+(?:[-_.][A-Z][a-z]+)+[-_.]\d\d").match(value):
        return True  # as password managers make them: Blue-Otter-42
    if regex(r"(?:[a-z]+\d?[a-z]*-)+[a-z]+\d?$").match(value):
        return False  # a package, such as auth0-js
    pieces = regex(r"[-_./:]").split(value)
    return any(
        len(piece) >= 4 and not piece.isdigit() and any(map(str.isdigit, piece)) and not _is_term(piece)
        for piece in pieces
    ) or (len(value) >= 8 and oddness(value) >= 0.55 and not value.islower() and not value.isupper())
