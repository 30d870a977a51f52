"""Credentials of no known shape, which only their surroundings give away."""

import re
from base64 import b64encode

import pytest

from memory_backlog.redaction import find, redact
from tests.redaction.made_up import HEX, LOWER, noise, uuid

PASSWORD_FRAMES = """
DB_PASSWORD=§
export PGPASSWORD='§' && psql
MYSQL_PWD=§ mysqldump app
SMTP_PASS="§"
DB_PASSWORD_PROD=§
  password: §
  password: "§"  # staging
{"user": "app", "password": "§"}
"{\\"password\\": \\"§\\"}"
spring.datasource.password=§
password: str = "§"
adminPassword := "§"
'password' => '§',
define('DB_PASSWORD', '§');
os.environ["DB_PASSWORD"] = "§"
builder.setPassword("§")
requests.get(url, auth=("app", "§"))
smtp.login("app", "§")
<password>§</password>
<add key="DbPassword" value="§" />
- name: DB_PASSWORD\n  value: §
**Password:** § works.
**Password**: `§`
- **Password: §**
Password (staging): §
| Password | § |
| User | Password |\n|---|---|\n| app | `§` |
Server=db;User Id=sa;Password=§;Encrypt=true
Driver={ODBC};Uid=sa;Pwd=§;
host=db user=app password=§ dbname=app
jdbc:postgresql://db/app?user=app&password=§&ssl=true
postgres://app:§@db.internal/prod
(redis://:§@cache:6379/0)
mongodb+srv://app:§@cluster0.abcde.mongodb.net/?appName=x
app:§@tcp(db:3306)/app
Run it with --password § and wait.
tool --password=§ --verbose
curl -u app:§ https://api.internal/
curl -s --user "app:§" https://api.internal/
`mysql -h db -u root -p§ app`
sshpass -p '§' ssh box
redis-cli -h cache -a § ping
docker login -u app -p § registry.internal
sqlcmd -S db -U sa -P '§'
ldapsearch -x -D cn=admin -w § -b dc=corp
openssl pkcs12 -export -passout pass:§ -out a.p12
keytool -list -storepass § -keystore a.jks
htpasswd -b .htpasswd app §
echo '§' | sudo -S reboot
CREATE USER app IDENTIFIED BY '§';
ALTER ROLE app WITH PASSWORD '§';
machine git.internal login app password §
db.internal:5432:app:app:§
requirepass §
The password is §.
The password is "§", sadly.
The password for the staging database is §, so use it.
The admin password was changed to § last week.
Log in as admin with password § (ask first).
The Wi-Fi password (§) is on the wall.
Use § as the password.
`§` (admin password)
`§` is the root password.
Log in with admin / § on staging.
user: admin, pass: §
pw: §
Test user: `qa` / `§`
gh secret set DB_PASS --body "§"
ssh-keygen -t ed25519 -N "§" -f deploy
jdbc:oracle:thin:app/§@db:1521:orcl
Das Passwort lautet §.
Le mot de passe est « § ».
Das Datenbankpasswort ist §.
Le mot de passe est §.
Mot de passe : §
La contraseña es §.
A senha do banco é §.
La password è §.
Het wachtwoord is §.
Hasło to §.
Şifre: §
Пароль от базы: §
Mật khẩu là §.
パスワードは§です。
パスワードは「§」です。
数据库密码是§。
密码\uff1a§\uff0c别外传
비밀번호는 §입니다.
"""
TOKEN_FRAMES = """
ACME_API_KEY=§
ACME_KEY=§
aws_secret_access_key = §
SECRET_KEY_BASE: §
{"clientSecret":"§","scope":"all"}
//registry.internal/:_authToken=§
const apiKey = `§`;
token: >-\n  §
The token:\n```\n§\n```
Send `Authorization: Bearer §` along.
-H "Authorization: Token §"
-H 'X-Api-Key: §'
Cookie: theme=dark; sid=§; lang=en
https://api.internal/v1/items?api_key=§&page=2
[the feed](https://api.internal/feed?token=§)
https://store.internal/a.zip?sv=2024&sig=§
AccountName=store;AccountKey=§;EndpointSuffix=internal
cli deploy --token § --prod
| Service | API key |\n| :-- | :-- |\n| Maps | § |
The API key is §.
The Datadog key for production is `§`.
We rotated the client secret to §, finally.
Someone pasted the token (§) in chat.
curl -u §: https://api.internal/
https://§@git.internal/app.git
https://chat.internal/hooks/§
Der API-Schlüssel ist §.
La clé API est §.
Токен бота — §.
APIキーは§です。
密钥为§。
토큰은 §입니다.
"""
PASSWORDS = ["Tr0ub4dor&3", "Sommer2024!", "hunter2024", "n0t$0Secure#", noise(14), noise(20, LOWER)]
TOKENS = [noise(32, HEX), noise(40, HEX), noise(20), noise(43), noise(24, LOWER), uuid()]


def frames(table: str) -> list[str]:
    """One frame a line, but for lines that continue a frame."""
    return re.split(r"\n(?!  value|  §|\|[- ]*:?--|\| (?:app|Maps)|```|§\n)", table.strip())


def leaked(frame: str, secrets: list[str]) -> list[str]:
    """The results in which anything but the secret, or anything less, was replaced."""
    results = [redact(frame.replace("§", secret)) for secret in secrets]
    return [result for result in results if re.sub(r"\[redacted[ -][a-z -]+\]", "§", result) != frame]


@pytest.mark.parametrize("frame", frames(PASSWORD_FRAMES))
def test_a_password_goes_and_its_surroundings_stay(frame):
    assert leaked(frame, PASSWORDS) == []


@pytest.mark.parametrize("frame", frames(TOKEN_FRAMES))
def test_a_token_goes_and_its_surroundings_stay(frame):
    assert leaked(frame, TOKENS) == []


@pytest.mark.parametrize(
    ("frame", "password"),
    [
        ("DB_PASSWORD=§", "swordfish"),
        ("password: §", "swordfish"),
        ('password = "§"', "purple otter eats lunch"),
        ("The passphrase is `§`.", "purple-otter-eats-lunch"),
        ("The passphrase is §.", "purple-otter-eats-lunch"),
        ('The passphrase is "§".', "purple otter eats lunch"),
        ('The password is "§".', "swordfish"),
        ("The password is §.", "hunter2"),
        ("The password is §.", "Winter_2024"),
        ("password: §", "blue_otter_42"),
        ("password: §", "Blue.Otter.42"),
        ("The PIN is §.", "482913"),
        ("PIN: §", "4829"),
        ("amqp://app:§@queue/", "swordfish"),
        ("amqp://app:§@queue.corp.io/", "p@ss/w0rd#1"),
        ("mysql -p§", "swordfish"),
        ("JWT_SECRET=§", "purple-otter-eats-lunch"),
        ("Пароль: §", "Жизнь2024"),
    ],
)
def test_a_weak_password_goes_where_the_context_leaves_no_doubt(frame, password):
    assert leaked(frame, [password]) == []


def test_a_generated_password_goes_whole_whatever_its_symbols():
    passwords = [f"a{noise(18, LOWER + 'ABCDEFGHJKLMNPQRSTUVWXYZ!@#$%^&*()-_=+', seed)}Z" for seed in range(200)]
    for frame in ("PASSWORD='§'", "password: §", "The password is §."):
        assert len(leaked(frame, passwords)) <= 4


def test_base64_goes_with_its_slashes_and_padding():
    assert leaked("AccountKey=§;EndpointSuffix=internal", [f"{noise(20)}/+{noise(24)}=="]) == []


def test_a_short_basic_credential_goes():
    assert leaked("Send Basic § along.", [b64encode(b"app:otter").decode()]) == []


def test_a_value_goes_with_the_lines_that_it_was_wrapped_onto():
    assert leaked("secret: §\nnext: 1", [f"{noise(64, HEX)}\n  {noise(64, HEX, 1)}"]) == []


def test_a_secret_found_by_context_is_a_credential():
    assert [(found.kind, found.is_credential) for found in find("pwd=" + noise(14))] == [("password", True)]


@pytest.mark.parametrize("frame", ["Secret: §", "JWT_SECRET=§"])
@pytest.mark.parametrize("value", ["acme-prod123", "my-s3cret-w0rd", "Summer24-Acme"])
def test_a_chosen_secret_is_not_taken_for_a_package(frame, value):
    assert value not in redact(frame.replace("§", value))
