"""Keys and passwords in settings, code and commands, and the code that only resembles them.

`§` stands for the secret, and `¶` for a line break.
"""

import pytest
from markdown_it import MarkdownIt

from memory_backlog.redaction import redact
from tests.redaction.made_up import BASE64, HEX, LOWER, UPPER, URL_SAFE, armour, noise, uuid
from tests.redaction.test_context import leaked

KEYS = [noise(32, HEX), noise(64, HEX), noise(24, HEX).upper(), uuid(), noise(20), noise(20, LOWER)]
KEY_FRAMES = r"""
acmekey = "§"
// use your token¶API_TOKEN=§
acme.api.key.prod = §
acmeToken ::= §
'acme_secret' => '§',
ACME_PROJECT_KEY="§"
ACME_SITE_TOKEN=§
acme_access_key_id = §
acme_auth_header = "§"
<acmeApiKey><![CDATA[§]]></acmeApiKey>
<key>AcmeAPIKey</key>¶<string>§</string>
api_key: !!str §
acme_key = <<EOT¶§¶EOT
api_key,§
AcmeApiKey:¶  Type: String¶  Default: §
tokens:¶  production: §
buildConfigField("String", "API_KEY", "\"§\"")
secret := []byte("§")
const key = process.env.ACME_KEY || "§";
%22api_key%22%3A%22§%22
https://api.acme.test/q?api=§
https://api.acme.test/v1/key/§/status
curl -u §:api_token https://api.acme.test/
echo "§" | acme login --with-token
acme.authenticate("§")
mvn verify -Dacme.login=§
acme = "§"
datadog: §
etherscanapi: §
ZENDESK_PROD §
Heroku API: §
shodan.io api §
# Shodan¶§
The API key is¶§ and it expires soon.
The key is:¶¶§ (rotate it monthly)
The token is below.¶¶§
Here is the key for Acme.¶¶```¶§¶```
API key¶-------¶¶§
The token is [§](https://acme.test/tokens).
[report](https://acme.test/r?key=§ "The report")
The password hash is §.
"""
PASSWORDS = ["velvet_otter", "Copper.Banjo7", "MANGO_TIGER_42", "falcon#mango#banjo", "Sommer2024!"]
PASSWORD_FRAMES = r"""
DB_PASSWORD=§
db_password=§
db.password=§
  POSTGRES_PASSWORD: §
PASSWORD_FOR_ADMIN="§"
{"pass": "§"}
auth: { user: 'app', pass: '§' }
os.getenv("DB_PASSWORD", "§")
The password for user "deploy" is "§".
The password for the admin account is `§`.
Password for deploy: `§`
Log in as "deploy" with the password "§".
Password:¶¶```¶§¶```
The password for deploy:¶¶    §
tool -u deploy -h db.internal -p §
tool -p § -h db -u deploy
tool --login deploy --pwd §
tool -Username deploy -Password "§"
rabbitmqctl add_user deploy §
"""
HASHES = [
    f"$6${noise(16)}${noise(86)}",
    f"$md5,rounds=5000${noise(8)}$${noise(22)}",
    f"$NT${noise(32, HEX)}",
    f"$DCC2$10240#sam#{noise(32, HEX)}",
    f"pbkdf2_sha256$600000${noise(22)}${noise(43, BASE64)}=",
    f"sha256:1000:{noise(32, BASE64)}:{noise(32, BASE64, 1)}",
    f"{{SSHA}}{noise(32, BASE64)}",
    f"{{CRYPT}}{noise(13)}",
]
CODE = r"""
api_key: SecretStr = Field(..., env="ACME_API_KEY")
token: Annotated[str, Depends(oauth2_scheme)]
token = uuid4().hex
token = this.jwtSignRS256(tokenData);
token = this.#refreshAccessTokenAsync();
token = fmtIn[++i];
url.password = utf8PercentEncodeString(password, isUserinfo)
hasToken = !!lastAccessToken?.access_token;
password: Uint8Array
password: req.body.pin
token: OAuth2Client
secret: HkdfParams|Pbkdf2Params
'password' => 'required|string|min:8|confirmed',
fields = ['username', 'password', 'hostname']
tests: { pass: "skipped" }
password: "@Microsoft.KeyVault(SecretUri=https://a.vault.test/secrets/db)"
"""
SCRIPTS = r"""
sed -i "s/^DB_PASSWORD=.*$/DB_PASSWORD=$NEW/" .env
sed -e 's/PASSWORD=old/PASSWORD=new/g' -e 's/password:/pass2:/g'
awk -F= '/PASSWORD=/{print $2}' .env
token: "^[\\w-]{20,}$"
const TOKEN = /^[^\x00-\x20\x7f]+$/;
password: /^(?=.*\d)(?=.*[A-Z]).{8,}$/
PASSWORD=\${DB_PASS} PASSWORD=$${DB_PASS} password=$s3_secret TOKEN=!TOKEN2!
mysql -u root -p"\$MYSQL_ROOT_PASSWORD"
cargo build -p my_crate -u other
pip install -U requests -p python3.11
sudo -u postgres mkdir -p backups2024
sudo -u deploy docker compose -p staging2 up
app ALL=(ALL) NOPASSWD:RESTART_CMD
ssl_ciphers 'HIGH:!MD5:!PSK:!aECDH:!EDH-DSS-DES-CBC3-SHA';
postgresql://app:<password>@localhost:5433/app
bar.tick({ token2: "World!\n" })
docker run -u app -p 127.0.0.1:8080:80/tcp image
"""
NAMES = f"""
password: argon2-cffi
credentials: aws-actions/configure-aws-credentials@v4
secret: "db-credentials-v2"
arn:aws:secretsmanager:us-west-2:111122223333:secret:Billing-a1b2c3
STRIPE_PUBLISHABLE_KEY=pk_live_{noise(40)}
RECAPTCHA_SITE_KEY=6L{noise(38, URL_SAFE)}
CLOUDFLARE_ACCOUNT_ID={noise(32, HEX)}
Sec-WebSocket-Key: {noise(22, BASE64)}==
"nextPageToken": "{noise(40)}"
signingkey = {noise(16, HEX).upper()}
serialNumber: '{noise(32, HEX)}'
Created service {noise(25, LOWER)}.
docker secret inspect {noise(25, LOWER)}
https://codecov.io/gh/acme/app/graphs/tree.svg?width=650&token={noise(10, UPPER)}
https://chat.test/?data=%22linkId%22%3A%224pw{noise(19)}%3D%3D%22%7D
script-src 'nonce-{noise(32)}'
sha1('abc', 'base64');¶// '{noise(27, BASE64)}='
- Fix the prompt for a password {noise(40, HEX)}
Donate to `1{noise(33, "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz")}`.
1483    LICENSE     {noise(64, HEX)}
"X-Amzn-Trace-Id": "Root=1-{noise(8, HEX)}-{noise(24, HEX)}"
It writes /tmp/my-test-{noise(32, HEX)}.
<img src="https://help.acme.test/attachments/token/{noise(25)}/?name=logo.png">
## Fix token refresh¶¶{noise(40, HEX)}
The password is `DEPLOY_LOGIN` in the environment.
"""
STAND_INS = """
API_KEY=sk-你的API密钥
API_KEY=여기에_API_키_입력
PASSWORD=ваш_пароль
PASSWORD=votre_mot_de_passe
SECRET_KEY=cambia_esto
postgres://usuario:contraseña@host/db
curl -u usuario:senha https://acme.test
tool -u app -p ваш_пароль
JWT_SECRET=at-least-32-characters-long
PASSWORD=supersecret
SECRET_KEY="YOURSECRETKEYGOESHERE"
password: "fallback-password"
token="token123", new SASCredential("signature1"), API_KEY=abc123def456
"""


def lines(table: str) -> list[str]:
    return [line.replace("¶", "\n") for line in table.split("\n") if line]


@pytest.mark.parametrize("frame", lines(KEY_FRAMES))
def test_a_key_with_no_prefix_goes_and_its_surroundings_stay(frame):
    assert leaked(frame, KEYS) == []


@pytest.mark.parametrize("frame", lines(PASSWORD_FRAMES))
def test_a_password_shaped_like_a_name_goes_where_no_variable_can_stand(frame):
    assert leaked(frame, PASSWORDS) == []


@pytest.mark.parametrize("frame", ["tool -udeploy -p§", "tool sync -u deploy target -p §"])
def test_a_strong_password_goes_wherever_the_flags_stand(frame):
    assert leaked(frame, ["Sommer2024!", noise(14)]) == []


@pytest.mark.parametrize("frame", ["| User | Password |\n|---|---|\n| app | § |", "Das Passwort für den Server ist §."])
def test_three_words_are_a_passphrase(frame):
    assert leaked(frame, ["velvet-otter-banjo"]) == []


@pytest.mark.parametrize("value", HASHES, ids=range(len(HASHES)))
def test_a_password_hash_goes(value):
    assert redact(f"It is stored as {value}.") == "It is stored as [redacted password hash]."


def test_a_vendors_token_that_is_mostly_digits_goes():
    tokens = [
        f"xoxb-{noise(12, '0123456789', seed)}-{noise(13, '0123456789')}-{noise(24, HEX, seed)}" for seed in range(50)
    ]
    assert {redact(token) for token in tokens} == {"[redacted Slack token]"}


@pytest.mark.parametrize("margin", ["{:6}\t", "{}:", "keys/deploy.pem-{}-", "{:4}→"])
def test_a_private_key_with_line_numbers_goes_whole(margin):
    key = [armour("BEGIN"), *(noise(64, BASE64, seed) for seed in range(4)), armour("END")]
    text = "\n".join(margin.format(number) + line for number, line in enumerate(key, 1))
    assert redact(text) == margin.format(1) + "[redacted private key]"


@pytest.mark.parametrize(
    "frame",
    ["[![ci](https://ci.test/b.svg?token=§)](https://example.com/runs)", "Token: [§](https://example.com/runs)"],
)
def test_a_link_that_held_a_token_stays_a_link(frame):
    html = MarkdownIt().render(redact(frame.replace("§", noise(20))))
    assert noise(20) not in html
    assert '<a href="https://example.com/runs">' in html


def test_a_session_below_a_label_is_no_credential():
    assert redact(f"# refresh the token\nclaude --resume {uuid()}").endswith("[redacted session id]")


@pytest.mark.parametrize("text", lines(CODE + SCRIPTS + NAMES + STAND_INS))
def test_a_look_alike_stays(text):
    assert redact(text) == text
