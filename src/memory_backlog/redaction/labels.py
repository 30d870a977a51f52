"""Finds the words that announce a secret, in names such as `DB_PASSWORD` and in prose of many languages."""

from enum import Enum, auto
from typing import NamedTuple

from memory_backlog.redaction.scanning import line_before, occurrences, regex, word_set
from memory_backlog.redaction.values import words


class Sort(Enum):
    """What a label announces."""

    PASSWORD = auto()  # something that a person may have chosen
    MAYBE_PASSWORD = auto()  # the same, but the word has other meanings too
    SECRET = auto()  # something that a service issued
    HINT = auto()  # the same, but the word has other meanings too
    CREDENTIALS = auto()  # the same, or a user name and a password together
    LOGIN = auto()  # only a user name and a password: a random value here is an account's id


_ENGLISH = {
    Sort.PASSWORD: "password, passwd, passphrase, passcode, pass, pwd, pw, pin, psk",
    Sort.SECRET: "secret, secret_id, access_key_id, api_hash, token, tkn, bearer, authorization, pat, password hash, "
    "access code, recovery code, backup code",
    Sort.HINT: "key, auth, cookie, salt, pepper, hmac, dsn, jwt, license, licence, totp, seed, webhook",
    Sort.CREDENTIALS: "credential, creds",
    Sort.LOGIN: "login, log in, logon, sign in, account, username, test user",
}
_OTHER_LANGUAGES = {
    Sort.PASSWORD: "passwort, kennwort, mot de passe, mdp, senha, palavra-passe, contraseña, contrasena, wachtwoord, "
    "parola, hasło, haslo, heslo, salasana, lösenord, adgangskode, passord, jelszó, lozinka, şifre, sifre, "
    "kata sandi, mật khẩu, парол, κωδικ, パスワード, パスフレーズ, 暗証番号, 密码, 密碼, 口令, "
    "비밀번호, 비번, 패스워드, 암호는, 암호가, 암호를, รหัสผ่าน, पासवर्ड, "
    "كلمة المرور, كلمة السر, رمز عبور, סיסמ",
    Sort.MAYBE_PASSWORD: "clave",
    Sort.SECRET: "geheimnis, jeton, segredo, segreto, токен, секрет, トークン, シークレット, 秘密鍵, "
    "令牌, 密钥, 秘钥, 密鑰, 金鑰, 權杖, 토큰, 시크릿",
    Sort.HINT: "schlüssel, clé, chave, chiave, llave, sleutel, klucz, klíč, anahtar, nyckel, kunci, khóa, ключ, "
    "キー, 鍵は, 키는, 키가, 키를, 키 값, api 키, api키, مفتاح",
    Sort.CREDENTIALS: "zugangsdaten, identifiants, credencia, credenziali, 認証情報, 凭证, 憑證",
    Sort.LOGIN: "логин, ログイン, 账号, 帳號, 계정, 로그인",
}
# "Password policy", `TOKEN_URL` and `docker secret create` say something about a secret, and do not give it.
ABOUT = word_set("""
    address algorithm arn budget bug checksum column count digest dir endpoint env expiry field file fingerprint fix
    flow form hash header id ids label len length limit manager name names page param path pattern policy prefix ref
    regex sha size ttl type uri url var version
    create inspect ls rm
""")
# These are parts of many other words, so they count only as a word of their own, or in one of the compounds.
_SHORT = word_set("pass pw pin psk pat auth salt dsn jwt seed mdp")
_COMPOUNDS = ("basicauth", "masterauth", "dbpass", "requirepass", "storepass", "keypass", "dbpw", "rootpw", "bindpw")
_SECRET_KEYS = word_set("""
    access account admin api app application auth client consumer deploy encryption license licence master private role
    secret server service shared signing subscription write
""")
_OTHER_KEYS = word_set("""
    apt cache composite dedup dedupe file foreign gpg host kms lookup object partition pgp primary recv resource row s
    site socket sort unique
""")
_OTHER_KEYS_AND_TOKENS = word_set("""
    continuation cursor design idempotency next page pagination pub public publishable sync
""")


def _keywords(*tables: dict[Sort, str]) -> dict[str, Sort]:
    return {keyword: sort for table in tables for sort, row in table.items() for keyword in row.split(", ")}


_ENGLISH_KEYWORDS = _keywords(_ENGLISH)
_KEYWORDS = _keywords(_ENGLISH, _OTHER_LANGUAGES)
_ASCII_KEYWORDS = list(filter(str.isascii, _KEYWORDS))
UNSPACED = "\u0e00"  # Thai. From there on, the letters after a keyword are the next word.


class Label(NamedTuple):
    start: int
    end: int
    sort: Sort


def find_labels(text: str, lowered: str) -> list[Label]:
    """The labels in the order of the text, none inside another."""
    hits = [
        (start, -len(keyword), keyword, _KEYWORDS[keyword])
        for keyword in (_ASCII_KEYWORDS if lowered.isascii() else _KEYWORDS)
        if keyword in lowered
        for start in occurrences(lowered, keyword)
    ]
    labels: list[Label] = []
    for start, _, keyword, sort in sorted(hits):
        if (not labels or start >= labels[-1].end) and (label := _label(text, start, keyword, sort)):
            labels.append(label)
    return labels


def has_foreign_label(lowered: str) -> bool:
    """Whether the text holds the word for a secret in a language other than English."""
    return any(keyword in lowered for keyword in _KEYWORDS if keyword not in _ENGLISH_KEYWORDS)


def follows_a_user(text: str, index: int) -> bool:
    """Whether a user's name was just given, as in `user: "app"` or "log in as `app`"."""
    return (
        regex(r"""(?i)(?:user(?:name)?(?:["']?[:=] ?| )|in as )["'`]""").search(text, max(0, index - 60), index)
        is not None
    )


def _label(text: str, start: int, keyword: str, sort: Sort) -> Label | None:
    end = _word_end(text, start + len(keyword), keyword)
    if keyword in _ENGLISH_KEYWORDS and _joins(text, end):
        return None
    if keyword in _SHORT and _joins(text, start):
        if not line_before(text, end, 12).lower().endswith(_COMPOUNDS):
            return None
        return Label(start, end, Sort.SECRET if sort is Sort.HINT else sort)
    if text.endswith("signingkey", 0, end):
        return None  # git's name for the public id of a key
    if keyword in ("key", "token"):
        *_, earlier, qualifier = "", "", *words(line_before(text, start, 14))
        if (
            qualifier in _OTHER_KEYS_AND_TOKENS
            or (keyword == "key" and qualifier in _OTHER_KEYS)
            or earlier == "public"
        ):
            return None
        return Label(start, end, Sort.SECRET if qualifier in _SECRET_KEYS else sort)
    word = text[start:end]
    # 1Password is a product, and `NOPASSWD:` and `!PSK:` say that there is no secret.
    if (keyword == "pin" and word != "PIN") or text.endswith(("1", " NO", ":!"), 0, start):
        return None
    if word == "LICENSE" and text.startswith("  ", end) and not _ends_a_name(text, start):
        return None  # a file, in a list of checksums
    if word.lower() in ("pass", "passwords") and not _ends_a_name(text, start):
        is_paired = text.startswith((":", '":', "':"), end) and follows_a_user(text, start)
        return Label(start, end, sort if is_paired else Sort.MAYBE_PASSWORD)
    return Label(start, end, sort)


def _word_end(text: str, end: int, keyword: str) -> int:
    """Takes in a plural, or another language's inflection."""
    if keyword in _ENGLISH_KEYWORDS:
        return end + (text[end : end + 1] in ("s", "S") and not _joins(text, end + 1))
    if keyword < UNSPACED:
        return end + next((index for index, letter in enumerate(text[end : end + 4]) if not letter.isalpha()), 0)
    return end


def _ends_a_name(text: str, start: int) -> bool:
    """As "pass" does in `SMTP_PASS`, `dbPass`, `ftp_pass` and `--pass`, but not in `first_pass` or `two-pass`."""
    before = line_before(text, start, 6)
    is_part = text[start].isupper() and (before[-1:] == "_" or before[-1:].isalpha())
    return is_part or before.endswith(("--", "db_", "ftp_", "smtp_", "mail_", "sql_", "admin_", "user_", "root_"))


def _joins(text: str, index: int) -> bool:
    """Whether one word runs across this index. In `apiKey` two words meet."""
    pair = text[index - 1 : index + 1] if index else ""
    return len(pair) == 2 and pair.isascii() and pair.isalpha() and not (pair[0].islower() and pair[1].isupper())
