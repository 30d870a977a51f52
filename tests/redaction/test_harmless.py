"""Text that looks private, and is not."""

import pytest

from memory_backlog.redaction import redact
from tests.redaction.made_up import BASE64, HEX, URL_SAFE, armour, noise, uuid

SHA = noise(40, HEX)
PLACEHOLDERS = """
Write `token: ${{ secrets.GITHUB_TOKEN }}` or `password=<your-password>`.
API_KEY=your_api_key_here, API_KEY=YOUR-KEY-123, TOKEN=xxxxxxxxxxxx, PASSWORD=********, SECRET=changeme
PASSWORD=$DB_PASSWORD PASSWORD="${DB_PASSWORD:-x}" PASSWORD=$(pass show db) PASSWORD=%DB_PASS%
password: "{{ vault_db_password }}"
password: !secret db_password
password: op://vault/db/password
postgres://user:password@localhost/db, postgres://postgres:postgres@db/app, mysql://root:${PW}@db, a://u:***@h
curl -u user:pass, curl -u "$USER:$TOKEN", curl -u <user>:<token>, mysql -u root -p app, mysql -p$MYSQL_PWD
Authorization: Bearer <token>, Authorization: Bearer $TOKEN, Bearer tokens, Basic authentication
Keys start with sk-ant-api03-... or ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx or sk_live_ or xoxb-your-bot-token-here.
api_key="test-api-key", token="fake-token-123", password="password", secret: "my-secret"
"""
CODE = """
password = os.environ["DB_PASSWORD"]; token = get_token(); secret = settings.JWT_SECRET_V2
connect(password=password, token=self.token2, api_key=args.api_key, secret=b64decode(raw))
password: str, token: Optional[str] = None, apiKey: process.env.S3_API_KEY, password: z.string().min(8)
token = base64Token; password = hashedPassword2; Authorization: AWS4-HMAC-SHA256; PASSWORD=yourpassword
max_tokens=4096, tokens: 128000, token_limit: 200k, tokenizer: cl100k_base, token_type: bearer
password_hash: argon2id, PASSWORD_MIN_LENGTH=12, password_file: /run/secrets/db, PWD=/srv/app2
secretName: tls-cert-2024, secret: prod/db/password, secrets: inherit, id-token: write
key: user-profile-v2, key={item.id}, cache key: deps-linux-x64-py311, sort key: created_at
docker run -u 1000:1000 -p 8080:80 app; mkdir -p a1/b2; git push -u origin feat:feat; mysql -P3306 --protocol=tcp
Call hf_hub_download_with_retry_and_backoff_2, npm_config_registry_with_a_long_suffix, re_compile_all_patterns_once.
The sk-learn-compatible-estimator-api and task-runner-configuration-for-long-builds read FOO_API_KEY.
AbstractSingletonProxyFactoryBean2, XMLHttpRequestEventTargetV2Impl, test_utf8_to_utf16le_roundtrip_x86_64
TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256, aarch64-unknown-linux-gnu-gcc-12, Qwen2.5-Coder-32B-Instruct-Q4_K_M
20240115T103000Z_add_users_table, claude-sonnet-4-5-20250929, numpy-1.26.4-cp311-cp311-manylinux2014_x86_64.whl
"""
PROSE = """
The password is required. The password is hashed with bcrypt12. The token is base64-encoded. The secret is HS256.
The password is stored in 1Password, and the API key is in AWS-Secrets-Manager.
The password is case-sensitive, the password is `null`, and the password field is `user_password`.
Password: required
Secret: org.bouncycastle:bcpkix-jdk15on
Secret: `odoo14-addon-vault`
Secrets: libsodium23, Token: nest-neo4j, Credentials: Microsoft.NETCore.App.Host.win-arm64
secret: "github.com/99designs/keyring"
Secret: keyring>=24, Password: @types/node@^20, Token: next-auth@beta
Password: see the vault
**Password:** ask the team lead
The password reset was fixed in PR #1234, ticket AUTH-1234, on 2024-05-01, in v2.3.1-rc1.
The password is end-to-end encrypted. The password is "too short", says the form.
First pass: 120ms. Tests pass: 148/148. Pass `--max-old-space-size=4096` and pin `ruff==0.6.9`. Pin: python3.11
The key is idempotency; the key point is `useEffect2`; press the key Ctrl+Shift+F5.
Das Passwort ist erforderlich. La contraseña es obligatoria. パスワードは1Passwordに保存する。密码使用SHA256加密。
The password policy is NIST-800-63B, the password manager is Bitwarden2024, so use the --password flag
Passwort: erforderlich
Revert 9fceb02d for the password reset; Fixture2024 is the password reset fixture.
Log in with Google/GitHub2 or at localhost:3000/login.
"""
ADDRESSES = """
Clone git@github.com:acme/widgets.git or ssh://git@ssh.github.com:443/acme/w.git, org-1@github.com:acme/w.git.
Pin pkg@1.2.3, pkg@1.0.0-beta.rc, react@18.x, actions/checkout@v4.1.0, pkg@latest; ship logo@2x.png.
Use @scope/pkg, @dataclass, @pytest.mark.slow, getty@tty1.service, and ssh -p 22 deploy@build.corp.io.
GET /api/users/42, GET /Users/me, /Users/{id}, src/pages/home/index.tsx, https://corp.io/home/pricing, /home/index.html
/home/$USER/x, /home/<user>/x, C:\\Users\\%USERNAME%\\x, /Users/Shared/x, C:\\Users\\Public, ${BASE}/home/x
--home-dir, my-home-page-link, src/root/x, /root-cause, </root>
http://localhost:8080/@scope/pkg and https://medium.com/@dana/post
"""
IDENTIFIERS = f"""
Revert {SHA}; the token refresh broke in {SHA}; the secret was removed in commit {SHA}.
promoted_in: '{SHA}'
image@sha256:{noise(64, HEX)}, and the key's checksum is {noise(32, HEX)}
"integrity": "sha512-{noise(86, BASE64)}==", h1:{noise(43, BASE64)}=, SHA256:{noise(43, BASE64)}
Order {uuid()} has the idempotency key {uuid(1)} and the cache key {noise(32, HEX)}.
https://docs.google.com/document/d/{noise(44, URL_SAFE)}/edit and https://youtu.be/{noise(11)}?si={noise(16)}
Request req_{noise(24)} made toolu_{noise(24)} for the sheet ID {noise(44)}.
ssh-ed25519 AAAAC3NzaC1lZDI1NTE5{noise(48, BASE64)} and data:image/png;base64,{noise(80, BASE64)}
Look for `{armour("BEGIN")}` and `{armour("END")}` in the diff.
"""


LINES = [line for line in (PLACEHOLDERS + CODE + PROSE + ADDRESSES + IDENTIFIERS).split("\n") if line]


@pytest.mark.parametrize("line", LINES)
def test_a_look_alike_stays(line):
    assert redact(line) == line


def test_a_certificate_stays():
    lines = [armour("BEGIN", "CERTIFICATE"), noise(64, BASE64), noise(64, BASE64, 1), armour("END", "CERTIFICATE")]
    assert redact("\n".join(lines)) == "\n".join(lines)
